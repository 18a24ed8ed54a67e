import io
import json
import zipfile
from contextlib import suppress
from dataclasses import fields
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bpviz import limits
from bpviz.api.results import outcome
from bpviz.data.generators import DATA_SETS
from bpviz.data.table import Table
from bpviz.errors import InputError
from bpviz.files.atomic import replacing
from bpviz.files.saved import Work
from bpviz.files.saved.manifest import DataEntry
from bpviz.files.saved.reading import read_work
from bpviz.files.saved.writing import save_work
from bpviz.nn.network import Link
from bpviz.training.run import Run
from bpviz.training.setup import Setup
from bpviz.training.trace import trace_next
from tests.helpers import LEARNING, setup_of, state, trained

VERSION_1 = Path(__file__).with_name("version-1.bpviz")


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("saved") / "work.bpviz"


def reopened(path, work):
    save_work(path, work)
    return read_work(path)


def members():
    with zipfile.ZipFile(VERSION_1) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def repack(path, contents):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in contents.items():
            archive.writestr(name, content)


def refuse_or_run(path):
    with suppress(InputError):
        work = read_work(path)
        for snapshot in (work.snapshot, *work.pins):
            run = Run.resume(snapshot)
            run.advance(100)
            run.seek(30)
            trace_next(run.snapshot())


@given(
    LEARNING,
    LEARNING,
    st.sampled_from(["none", "standard", "pca"]),
    st.lists(st.integers(0, 120), min_size=3, max_size=3),
)
def test_a_saved_run_goes_on_and_rewinds_bit_for_bit(path, first, second, scale, moves):
    run = Run.start(setup_of(epochs=15, scale=scale, extra_inputs=("x1x2",), **first))
    run.advance(moves[0])
    run.change(second | {"frozen": (Link(1, 0, 1),)}, {Link(2, 1, 1): 0.25})
    run.advance(moves[1])
    run.seek(run.position - moves[2] % 30)
    work = reopened(path, Work(run.snapshot()))
    assert state(work.snapshot) == state(run.snapshot())
    assert work.snapshot.history.changes == run.history.changes
    again = Run.resume(work.snapshot)
    for position in (10**6, moves[2], 0):
        run.seek(position)
        again.seek(position)
        assert state(again.snapshot()) == state(run.snapshot())


@pytest.mark.parametrize(
    ("status", "values"),
    [
        ("diverged", {"data": "line", "output": "linear", "activation": "linear", "rate": 50}),
        ("early-stopped", {"early_stopping": "stop", "patience": 2, "rate": 3}),
        ("goal-reached", {"goal": 0.1}),
        ("finished", {"activation": "step", "epochs": 0}),
    ],
)
def test_every_ending_is_kept_with_pins_and_rivals(path, status, values):
    snapshot, pin = trained(setup_of(**values)), trained(setup_of(data="sine", epochs=3))
    work = reopened(path, Work(snapshot, ({"hidden": (2, 2)}, {}), (pin,)))
    assert work.snapshot.status == Run.resume(work.snapshot).status == status
    assert outcome(work.snapshot) == outcome(snapshot) and outcome(work.pins[0]) == outcome(pin)
    assert work.rivals == ({"hidden": (2, 2)}, {})


def test_a_file_needs_no_generator(path, monkeypatch):
    snapshot = trained(setup_of(epochs=3))
    save_work(path, Work(snapshot))
    monkeypatch.delitem(DATA_SETS, "moons")
    monkeypatch.setattr("bpviz.data.dataset.split_rows", None)
    assert outcome(Run.resume(read_work(path).snapshot).snapshot()) == outcome(snapshot)


def test_a_pin_still_shares_its_runs_table(path):
    setup = Setup.build(setup_of(epochs=2).experiment, setup_of().dataset.table)
    work = reopened(path, Work(trained(setup), pins=(trained(setup.changed(seed=1)),)))
    assert work.pins[0].setup.own_table is work.snapshot.setup.own_table is not None


