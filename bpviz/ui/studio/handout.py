"""A lesson as a PDF, one scene a page: its words, and its picture once it has run.

A worked example starts from its first picture instead, and goes on over pages of arithmetic.
"""

from collections.abc import Callable, Sequence
from html import escape
from typing import Any, NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QTextDocument

from bpviz.api.opening import Opening
from bpviz.api.orders import Order
from bpviz.api.sources import Source
from bpviz.lessons.lesson import Lesson
from bpviz.ui.export.stills import pdf_pages
from bpviz.ui.kit import paint
from bpviz.ui.kit.theme import SMALL, look
from bpviz.ui.panels.step_page import StepPage
from bpviz.ui.studio.stage import Progress, Stage, staged
from bpviz.ui.studio.steps import show_step, steps_of
from bpviz.ui.studio.worksheet import Cutting, column_width, paginate, sections

_A4 = (1123, 794)  # on its side; the type is scaled to a page of any other size
_MARGIN, _GAP, _FOOT = 44, 10, 16
_TYPE_SIZES = (17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4)
_COLUMN_TYPE = 14
_MOST_TEXT = 0.42  # of the page's height
_TALLEST = 0.75  # a picture's height for each unit of its width
_OTHERWISE = "With these settings, the run does not bear out the lesson's answer."


def _paragraph(words: str, style: str = "", lead: str = "", colour: str = "") -> str:
    lead = lead and f'<span style="font-weight:600; color:{colour}">{lead}&nbsp;&nbsp;</span>'
    text = escape(words).replace("\n\n", "<br>")
    return words and f'<p style="margin:0 0 4px 0; {style}">{lead}{text}</p>'


def _document(paragraphs: Sequence[str], size: int, width: float) -> QTextDocument:
    document = QTextDocument()
    document.setDefaultFont(look.font(size))
    document.setUseDesignMetrics(True)
    document.setDocumentMargin(0)
    document.setHtml(f'<body style="color:{look.theme.ink}">{"".join(paragraphs)}</body>')
    document.setTextWidth(width)
    return document


class _Words(NamedTuple):
    """A scene's paragraphs."""

    opening: list[str]
    question: str
    closing: list[str]


class _Printer:
    def __init__(
        self, stage: Stage, painter: QPainter, turn: Callable[[], object], page: QRectF, notes: bool
    ) -> None:
        self._stage, self._painter, self._turn, self._page = stage, painter, turn, page
        self._notes, self._begun = notes, False
        self._room = page.adjusted(_MARGIN, _MARGIN * 0.8, -_MARGIN, -_MARGIN - _FOOT)

    def print_scene(self) -> None:
        """The one that is open, which has been brought to its end."""
        stage, page = self._stage, self._stage.window.page
        steps = steps_of(stage, page) if isinstance(page, StepPage) else []
        if not isinstance(page, StepPage) or len(steps) == 1:
            self._print_picture(with_answer=True)
            return
        closing = self._words(_COLUMN_TYPE).closing  # now, while its numbers are those of the end
        show_step(stage, page, steps[0])
        self._print_picture(with_answer=False)
        width = column_width(self._room)
        documents = list(sections(stage, page, steps, width))
        if any(closing):
            documents.append(_document(closing, _COLUMN_TYPE, width))
        for cuttings in paginate(documents, self._room):
            self._begin_page()
            for cutting in cuttings:
                cutting.paint(self._painter)

    def _words(self, size: int) -> _Words:
        course, theme = self._stage.window.course, look.theme
        lesson, scene, words = course.lesson, course.scene, course.words()
        assert lesson and scene
        refuted = words.answer and scene.verdict(self._stage.window.page.evidence()) is False
        heading = f"font-size:{round(size * 1.45)}px; font-weight:600"
        aside = f"font-size:{round(size * 0.85)}px; color:{theme.muted}"
        return _Words(
            [_paragraph(scene.text.title or lesson.title, heading), _paragraph(words.caption)],
            _paragraph(words.question, "", "Question", theme.accent),
            [
                _paragraph(_OTHERWISE if refuted else words.answer, "", "Answer", theme.good),
                _paragraph(scene.notes if self._notes else "", aside, "Notes", theme.muted),
            ],
        )

    def _begin_page(self) -> None:
        painter, room, course = self._painter, self._room, self._stage.window.course
        assert course.lesson
        if self._begun:
            self._turn()
        self._begun = True
        painter.fillRect(self._page, QColor(look.theme.card))
        y = self._page.bottom() - _MARGIN * 0.8
        title = paint.elided(course.lesson.title, look.font(SMALL), 0.8 * room.width())
        paint.text(painter, room.left(), y, title)
        count = f"Scene {course.index + 1} of {len(course.lesson.scenes)}"
        paint.text(painter, room.right(), y, count, anchor=paint.RIGHT)

    def _print_picture(self, with_answer: bool) -> None:
        """Between its words, which are in the largest type that leaves it room."""
        room = self._room
        for size in _TYPE_SIZES:
            opening, question, closing = self._words(size)
            above = _document(opening, size, room.width())
            below = _document([question, *closing * with_answer], size, room.width())
            if above.size().height() + below.size().height() <= _MOST_TEXT * room.height():
                break
        top = room.top() + above.size().height() + _GAP
        bottom = room.bottom() - (0 if below.isEmpty() else below.size().height() + _GAP)
        height = min(max(room.height() / 4, bottom - top), _TALLEST * room.width())
        picture = QRectF(room.left() - 6, top, room.width() + 12, height)
        self._begin_page()
        figure = self._stage.figure((round(picture.width()), round(picture.height())))
        figure.paint(self._painter, picture)
        for document, y in ((above, room.top()), (below, picture.bottom() + _GAP)):
            whole = QRectF(QPointF(), document.size())
            Cutting(document, whole, QPointF(room.left(), y)).paint(self._painter)


def print_handout(
    order: Order, lesson: Lesson, scenes: Sequence[int], looks: dict[str, Any], progress: Progress
) -> None:
    size = order.size or _A4
    zoom = min(size[0] / _A4[0], size[1] / (_A4[1] * 0.75))
    opening = Opening(Source(lesson.scenes[scenes[0]].setup), None, {})
    with staged(opening, looks) as stage, pdf_pages(order.path, size, lesson.title) as pages:
        painter, turn = pages
        painter.scale(zoom, zoom)
        page = QRectF(0, 0, size[0] / zoom, size[1] / zoom)
        printer = _Printer(stage, painter, turn, page, order.notes)
        for count, index in enumerate(scenes):
            progress(count / len(scenes))
            stage.window.course.open_scene(lesson, index)
            stage.viewing.set(tool=None)
            stage.finish()
            printer.print_scene()
