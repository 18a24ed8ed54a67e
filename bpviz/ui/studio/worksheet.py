"""A Step scene's arithmetic, phase after phase, set in columns for a handout."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import product
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter, QTextDocument

from bpviz.lessons.working.sums import heading, pattern_words
from bpviz.ui.kit.fitted_text import styled
from bpviz.ui.kit.theme import SANS, look
from bpviz.ui.panels.step_page import StepPage
from bpviz.ui.studio.stage import Stage
from bpviz.ui.studio.steps import EVERY_RESULT, Step, show_step
from bpviz.ui.views.step_picture import StepPicture
from bpviz.ui.views.typeset import Matrices, sums_html

_COLUMNS, _GUTTER, _GAP = 2, 28, 14
_TYPE_SIZES = (13, 12, 11, 10, 9, 8, 7, 6)
_MOST_STEPS = 60  # a scene may walk through whole epochs, which nobody would read


class Cutting(NamedTuple):
    """A stretch of a document, and its place on the page."""

    document: QTextDocument
    part: QRectF
    corner: QPointF

    def paint(self, painter: QPainter) -> None:
        painter.save()
        painter.translate(self.corner - self.part.topLeft())
        self.document.drawContents(painter, self.part)
        painter.restore()


def _fitted(layouts: Sequence[str], width: float) -> QTextDocument:
    """Sums wrap, but a matrix cannot, so the type shrinks until a layout is narrow enough."""
    document = QTextDocument()
    document.setUseDesignMetrics(True)
    document.setDocumentMargin(0)
    for size, layout in product(_TYPE_SIZES, layouts):
        document.setHtml(styled(f'<div style="color:{look.theme.ink}">{layout}</div>', size))
        document.setTextWidth(width)
        if document.size().width() <= width:
            break
    return document


def _title(words: str, picture: StepPicture) -> str:
    style = f"font-family:'{SANS}'; font-size:15px; font-weight:600; color:{look.theme.accent}"
    given = pattern_words(
        picture.trace, picture.name, learning=picture.trace.setup.wiring.trainable
    )
    pattern = escape(f"{heading(picture.trace)}: {given}")
    return (
        f'<p style="margin:0 0 3px 0"><span style="{style}">{words}</span>'
        f'<span class="note">&nbsp;&nbsp; {pattern}</span></p>'
    )


def column_width(room: QRectF) -> float:
    return (room.width() - _GUTTER * (_COLUMNS - 1)) // _COLUMNS


def sections(
    stage: Stage, page: StepPage, steps: Sequence[Step], width: float
) -> Iterator[QTextDocument]:
    """Always the sums, since matrices hold no deltas; any matrices close each pattern."""
    for step in steps[:_MOST_STEPS]:
        show_step(stage, page, step)
        picture = page.picture()
        sums = sums_html(picture.blocks, picture.decimals, EVERY_RESULT)
        yield _fitted([_title(step.phase.title, picture) + sums], width)
        if stage.viewing.display.form == "matrices" and step.phase is steps[-1].phase:
            title, matrices = _title("As matrices", picture), Matrices(picture, [None])
            yield _fitted([title + matrices.html(stacked) for stacked in (False, True)], width)
    if left_out := len(steps[_MOST_STEPS:]):
        yield _fitted([f'<p class="note">Steps not printed: {left_out:,}</p>'], width)


def paginate(documents: Sequence[QTextDocument], room: QRectF) -> list[list[Cutting]]:
    """Each page's cuttings. A document is divided only if it is taller than a whole column."""
    width, height = column_width(room), room.height()
    pages: list[list[Cutting]] = []
    column, used = 0, 0.0
    for document in documents:
        parts = [QRectF(0, 0, width, document.size().height())]
        if parts[0].height() > height:
            document.setPageSize(QSizeF(width, height))
            parts = [QRectF(0, n * height, width, height) for n in range(document.pageCount())]
        for part in parts:
            if used + part.height() > height:
                column, used = column + 1, 0.0
            if column // _COLUMNS == len(pages):
                pages.append([])
            corner = room.topLeft() + QPointF(column % _COLUMNS * (width + _GUTTER), used)
            pages[-1].append(Cutting(document, part, corner))
            used += part.height() + _GAP
    return pages
