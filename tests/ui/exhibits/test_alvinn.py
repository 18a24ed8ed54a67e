import numpy as np
import pytest
from PySide6.QtCore import QPointF

from bpviz.apps.alvinn import driving
from bpviz.ui.kit.theme import look


@pytest.fixture(autouse=True)
def short_road_test(monkeypatch):
    monkeypatch.setattr(driving, "TEST_DISTANCE", 30)


def opened(open_window, **settings):
    user = open_window("app:alvinn", (1280, 720), **settings)
    return user, user.page.exhibit


def test_the_weights_on_show_are_at_the_wheel(open_window):
    user, exhibit = opened(open_window, epochs=15)
    untrained = user.pixels(exhibit.units)
    user.until(lambda: exhibit.map.news.startswith("Lost"))
    assert user.count(exhibit.map, look.theme.bad) > 500
    assert exhibit.metrics["on_road"] < 0.6

    user.finish()
    assert exhibit.metrics["on_road"] == 1
    assert (user.pixels(exhibit.units) != untrained).mean() > 0.1
    user.click(exhibit.next_road)
    user.until(lambda: exhibit.outing.distance > 10)
    assert exhibit.outing.road == 1 and exhibit.outing.within_edges[0]

    user.run.seek_epoch(0)
    user.rest()
    assert exhibit.metrics["on_road"] < 0.6
    assert np.array_equal(user.pixels(exhibit.units)[:40], untrained[:40])


def test_a_nudge_moves_the_van_and_what_its_camera_sees(open_window):
    user, exhibit = opened(open_window)
    user.click(exhibit.brake)
    user.click(exhibit.next_road)
    start, seen = exhibit.outing.offsets[0], exhibit.cockpit.moment.views.camera
    user.click(exhibit.left)
    user.until(lambda: not exhibit.outing.pushed)
    assert exhibit.outing.offsets[0] - start == pytest.approx(2, abs=0.3)
    assert np.abs(exhibit.cockpit.moment.views.camera - seen).mean() > 0.08
    user.click(exhibit.map, QPointF(exhibit.map.width() - 9, 9))
    user.until(lambda: not exhibit.outing.pushed)
    assert exhibit.outing.offsets[0] == pytest.approx(start, abs=0.1)


def test_every_part_survives_other_networks(open_window):
    user, exhibit = opened(open_window, epochs=1)
    user.show(part="roads")
    assert user.count(exhibit.roads, look.theme.negative) > 100  # the barrels
    user.click(exhibit.roads, exhibit.roads.cells[6].center())
    assert exhibit.outing.road == 6 and exhibit.map.isVisible()

    user.click(exhibit.variants.buttons["laser"])
    user.rest()
    assert exhibit.units.incoming.shape == (29, 38, 32) and exhibit.cockpit.moment.with_ranges
    for settings, pictures in (
        ({"hidden": (), "epochs": 1, "scale": "standard", "extra_inputs": ("x1x2",)}, 32),
        ({"hidden": (2, 2), "activation": "linear", "output": "linear", "rate": 1e3}, 2),
        ({"validation": 0.995}, 2),
    ):
        user.run.change("settings", **settings)
        user.run.finish()
        user.until(lambda: user.run.ended)
        for part in exhibit.parts:
            user.window.viewing.show(part=part)
            user.frames()
        user.click(exhibit.examples, exhibit.examples.cells[-1].center())
        assert len(exhibit.units.incoming) == pictures
        assert np.isfinite(exhibit.outing.cars.place).all()


def test_the_trip_counts_only_the_weights_at_the_wheel(open_window):
    user = open_window("app:alvinn")
    outing = user.page.exhibit.outing
    user.finish()
    user.until(lambda: outing.distance > 10 and not outing.lost[0])
    user.click(user.page.exhibit.brake)
    user.press(",")
    assert outing.distance == 0
