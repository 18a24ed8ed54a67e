"""Lessons from the clicker, and writing one in the window."""

import pytest
from PySide6.QtTest import QTest

from bpviz.lessons.lesson import course_order, read_lesson, shipped_lesson
from bpviz.ui.kit.theme import LIGHT

pytestmark = pytest.mark.qt_log_ignore("This plugin does not support")


def walk_through(user):
    """PageDown until the lesson is left. Returns each scene's last line under the caption."""
    course, status, lines = user.window.course, user.window.status, {}
    lesson = course.lesson
    for _ in range(120):
        user.frames(1)
        if user.page.playing:
            user.tap("PgDown")
        user.rest()
        assert status.finding.tone != "bad"
        verdict = course.scene.verdict(user.page.evidence())
        lines[course.index] = (status.finding, user.page.has_finished(course.scene), verdict)
        if course.neighbour(True) is None and lines[course.index][1]:
            break
        user.tap("PgDown")
        if course.lesson is not lesson:
            break
    return lesson, lines


@pytest.mark.parametrize("name", course_order())
def test_page_down_alone_runs_every_scene(open_window, caplog, monkeypatch, name):
    monkeypatch.setattr("bpviz.ui.exhibits.backgammon.arena._SECONDS_A_FRAME", 0.2)
    lesson, lines = walk_through(
        open_window(f"lesson:{name.removeprefix('app:')}", (1024, 576), pace=0.01)
    )
    assert list(lines) == list(range(len(lesson.scenes)))
    for finding, finished, verdict in lines.values():
        assert finished
        assert verdict
        assert finding.tone == "good"
        assert not set(finding.text) & set("{}…")
    assert not caplog.records


def test_a_study_scene_opens_on_its_empty_axes(open_window):
    user = open_window("lesson:local-minima")
    fan, gallery = user.page.plots["restarts"]
    assert user.page.study is None and fan.isVisible()
    assert (fan.x_axis.high, len(gallery.cells)) == (3000, 100)
    user.hover(gallery, gallery.cells[0].center())
    user.click(gallery, gallery.cells[0].center())
    assert user.window.viewing.display.view == "study"


def test_an_answer_about_the_picture_waits_for_the_picture(open_window, monkeypatch):
    user = open_window("lesson:ocr:3", epochs=1)
    scene = user.window.course.scene
    monkeypatch.setattr(type(user.page.exhibit), "at_rest", False)
    user.run.finish()
    user.until(lambda: user.run.idle and user.run.ended)
    user.frames()
    assert not user.page.has_finished(scene)
    for at_rest in (True, False):  # once given, it is not taken back
        monkeypatch.setattr(type(user.page.exhibit), "at_rest", at_rest)
        user.frames()
        assert user.page.has_finished(scene)


def test_a_flat_output_has_no_boundary(open_window):
    user = open_window("lesson:perceptron:4")
    outline = user.page.regions.plot.outline
    assert len(outline.xData)
    user.finish()
    assert not len(outline.xData)


def test_a_class_keeps_its_colour_whether_it_is_a_number_or_an_output(open_window):
    user = open_window("lesson:examples-and-coding:3")
    for _ in range(2):
        user.finish()
        plot = user.page.regions.plot
        for label, place in enumerate([(-2.1, -1.1), (1.7, 0.2), (0.7, 1.1)]):
            red, green, blue = user.colour_at(plot, plot.pixel(*place))
            assert max(red, green, blue) == (red, blue, green)[label]
        user.press("PgDown")


def test_a_race_draws_its_goal_and_names_a_run_that_diverged(open_window):
    user = open_window("lesson:momentum:2")
    curves = user.page.curves
    y = int(curves.pixel(1, 0.01).y())
    assert (user.pixels(curves)[y - 1 : y + 2].mean(axis=2).min(axis=0) < 200).mean() > 0.3
    user.window.course.open_scene(shipped_lesson("adaptive-rate"), 2)
    user.rest()
    user.finish()
    assert [card.title.text().endswith("diverged") for card in user.page.lanes[:2]] == [False, True]
    assert [each.label for each in curves.series] == ["A", "B"]  # the shorter lies on top


def test_the_clicker_runs_on_into_the_next_lesson_and_back(open_window):
    user = open_window("lesson:layers:5")
    course = user.window.course
    user.press("PgDown", "PgDown")
    assert (course.lesson.name, course.index) == ("xor-by-hand", 0)
    user.press("PgUp")
    assert (course.lesson.name, course.index, user.snapshot.position) == ("layers", 4, 0)


