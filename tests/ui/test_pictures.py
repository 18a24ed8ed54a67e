"""What is really painted."""

import numpy as np
import pytest
from PySide6.QtCore import QLineF, QPointF, QRect
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSlider,
    QLabel,
    QLineEdit,
    QScrollBar,
    QWidget,
)

from bpviz.data.generators import DATA_SETS
from bpviz.nn.network import Link, Unit
from bpviz.numbers import significant
from bpviz.ui.kit.axes import Axis
from bpviz.ui.kit.series import Reducer, Series
from bpviz.ui.kit.theme import DARK, LIGHT
from bpviz.ui.state import throttle
from bpviz.ui.views import scatter
from bpviz.ui.views.edges import paint_edges


def hue(colour):
    red, _, blue = colour
    return "orange" if red > blue + 40 else "blue" if blue > red + 40 else "neutral"


def test_the_regions_show_xor_once_it_is_learnt(open_window):
    user = open_window("xor")
    plot = user.page.regions.plot
    corners = [plot.pixel(x, y) for x in (-0.1, 1.1) for y in (-0.1, 1.1)]
    assert plot.survey.wrong.any()
    user.press("Space")
    assert [hue(user.colour_at(plot, corner)) for corner in corners] == [
        "orange",
        "blue",
        "blue",
        "orange",
    ]
    assert not plot.survey.wrong.any()
    boundary = user.count(plot, LIGHT.ink)
    assert boundary > 500
    lines = user.count(plot, LIGHT.muted)
    user.press("L")
    assert user.count(plot, LIGHT.muted) > lines + 100


def test_the_best_boundary_is_dashed_beside_the_present_one(open_window):
    user = open_window()
    user.press("Space")
    assert user.count(user.page.regions.plot, LIGHT.good) > 150
    user.choose("early stopping: off")
    user.rest()
    assert user.count(user.page.regions.plot, LIGHT.good) < 20


def test_a_typed_weight_sets_its_edges_colour_and_width(open_window):
    user = open_window("xor", hidden=())
    view, link = user.page.network.view, Link(1, 1, 1)
    middle = view.places.line(link).center()
    widths = []
    for typed, colour in (("−5", "orange"), ("5", "blue"), ("0,5", "blue")):
        user.click(view, middle)
        user.type(user.page.weight.field, typed)
        user.press("Esc")
        user.hover(view, QPointF(2, 2))
        user.press("R", "Home")
        column = user.pixels(view)[int(middle.y()) - 8 : int(middle.y()) + 9, int(middle.x())]
        widths.append(sum(hue(each) == colour for each in column))
    assert user.snapshot.network[link] == 0.5
    assert widths[0] == widths[1] >= 4 and widths[2] >= 1


def test_edges_can_show_the_momentum_term(open_window):
    user = open_window(epochs=50)
    card = user.page.network
    user.press("Space")
    user.click(card.modes.buttons["momentum"])
    assert card.legend.top < 0.5 and user.count(card.view, LIGHT.positive) > 0
    coloured = user.pixels(card.view)
    user.type(user.controls["momentum"].field, "0")
    user.rest()
    line = card.view.places.line(Link(2, 1, 1)).center()
    assert hue(user.colour_at(card.view, line)) == "neutral"
    assert (user.pixels(card.view) != coloured).any()


def test_hover_values_stay_live_and_a_unit_fills_the_regions(open_window):
    user = open_window(pace=50.0)
    view = user.page.network.view
    user.hover(view, view.places.line(Link(2, 1, 1)).center())
    before = view.hover_lines()
    user.tap("Space")
    user.until(lambda: user.snapshot.epoch > 3)
    assert before[0].startswith("w₁₁ = ") and view.hover_lines()[0] != before[0]
    user.press("Space")
    user.hover(view, view.places.tiles[Unit(0, 1)].center())
    user.rest()
    plot = user.page.regions.plot
    assert user.page.regions.title.text() == "Unit X₁"
    sides = [plot.area.topLeft() + QPointF(6, 6), plot.area.topRight() + QPointF(-6, 6)]
    assert [hue(user.colour_at(plot, side)) for side in sides] == ["orange", "blue"]


