import runpy

import numpy as np
import pytest

from bpviz.errors import InputError
from bpviz.files.saved import Work
from bpviz.files.saved.reading import read_work
from bpviz.files.saved.writing import save_work
from bpviz.files.script import export_script
from bpviz.files.weights import from_layers, to_layers
from bpviz.nn.curvature import curvature
from bpviz.nn.network import Link, Network
from bpviz.nn.predictor import ErrorScanner, Predictor
from bpviz.nn.workspace import Patterns
from bpviz.training.run import Run
from tests.helpers import pictures, state, trained
from tests.window_oracle import WindowOracle

ZIP = {"side": 16, "classes": 10, "windows": (12, 12), "hidden": (30,), "init_range": 0.15}


def test_the_postal_network_has_its_published_size():
    wiring = pictures(**ZIP).wiring
    assert (wiring.weight_count, wiring.connection_count) == (9760, 64660)
    assert str(wiring) == "256-12×8×8-12×4×4-30-10"
    assert len({frozenset(reads) for reads in wiring.window(2).reads.tolist()}) == 12


@pytest.mark.parametrize(
    "settings",
    [
        ZIP | {"count": 2},
        {"activation": "sigmoid", "output": "softmax", "loss": "cross-entropy"},
        {"windows": (8,), "hidden": (), "activation": "relu", "side": 8},
    ],
)
def test_every_step_is_the_finite_difference_gradient(settings):
    setup = pictures(**settings, batch="all", rate=1.0)
    run, start = Run.start(setup), setup.start.weights
    run.advance(setup.epoch_length)
    scanner = ErrorScanner(setup.wiring, setup.parts["train"], setup.experiment.loss)
    gradient = []
    for first in range(0, len(start), 100):
        nudges = 1e-6 * np.eye(min(100, len(start) - first), len(start), first)
        gradient += [*(scanner.errors(start + nudges) - scanner.errors(start - nudges)) / 2e-6]
    for layer in setup.wiring.layers:
        assert np.abs(setup.wiring.parts(np.array(gradient), layer)[1]).max() > 1e-4
    np.testing.assert_allclose(start - run.snapshot().network.weights, gradient, atol=1e-8)


@pytest.mark.parametrize(
    "settings",
    [
        ZIP | {"count": 4, "rate": 0.01},
        {"momentum": 0.9, "decay": 0.01, "rate": 0.02},
        {"batch": 35, "count": 40, "activation": "sigmoid"},
        {"batch": 3, "adam": True, "rate": 0.01, "biases": False},
        {"windows": (16,), "decay": 0.01, "decay_kind": "l1"},
    ],
)
def test_training_matches_the_oracle(settings):
    setup = pictures(**settings)
    snapshot, patterns = trained(setup), setup.parts["train"]
    oracle = WindowOracle(to_layers(setup.start), setup.experiment)
    errors = oracle.train(patterns.inputs, patterns.targets)[1]
    np.testing.assert_allclose(snapshot.history.rows[:, 0], errors, rtol=1e-9)
    np.testing.assert_allclose(snapshot.network.weights, oracle.flat(), atol=1e-9)


def test_pausing_saving_and_resuming_change_no_bit(tmp_path):
    setup = pictures(batch=4, adam=True, rate=0.01)
    run = Run.start(setup)
    run.advance(3)
    run.advance(4)
    save_work(tmp_path / "run.bpviz", Work(run.snapshot()))
    resumed = Run.resume(read_work(tmp_path / "run.bpviz").snapshot)
    resumed.advance()
    assert state(resumed.snapshot()) == state(trained(setup))


def test_links_that_share_a_weight_stand_for_it():
    network = pictures().start
    wiring = network.wiring
    links = [wiring.link_at(index) for index in range(wiring.offsets[-1])]
    assert all(map(wiring.holds, links))
    assert [wiring.index(link) for link in links] == list(range(len(links)))
    # The centre of the first map's detector, at two places in the top row; and a far pixel.
    assert wiring.index(Link(1, 1, 1)) == wiring.index(Link(1, 3, 5))
    assert not wiring.holds(Link(1, 81, 1))
    matrix = network.matrix(1)
    assert matrix[1, 0] == matrix[3, 4] == network[Link(1, 1, 1)] != matrix[81, 0] == 0


def test_a_frozen_shared_weight_stays():
    link = Link(1, 3, 5)
    setup = pictures(frozen=[link])
    moved = trained(setup).network.weights != setup.start.weights
    assert np.flatnonzero(~moved).tolist() == [setup.wiring.index(link)]


@pytest.mark.parametrize("settings", [{}, {"windows": (), "output": "softmax"}])
def test_curvature_is_the_second_difference_where_the_fit_is_exact(settings):
    setup = pictures(**settings, count=3)
    start, inputs = setup.start, setup.parts["train"].inputs
    exact = Patterns(inputs, Predictor(start).outputs(inputs))
    scanner = ErrorScanner(setup.wiring, exact, setup.experiment.loss)
    nudges = 1e-4 * np.eye(len(start.weights))
    second = scanner.errors(start.weights + nudges) + scanner.errors(start.weights - nudges)
    assert second.max() > 1e-11
    np.testing.assert_allclose(curvature(start, inputs), second / 1e-8, rtol=1e-4, atol=1e-9)


def test_weights_and_script_carry_the_windows(tmp_path):
    setup = pictures(activation="sigmoid")
    read = from_layers(to_layers(setup.start))
    assert read.shape_settings["windows"] == (4, 8)
    assert setup.starting_from(read).start.weights.tolist() == setup.start.weights.tolist()
    export_script(tmp_path / "net.py", setup.start, setup.dataset)
    inputs = setup.dataset.table.inputs
    np.testing.assert_allclose(
        runpy.run_path(tmp_path / "net.py")["outputs"](inputs),
        Predictor(setup.start).outputs(inputs),
        atol=1e-12,
    )


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda layers: layers[1]["weights"].pop(), "needs 72 biases and 75 rows"),
        (lambda layers: layers[0].update(window_over=80), "square picture"),
        (lambda layers: layers[0].update(window_over="81"), "number of inputs"),
        (lambda layers: layers[3].update(window_over=5), "only the first"),
        (lambda layers: layers[0].pop("window_over"), "rows of that length"),
    ],
)
def test_damaged_weights_are_refused(damage, message):
    layers = to_layers(pictures().start)
    damage(layers)
    with pytest.raises(InputError, match=message):
        from_layers(layers)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"windows": (5,)}, "4, 8, 12 or 16"),
        ({"windows": (4, 4, 4)}, "one or two"),
        ({"side": 7}, "square picture"),
        ({"side": 33}, "to 32×32"),
        ({"scale": "pca"}, "mixes the pixels"),
        ({"frozen": [(1, 81, 1)]}, "does not have"),
    ],
)
def test_windows_that_cannot_work_are_refused(settings, message):
    with pytest.raises(InputError, match=message):
        pictures(**settings)


def test_dense_weights_of_the_same_sizes_are_refused():
    windowed, dense = pictures(windows=(4,), hidden=()), pictures(windows=(), hidden=(100,))
    assert windowed.wiring.sizes == dense.wiring.sizes
    with pytest.raises(InputError, match="need 81-4×5×5-3"):
        windowed.starting_from(Network(dense.wiring, dense.start.weights))
