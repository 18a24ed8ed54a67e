import csv
import runpy

import numpy as np
import pytest

import bpviz
from bpviz.data.table import Table
from bpviz.files.exports import export_data
from bpviz.files.saved import Work
from bpviz.files.saved.reading import read_work
from bpviz.files.saved.writing import save_work
from bpviz.files.script import export_script
from bpviz.nn.activations import Activation
from bpviz.training.experiment import Experiment
from bpviz.training.setup import Setup
from tests.helpers import trained

NAMES = ("<b>x</b>", "=1+1", 'say """hi"""\nraise SystemExit {0}\\')
CLASSES = ("+x", "-1", "@a,'b'")
TABLE = Table(np.arange(9.0).reshape(3, 3) / -7, np.arange(3.0)[:, None], NAMES, ("-y",), CLASSES)


@pytest.mark.parametrize(
    ("source", "settings"),
    [
        ("xor", {"activation": "bipolar", "output": "tanh"}),
        ("and", {"output": "step"}),
        ("or", {"output": "sign"}),
        ("moons", {"scale": "pca", "extra_inputs": ["x1^2", "x2^2", "x1x2", "sin-x1", "sin-x2"]}),
        ("blobs3", {"activation": "relu", "output": "softmax", "hidden": [4, 3]}),
        ("rings", {"activation": "tanh", "hidden": [4, 3], "code_bits": 2}),
        ("sine", {"biases": False}),
        ("hills", {"output": "sigmoid"}),
        *(("moons", {"hidden": [], "output": kind}) for kind in Activation),
    ],
)
def test_the_script_predicts_what_the_network_does(tmp_path, source, settings):
    result = bpviz.train(source, epochs=5, **settings)
    result.export_script(tmp_path / "net.py")
    script = runpy.run_path(str(tmp_path / "net.py"))
    rows = np.random.default_rng(0).normal(size=(50, len(script["INPUTS"])))
    assert script["outputs"](rows) == pytest.approx(result.outputs(rows), abs=1e-12)
    if result.classes:
        assert script["predict"](rows) == result.predict(rows).tolist()
    else:
        assert script["predict"](rows) == pytest.approx(result.predict(rows), abs=1e-12)


def test_exported_weights_can_start_a_run(tmp_path):
    result = bpviz.train("xor", hidden=3, epochs=20)
    result.export_weights(tmp_path / "w.json")
    again = bpviz.train("xor", weights=tmp_path / "w.json", epochs=0)
    assert again.as_dict()["layers"] == result.as_dict()["layers"]


def test_names_stay_text(tmp_path):
    save_work(tmp_path / "a.bpviz", Work(trained(Setup.build(Experiment(epochs=1), TABLE))))
    snapshot = read_work(tmp_path / "a.bpviz").snapshot
    export_script(tmp_path / "net.py", snapshot.network, snapshot.setup.dataset)
    script = runpy.run_path(str(tmp_path / "net.py"))
    assert (script["INPUTS"], script["CLASSES"]) == (list(NAMES), list(CLASSES))

    export_data(tmp_path / "data.csv", snapshot.setup.dataset.table)
    with (tmp_path / "data.csv").open(newline="") as stream:
        header, *rows = csv.reader(stream)
    assert header == ["<b>x</b>", "'=1+1", NAMES[2], "'-y"]
    assert [row[-1] for row in rows] == ["'+x", "-1", "'@a,'b'"]
    assert [list(map(float, row[:-1])) for row in rows] == TABLE.inputs.tolist()


def test_text_columns_are_given_as_they_were_written(tmp_path, monkeypatch, capsys):
    lines = [f"{['a = b', 'c', 'd'][n % 3]},{n % 5}.5,{'xy'[n % 2]},{n % 3}" for n in range(24)]
    (tmp_path / "t.csv").write_text("\n".join(["isle,mass,sex,kind", *lines]))
    bpviz.train(tmp_path / "t.csv", epochs=5).save(tmp_path / "a.bpviz")
    result = bpviz.load(tmp_path / "a.bpviz")
    result.export_script(path := tmp_path / "net.py")
    script = runpy.run_path(str(path))
    assert result.columns == script["INPUTS"] == ["isle", "mass", "sex"]
    rows, coded = [["c", 1.5, "y"], ["a = b", 2, "x"]], [[0, 1, 0, 1.5, 0, 1], [1, 0, 0, 2, 1, 0]]
    wanted = result.outputs(coded)
    for outputs in (result.outputs, script["outputs"]):
        assert outputs(rows) == pytest.approx(wanted) == outputs(coded)
        assert outputs(rows[0]) == pytest.approx(wanted[:1])
        with pytest.raises(ValueError, match=r"sex must be one of .*, not z"):
            outputs(["c", 1, "z"])
    with pytest.raises(bpviz.InputError, match="each of isle, mass, sex"):
        result.predict(["c", 1])
    monkeypatch.setattr("sys.argv", ["net.py", "c", "1.5", "y"])
    runpy.run_path(str(path), run_name="__main__")
    assert capsys.readouterr().out.strip() == result.predict(rows)[0]