def test_large_layers_become_images_whose_cells_can_be_chosen(open_window):
    user = open_window(hidden=(100, 6))
    view = user.page.network.view
    assert set(view.places.images) == {1, 2}
    link = Link(2, 40, 3)
    user.click(view, view.places.cell(link).center())
    assert user.window.viewing.link == link


def test_every_data_set_and_switch_paints(open_window):
    user = open_window(adaptive=True)
    assert user.page.rate.isVisible()
    for name, key in zip(DATA_SETS, "XYUAHL" * 4, strict=False):
        user.choose(f"data: {name}")
        user.tap(key, ".", ".")
        user.rest()
        assert user.snapshot.epoch == 2
        assert user.page.regions.plot.survey.setup is user.snapshot.setup
        assert len(np.unique(user.pixels(user.page.regions.plot))) > 50


def test_the_curves_survive_every_choice_of_axes(open_window):
    user = open_window()
    user.press("Space")
    for key in "YXUAYXU":
        user.press(key)
        assert user.count(user.page.errors.plot, LIGHT.accent) > 800


def test_the_dark_theme_covers_the_whole_window(open_window):
    user = open_window()
    assert user.pixels(user.window).mean() > 200
    user.press("D")
    assert user.pixels(user.window).mean() < 70
    assert user.count(user.page.network, DARK.card) > 100_000


def test_a_view_that_was_hidden_takes_the_new_theme(open_window):
    user = open_window("xor")
    user.press("2", "1", "D", "2")
    changed_while_hidden = user.pixels(user.page)
    user.press("D", "D")
    assert np.array_equal(user.pixels(user.page), changed_while_hidden)
    assert changed_while_hidden.mean() < 70


@pytest.mark.parametrize("view", ["train", "surface", "compare"])
def test_repainting_only_the_pictures_leaves_nothing_stale(open_window, view):
    user = open_window("spirals", pace=200, hidden=(6, 6))
    user.show(view=view)
    user.tap("Space")
    user.until(lambda: user.snapshot.epoch > 100)
    user.press("Space")
    user.frames(8)
    shown = user.window.screen().grabWindow(user.window.winId()).toImage()
    afresh = user.window.grab().toImage()
    assert shown.convertToFormat(afresh.format()) == afresh


def test_many_markers_look_the_same_once_they_keep_still(open_window, monkeypatch):
    user = open_window("spirals")
    plot = user.page.regions.plot
    as_one = [user.pixels(plot) for _ in range(2)][-1]
    monkeypatch.setattr(scatter, "_MANY", 10**6)
    assert len(plot.points) > 400 and np.abs(user.pixels(plot) - as_one).max() <= 4


def test_the_numbers_slow_down_only_while_a_fast_run_plays(open_window, monkeypatch):
    monkeypatch.setattr(throttle, "_RATE", 1e-3)
    user = open_window(pace=500)
    scores = user.page.errors.scores
    user.tap("Space")
    user.until(lambda: user.snapshot.epoch > 5)
    held, epoch = scores.lines, user.snapshot.epoch
    user.until(lambda: user.snapshot.epoch > epoch + 20)
    assert scores.lines is held
    user.press("Space")
    assert scores.lines["train"][0] == significant(user.snapshot.scores["train"].error)


def test_blank_and_the_key_list_go_at_any_key(open_window):
    user = open_window()
    user.press("B")
    assert user.pixels(user.window).max() == 0
    user.press("Space", "?")
    groups = dict(user.window.keys.groups)
    assert user.snapshot.position == 0 and groups["Run"][0] == ("Space", "Play or pause")
    assert ("2", "Step") in groups["View"] and ("Ctrl+S", "Save") in groups["File"]
    assert "" not in groups and all(groups.values())
    user.press("Esc")
    assert not user.window.keys.isVisible()