def test_all_of_a_table_is_saved():
    in_memory_only = {"lineage", "omissions"}  # an identity, and remarks on reading some other file
    assert {field.name for field in fields(Table)} - in_memory_only <= DataEntry.model_fields.keys()


def test_version_1_stays_readable():
    work = read_work(VERSION_1)
    assert (work.snapshot.position, len(work.pins), work.rivals) == (100, 1, ({"rate": 1.0},))
    run = Run.resume(work.snapshot)
    run.seek(0)
    run.seek(100)
    assert run.snapshot().network.weights == pytest.approx(work.snapshot.network.weights)
    run.advance()
    assert (run.status, run.snapshot().epoch) == ("finished", 8)


def test_newer_oversized_and_foreign_files_are_refused(path, monkeypatch):
    repack(path, {"work.json": '{"format": "bpviz", "version": 2}'})
    with pytest.raises(InputError, match="newer bpviz"):
        read_work(path)
    path.write_text("x,y\n1,2\n")
    with pytest.raises(InputError, match="not a file that bpviz saved"):
        read_work(path)
    pickled = io.BytesIO()
    np.save(pickled, np.array([{}], dtype=object))
    repack(path, members() | {"run/start.npy": pickled.getvalue()})
    with pytest.raises(InputError, match="wrong kind of number"):
        read_work(path)
    work = read_work(VERSION_1)
    monkeypatch.setattr(limits, "SAVED_BYTES", 1000)
    with pytest.raises(InputError, match="limit of 1 GB"):
        read_work(VERSION_1)
    with pytest.raises(InputError, match="limit of 1 GB"):
        save_work(path, work)


def test_a_failed_write_leaves_the_old_file(tmp_path):
    old = tmp_path / "old.bpviz"
    old.write_text("old")
    with pytest.raises(InputError, match="disk full"), replacing(old) as stream:
        stream.write(b"half")
        raise OSError(28, "disk full")
    assert old.read_text("utf-8") == "old" and list(tmp_path.iterdir()) == [old]


@settings(max_examples=300)
@given(st.randoms(use_true_random=True), st.booleans())
def test_damaged_bytes_give_no_traceback(path, rng, cut):
    content = bytearray(VERSION_1.read_bytes())
    for _ in range(3):
        content[-rng.randrange(rng.choice([2000, len(content)]))] = rng.randrange(256)
    path.write_bytes(content[: rng.randrange(len(content))] if cut else content)
    refuse_or_run(path)


def places(node):
    for key, value in node.items() if isinstance(node, dict) else enumerate(node):
        yield node, key
        if isinstance(value, dict | list):
            yield from places(value)


@settings(max_examples=400)
@given(st.randoms(use_true_random=True))
def test_an_altered_manifest_gives_no_traceback(path, rng):
    contents = members()
    manifest = json.loads(contents["work.json"])
    node, key = rng.choice(list(places(manifest)))
    odd = [None, True, -1, 0, 1, 7, 10**30, 1e308, "", [], {}, [[9, 9, 9]], {"self": 1}]
    node[key] = rng.choice([*odd, rng.choice(list(contents))])
    repack(path, contents | {"work.json": json.dumps(manifest)})
    refuse_or_run(path)


@settings(max_examples=400)
@given(st.randoms(use_true_random=True))
def test_an_altered_array_gives_no_traceback(path, rng):
    contents = members()
    name = rng.choice([each for each in contents if each.endswith(".npy")])
    array, stream = np.load(io.BytesIO(contents[name])), io.BytesIO()
    odd = [-2, -1, 0, 3, 21, 2**62] + [np.nan, np.inf, 1e99, 0.5] * (array.dtype.kind == "f")
    if array.size and rng.random() < 0.8:
        array.flat[rng.randrange(array.size)] = rng.choice(odd)
    else:
        array = rng.choice([array[1:], array[:0], array.T, array[None], array.astype("f4")])
    np.save(stream, array)
    repack(path, contents | {name: stream.getvalue()})
    refuse_or_run(path)
