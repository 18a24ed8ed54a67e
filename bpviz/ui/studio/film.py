"""A film: the run again from its start, or an update phase by phase, under its title."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

import numpy as np
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtWidgets import QWidget

from bpviz.api.orders import FILM_SIZE, Order, Size
from bpviz.apps.catalogue import PREFIX
from bpviz.data.generators import DATA_SETS
from bpviz.files.films import FRAME_RATE, Frame, write_gif, write_mp4
from bpviz.lessons.wording import setting_words
from bpviz.training.run import FOREVER
from bpviz.ui.export.figure import draw, recording, with_margin
from bpviz.ui.kit import paint
from bpviz.ui.kit.theme import LARGE, SMALL, look
from bpviz.ui.panels.step_page import StepPage
from bpviz.ui.studio.stage import Progress, Stage
from bpviz.ui.studio.steps import show_step, steps_of
from bpviz.ui.views.typeset import questions

_HELD_SHARE = 0.1  # of the film, for which the last frame stays
_STRIP_SHARE = 0.065  # of the shorter side


def moments(end: int, epoch_length: int, count: int, log: bool) -> list[int]:
    """Evenly along the time axis, and at whole epochs if there are enough of them."""
    shares = np.linspace(0, 1, count)
    epochs = end / epoch_length
    times = (epochs + 1) ** shares - 1 if log else epochs * shares
    times = times.round() if epochs >= count and not log else times
    return [min(end, round(each * epoch_length)) for each in times[:-1].tolist()] + [end]


class _Camera:
    def __init__(self, stage: Stage, size: Size) -> None:
        self._run, self._course, self._size = stage.run, stage.window.course, QSize(*size)
        self._timed = not isinstance(stage.window.page, StepPage)  # Step names its own epoch
        self.room = (size[0], size[1] - round(_STRIP_SHARE * min(size)))

    def _title(self) -> str:
        run = self._run.snapshot
        data = run.experiment.data
        words = [DATA_SETS[data].title if data in DATA_SETS else data.removeprefix(PREFIX)]
        if not self._run.report.racers:
            words += [
                setting_words(name, getattr(run.experiment, name))
                for name in ("rate", "momentum", "batch")
            ]
        return self._course.words().caption or " · ".join(words)

    def _paint_strip(self, painter: QPainter, width: int, height: int) -> None:
        report, ink, inset, y = self._run.report, look.theme.ink, look.px(17), 0.6 * height
        epoch = report.clock // report.snapshot.setup.epoch_length
        size = min(LARGE + 1, 0.56 * height / look.scale)
        bold = look.font(size, bold=True)
        longest = 0.0
        if self._timed:
            paint.text(painter, width - inset, y, f"epoch {epoch:,}", ink, bold, paint.RIGHT)
            longest = paint.text_width(f"epoch {report.snapshot.experiment.epochs:,}", bold)
        title = self._title()
        room, wanted = width - longest - 3 * inset, paint.text_width(title, look.font(size))
        font = look.font(size if wanted <= room else max(SMALL, int(size * room / wanted)))
        paint.text(painter, inset, y, paint.elided(title, font, room), ink, font)

    def take(self, page: QWidget) -> Frame:
        below = with_margin(page.size())
        height = round(below.height() * self._size.height() / self.room[1])
        image = QImage(below.width(), height, QImage.Format.Format_RGB32)
        image.fill(QColor(look.theme.card))
        with QPainter(image) as painter:
            self._paint_strip(painter, below.width(), height - below.height())
            painter.translate(0, height - below.height())
            draw(page, painter)
        image = image.scaled(self._size, mode=Qt.TransformationMode.SmoothTransformation)
        image.convertTo(QImage.Format.Format_RGB888)
        rows = np.array(image.constBits()).reshape(image.height(), -1)
        return np.ascontiguousarray(rows[:, : 3 * image.width()]).reshape(image.height(), -1, 3)


def _replay(stage: Stage, positions: list[int]) -> Iterator[None]:
    """From the start, making each mid-run change again, so that the curves grow as they did."""
    run, last = stage.run, stage.run.snapshot
    changes = list(last.history.cut(last.position).changes)
    run.load("film", replace(last.setup))  # a copy, so that any rivals begin again too
    for index, position in enumerate(positions):
        while changes and changes[0].position <= position:
            change = changes.pop(0)
            run.retrace((change,), change.position)
        stage.glance(position)
        if index in (0, len(positions) - 1):
            stage.rest()
        yield


def _run_takes(stage: Stage, camera: _Camera, total: int) -> Iterator[Frame]:
    report, log = stage.run.report, stage.viewing.display.log_x
    count = total - round(total * _HELD_SHARE)
    positions = moments(report.clock, report.snapshot.setup.epoch_length, count, log)
    if stage.run.ended:  # a divergence shows only on trying to go further
        positions[-1] = FOREVER
    return (camera.take(stage.window.page) for _ in _replay(stage, positions))


def _step_takes(stage: Stage, page: StepPage, camera: _Camera, total: int) -> Iterator[Frame]:
    """Each phase for an equal time. A chain rule has no phases, and comes line by line."""
    steps = steps_of(stage, page)
    if stage.viewing.display.form == "chain":
        stage.viewing.show(quiz=True)
        lines = questions(page.picture().blocks)
        steps = [steps[0]._replace(revealed=count) for count in range(lines + 1)]
    for step, frames in groupby(steps[index * len(steps) // total] for index in range(total)):
        show_step(stage, page, step)
        with recording():  # which stops the arrows in their resting places
            frame = camera.take(page)
        yield from (frame for _ in frames)


def shoot(stage: Stage, order: Order, progress: Progress) -> None:
    size, total = order.size or FILM_SIZE, round(order.seconds * FRAME_RATE)
    camera = _Camera(stage, size)
    with stage.posing(camera.room, to_scale=True) as page:
        ending = camera.take(page)
        if isinstance(page, StepPage):
            takes = _step_takes(stage, page, camera, total)
        else:
            takes = _run_takes(stage, camera, total)
        first = next(takes)

        def frames() -> Iterator[Frame]:
            frame = first
            for index in range(total):
                yield frame
                progress(index / total)
                frame = next(takes, frame)

        if order.format == "gif":
            write_gif(order.path, frames(), [first, ending])
        else:
            write_mp4(order.path, frames(), size)