def controls_in(window):
    kinds = (QAbstractButton, QAbstractSlider, QLineEdit, QLabel)
    found = [each for kind in kinds for each in window.findChildren(kind) if each.isVisible()]
    return [
        each
        for each in found
        if not isinstance(each, QScrollBar) and not each.objectName().startswith("qt_")
    ]


@pytest.mark.parametrize("size", [(960, 500), (1024, 768), (1280, 720), (1920, 1080)])
def test_no_control_is_squeezed_overlapped_or_unnamed(open_window, size):
    user = open_window(size=size, hidden=(3,) * 8, adaptive=True, batch=8)
    for section in user.window.sidebar.sections.values():
        section.head.click()
    user.press("W")
    for view in list(user.window.page_kinds)[:-1]:
        user.choose(f"view: {view}")
        user.rest()
        assert user.window.size().toTuple() == size
        placed = []
        for control in controls_in(user.window):
            if not isinstance(control, QLabel):
                assert control.accessibleName() and control.toolTip()
            if control.objectName() != "round" and not getattr(control, "wordWrap", bool)():
                assert control.width() >= control.minimumSizeHint().width(), (
                    control.accessibleName() or control.text()
                )
            assert control.parentWidget().rect().contains(control.geometry())
            if not user.window.sidebar.isAncestorOf(control):
                rect = QRect(control.mapTo(user.window, control.rect().topLeft()), control.size())
                assert not any(rect.intersects(other) for other in placed), control.accessibleName()
                placed.append(rect)
        assert (
            user.window.sidebar.findChild(QWidget, "sheet").width() <= user.window.sidebar.width()
        )


def test_every_action_has_a_tooltip_and_keys_of_its_own(open_window):
    actions = open_window().window.commands.actions.values()
    keys = [each.toString() for action in actions for each in action.shortcuts()]
    assert len(keys) == len(set(keys)) and all(action.toolTip() for action in actions)


def test_log_axes_are_labelled_with_plain_numbers():
    assert [words for _, words in Axis("", 0.001, 1, log=True).ticks(5)] == [
        "0.001",
        "0.01",
        "0.1",
        "1",
    ]


@pytest.mark.parametrize("log", [False, True])
def test_a_growing_curve_reduces_as_it_would_all_at_once(log):
    values, axis, growing = (
        np.random.default_rng(0).random(5000),
        Axis("", 0.5, 5000, log),
        Reducer(),
    )
    for count in (1, 2, 77, 78, 2500, 5000):
        series = Series("", "", values[:count])
        reduced = growing.reduce(series, axis, 100)
        np.testing.assert_allclose(reduced, Reducer().reduce(series, axis, 100))
        assert (reduced.low.min(), reduced.high.max()) == (
            values[:count].min(),
            values[:count].max(),
        )


@pytest.mark.parametrize(("ratio", "coarse_in_motion"), [(1.5, False), (2, True)])
def test_edges_lose_their_smoothing_only_in_motion_on_dense_pixels(
    open_window, ratio, coarse_in_motion
):
    def shades():
        image = QImage(100, 100, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(ratio)
        image.fill("white")
        with QPainter(image) as painter:
            paint_edges(painter, [QLineF(2, 3, 45, 20)], np.ones(1), None)
        return len(np.unique(np.frombuffer(image.constBits(), np.uint32)))

    user = open_window(pace=1.0)
    user.tap("Space")
    user.frames()
    assert (shades() == 2) == coarse_in_motion
    user.tap("Space")
    user.rest()
    assert shades() > 2


def test_a_deep_shape_is_shown_whole_and_can_be_typed_back(open_window):
    user = open_window(hidden=(8,) * 6)
    field = next(
        each for each in user.window.findChildren(QLineEdit) if each.text() == "8-8-8-8-8-8"
    )
    assert field.fontMetrics().horizontalAdvance(field.text()) < field.width() - 8
    user.type(field, "8-100-200")
    assert user.run.experiment.hidden == (8, 100, 200)