def test_a_changed_scene_makes_no_claim_and_one_key_brings_it_back(open_window):
    user = open_window("lesson:xor-by-hand:3")
    question = user.status
    assert question.endswith("?")
    assert not user.window.sidebar.isVisible()
    user.type(user.window.scene_bar.made["momentum"].field, "0,5")
    user.press("PgDown")
    assert user.snapshot.experiment.momentum == 0.5
    assert user.status.startswith("Finished")
    user.press("2", "0")
    assert (user.status, user.window.viewing.display.view) == (question, "train")
    user.tap("PgDown")
    user.press("PgDown")
    assert user.status == "It is crossed far sooner: all four are right at epoch 171."


def test_new_weights_change_the_numbers_and_a_failed_claim_is_owned_up_to(open_window):
    user = open_window("lesson:momentum:4")
    user.press("PgDown")
    first = user.status
    user.press("N", "PgDown")
    assert user.status != first
    assert user.status[:30] == first[:30]
    user.window.course.open_lesson("local-minima")
    user.window.course.open_scene(user.window.course.lesson, 1)
    user.tap("N", "PgDown")
    user.press("PgDown")
    assert "differently" in user.status


def test_the_browser_shows_every_picture_and_opens_a_lesson(open_window):
    user = open_window()
    user.press("Ctrl+L")
    browser = user.window.browser
    pixels = user.pixels(browser)
    for tile in browser.tiles():
        picture = pixels[
            int(tile.top()) + 9 : int(tile.bottom()) - 30,
            int(tile.left()) + 9 : int(tile.right()) - 9,
        ]
        assert picture.std() > 8
    user.press("Down", "Right", "Return")
    assert user.window.course.lesson.name == "learning-rate"
    user.press("Ctrl+L")
    user.click(browser, browser.tiles()[2].center())
    assert (user.window.course.lesson.name, browser.isVisible()) == ("layers", False)


def test_a_lecturer_writes_reorders_saves_and_reopens_a_lesson(open_window, tmp_path):
    user = open_window("xor")
    window = user.window
    window.keeper.settle(tmp_path / "home")
    for caption, momentum in (("First {epochs}", "0"), ("<b>Second</b>", "0.5")):
        user.type(user.controls["momentum"].field, momentum)
        user.rest()
        user.choose("add scene")
        editor = window.author.editor
        QTest.keyClicks(editor.lines["caption"], caption)
        window.activateWindow()
        user.until(window.isActiveWindow)
    user.click(editor.buttons["up"])
    user.click(editor.buttons["remove"])
    user.click(editor.buttons["undo"])
    user.click(editor.buttons["save"])
    window.keeper.asker.dialog.fileSelected.emit(str(tmp_path / "mine.toml"))
    window.keeper.asker.dismiss()
    scenes = read_lesson(tmp_path / "mine.toml").scenes
    assert [(each.text.caption, each.setup.experiment.momentum) for each in scenes] == [
        ("<b>Second</b>", 0.5),
        ("First {epochs}", 0),
    ]
    QTest.keyClicks(editor.lines["question"], "Unsaved?")
    window.close()

    student = open_window(str(tmp_path / "mine.toml"))
    assert student.window.strip.caption.words == "<b>Second</b>"
    assert student.count(student.window.strip.caption, LIGHT.ink) > 100
    student.window.keeper.settle(tmp_path / "home")
    assert student.window.author.draft.lesson.scenes[0].text.question == "Unsaved?"


def test_the_clicker_returns_from_a_borrowed_view_without_training(open_window):
    user = open_window("lesson:xor-by-hand")
    user.press("PgDown", "1", "PgDown")
    assert (user.window.viewing.display.view, user.snapshot.position) == ("step", 0)
    user.press("S", "0")
    assert not user.window.sidebar.isVisible()


def test_the_clicker_waits_once_for_a_result_that_is_on_its_way(open_window):
    user = open_window("lesson:backgammon:3", wait=False, epochs=1)
    user.run.finish()
    user.until(lambda: user.run.ended and user.page.exhibit and not user.page.exhibit.at_rest)
    user.tap("PgDown")
    user.frames()
    assert (user.window.course.index, "on its way" in user.status) == (2, True)
    user.tap("PgDown")
    assert user.window.course.index == 3


def test_an_application_says_that_it_is_loading_before_it_does(open_window):
    user, shown = open_window(), []
    user.run.announced.connect(lambda _: shown.append((user.status, user.run.experiment.data)))
    user.window.course.open_lesson("app:sonar")
    user.rest()
    assert shown[0] == ("Loading the data…", "moons")
    assert "Loading" not in user.status
