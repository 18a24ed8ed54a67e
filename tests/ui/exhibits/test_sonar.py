import numpy as np
from PySide6.QtCore import QPointF

from bpviz.apps.sonar import whole_sweep
from bpviz.ui.kit.theme import look


def test_a_clicked_return_gets_its_verdict_and_rewinding_takes_it_back(open_window):
    user = open_window("app:sonar", epochs=1000)
    exhibit = user.page.exhibit
    user.run.seek(300 * user.run.setup.epoch_length)
    user.rest()
    dataset, dots = user.snapshot.setup.dataset, exhibit.verdicts
    right = (dots.leanings > 0) == dataset.table.labels
    assert right[dataset.split.test].mean() == user.snapshot.scores["test"].accuracy
    wrong = np.flatnonzero(~right)[0]
    user.click(dots, QPointF(*dots.places()[wrong]))
    assert exhibit.spectra.shown[1] == wrong
    assert exhibit.verdict.words.startswith(f"Return {wrong + 1} ")
    assert exhibit.verdict.words.endswith("wrong.")
    user.click(exhibit.next)
    assert dots.row != wrong
    user.run.seek(0)
    user.rest()
    assert np.abs(dots.leanings).max() < 0.5


def test_the_sweep_fills_in_beside_the_paper_and_new_weights_clear_it(open_window):
    user = open_window("lesson:sonar:4")
    exhibit, records = user.page.exhibit, user.page.records
    before = user.count(exhibit.plot, look.theme.accent)
    assert (exhibit.sizes, records.rows[2].now) == ({}, "")
    user.click(exhibit.start)
    user.rest()
    assert exhibit.table.sizes == whole_sweep(0, 0)
    assert records.rows[2][1:] == ("84.7%", f"{exhibit.sizes[12].test:.1%}")
    assert user.count(exhibit.plot, look.theme.accent) > 1.5 * before
    user.press("N")
    assert exhibit.table.sizes == {}


def test_the_sweep_scene_waits_for_its_first_press(open_window, monkeypatch):
    user = open_window("lesson:sonar:3", epochs=5)
    user.finish()
    monkeypatch.setattr(user.run, "pull", lambda: None)  # a worker that is slow to answer
    user.window.course.open_scene(user.window.course.lesson, 3)
    user.frames()
    monkeypatch.undo()
    user.rest()
    assert user.page.exhibit.sizes == {}


def test_there_is_a_profile_for_each_first_layer_unit_of_any_network(open_window):
    user = open_window("lesson:sonar:3", epochs=1000)
    profiles = user.page.exhibit.profiles
    np.testing.assert_array_equal(profiles.weights, user.snapshot.network.matrix(1)[1:].T)
    for settings, count in (
        ({"hidden": (), "output_per_class": False, "scale": "pca"}, 1),
        ({"hidden": (70, 3), "extra_inputs": ["x1x2"], "test": 0}, 64),
    ):
        user.run.change("shape", **settings)
        user.rest()
        assert profiles.weights.shape == (count, 60)
        assert user.count(profiles, look.theme.positive) > 200
        user.show(part="returns")
        assert user.count(user.page.exhibit.verdicts, look.theme.negative) > 50
        user.window.viewing.show(part="weights")
