"""Exports from the window."""

import csv
import tempfile
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageColor
from PySide6.QtCore import QEvent
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication

from bpviz.ui.export.figure import record
from bpviz.ui.export.stills import as_pixels
from bpviz.ui.kit import paint
from bpviz.ui.kit.theme import DARK

pytestmark = pytest.mark.qt_log_ignore(
    "propagateSizeHints"
)  # the offscreen platform, of any dialog


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """Where the window keeps its temporary files."""
    (folder := tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


def choose(user, subject, kind, size=""):
    user.choose("export")
    dialog = user.window.keeper.exporter.dialog
    dialog.subjects.chosen.emit(subject)
    user.click(dialog.formats.buttons[kind])
    dialog.size_field.setText(size)
    return dialog


def save(user, path, wait=True):
    exporter = user.window.keeper.exporter
    user.click(exporter.dialog.save)
    user.window.keeper.asker.dialog.fileSelected.emit(str(path))
    user.window.keeper.asker.dismiss()
    if wait:
        user.until(lambda: not exporter.busy)
    return path


def words(path):
    return [each.text for each in ElementTree.parse(path).iterfind(".//{*}text")]


def test_a_picture_is_the_moment_on_show_and_leaves_the_window_as_it_was(open_window, tmp_path):
    user = open_window("xor", epochs=300)
    user.run.finish()
    user.rest()
    user.choose("pin")
    user.run.seek_epoch(120)
    user.press("D")
    before, error = user.pixels(user.page), user.snapshot.scores["train"].error
    choose(user, "errors", "svg")
    found = words(save(user, tmp_path / "a").with_suffix(".svg"))
    assert f"{error:.3g}" in found and "Network" not in found and "Log y" not in found
    user.until(lambda: user.status == "Exported a.svg.")

    choose(user, "all", "png", "900x1200")
    with Image.open(save(user, tmp_path / "a.png")) as image:
        assert (image.size, image.getpixel((0, 0))) == ((900, 1200), ImageColor.getrgb(DARK.card))
    user.rest()
    assert np.array_equal(user.pixels(user.page), before)

    choose(user, "all", "csv")
    with save(user, tmp_path / "a.csv").open() as lines:
        assert {each["run"] for each in csv.DictReader(lines)} == {"A", "pin 1"}


def test_what_a_widget_paints_past_its_edge_stays_out_of_the_figure(qapp):
    class Spilling(paint.Canvas):
        def paint(self, painter):
            painter.fillRect(-50, -50, 200, 200, QColor("red"))

    canvas = Spilling("Spilling")
    canvas.resize(40, 40)
    image = as_pixels(record(canvas), (104, 104))
    canvas.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert image.pixelColor(52, 52) == QColor("red") != image.pixelColor(3, 52)


def test_the_clipboard_gets_the_view_or_a_panel(open_window):
    user, clipboard = open_window("xor"), QApplication.clipboard()
    clipboard.clear()
    user.tap("Ctrl+Shift+C")
    user.until(lambda: "clipboard" in user.status)
    assert clipboard.image().width() > 2 * user.page.width()
    user.click(choose(user, "regions", "png", "500x400").copy)
    user.until(lambda: clipboard.image().size().toTuple() == (500, 400))


def test_a_refusal_is_shown_in_the_dialog_and_replaces_nothing(open_window, tmp_path):
    user = open_window("xor")
    dialog = choose(user, "all", "png", "huge")
    user.click(dialog.save)
    assert "WIDTHxHEIGHT" in dialog.message.words and user.window.keeper.asker.dialog is None
    dialog.size_field.clear()
    save(user, tmp_path / "nowhere" / "a.png")
    assert "no folder" in dialog.message.words and dialog.save.isEnabled()
    (old := tmp_path / "a.v2.png").write_text("kept")
    save(user, tmp_path / "a.v2")
    assert "exists" in dialog.message.words and old.read_text("utf-8") == "kept"

    user.window.viewing.show(view="study")
    user.choose("export numbers")
    user.click(dialog.save)
    assert "no results yet" in dialog.message.words
    assert not dialog.formats.buttons["gif"].isEnabled()


def test_a_film_repeats_the_mid_run_changes_and_ends_where_the_run_stood(
    open_window, tmp_path, scratch
):
    user = open_window("xor", epochs=100, rate=0.001)
    user.run.seek_epoch(0)
    user.run.step(20)
    user.run.change("rate", rate=8.0)
    user.run.step(50)
    user.press("D")
    dialog = choose(user, "errors", "gif", "660x490")
    user.type(dialog.seconds, "1")
    path = save(user, tmp_path / "a.gif", wait=False)
    user.run.restart()  # the window is free meanwhile, and the film is unaffected
    user.until(lambda: not user.window.keeper.exporter.busy)
    with Image.open(path) as film:
        film.seek(24)
        last = np.array(film.convert("RGB"), int)
    # The curve is the only long line of ink: level to epoch 20, and higher from there to 70.
    ink = np.abs(last - ImageColor.getrgb(DARK.ink)).sum(axis=2) < 300
    ink[:40] = False  # the title
    level = ink[:, :-8] & ink[:, 8:] & ink[:, 4:-4] & ink[:, 2:-6] & ink[:, 6:-2]
    lengths = level.sum(axis=1) + 8
    upper, lower = lengths[:180].max(), lengths[180:].max()
    assert lower > 40 and upper / lower == pytest.approx(50 / 20, rel=0.15)
    assert not list(scratch.iterdir())


def test_cancelling_or_closing_stops_a_film_and_leaves_nothing(open_window, tmp_path, scratch):
    user = open_window("xor")
    dialog, exporter = choose(user, "all", "mp4"), user.window.keeper.exporter
    save(user, tmp_path / "a.mp4", wait=False)
    assert not dialog.save.isEnabled()
    user.click(dialog.cancel)
    user.until(lambda: not exporter.busy)
    assert "Cancelled" in dialog.message.words and dialog.save.isEnabled()
    save(user, tmp_path / "a.mp4", wait=False)
    user.frames(8)
    user.window.close()
    assert list(tmp_path.rglob("*")) == [scratch]


def test_the_open_lesson_becomes_a_handout(open_window, tmp_path):
    user = open_window("lesson:matrix-example")
    user.choose("export handout")
    content = save(user, tmp_path / "a.pdf").read_bytes()
    worked = [3, 2]  # pages of arithmetic, after each of the first two scenes
    assert content.count(b"/Type /Page\n") == len(user.window.course.lesson.scenes) + sum(worked)
