import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest

import bpviz

XOR = [[0, 0], [0, 1], [1, 0], [1, 1]]


def test_importing_is_light_and_training_needs_no_qt():
    code = "import sys, bpviz.ui.desktop; assert 'numpy' not in sys.modules"
    code += "; bpviz.train('xor').trace(); assert 'PySide6' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("labels", [[3, 7, 7, 3], ["no", "yes", "yes", "no"]])
def test_classes_come_back_as_they_were_given(labels):
    inputs = np.array(XOR, dtype=float)
    result = bpviz.train(inputs, labels, hidden=4, rate=0.5)
    assert result.predict(XOR).tolist() == labels and result.accuracy == {"train": 1.0}
    assert [each.shape for each in result.weights] == [(2, 4), (4, 1)]
    assert inputs.flags.writeable


def test_regression_answers_in_the_targets_units():
    x = np.linspace(0, 1, 20)
    result = bpviz.train(x, 500 + 100 * x, hidden=0)
    assert result.predict([0.25, 0.5])[:, 0] == pytest.approx([525, 550])


def test_rewinding_tracing_and_saving(tmp_path):
    result = bpviz.train("xor", epochs=9)
    assert result.at(4).as_dict()["layers"] == bpviz.train("xor", epochs=4).as_dict()["layers"]
    assert len(result.at(4).train_error) == 5 and result.validation_error is None
    assert result.at(0).trace()["input"] in XOR
    result.save(tmp_path / "a.bpviz")
    assert bpviz.load(tmp_path / "a.bpviz").as_dict() == result.as_dict()
    longer = bpviz.train(tmp_path / "a.bpviz", epochs=12)
    assert longer.as_dict() == bpviz.train("xor", epochs=12).as_dict()


def test_show_hands_the_window_a_file_and_tidies_up(monkeypatch):
    seen = []

    class Window:
        def __init__(self, command):
            seen.extend([Path(command[-1]), bpviz.load(command[-1]).epochs])

        def wait(self):
            pass

    result = bpviz.train("xor", epochs=3)
    monkeypatch.setattr(subprocess, "Popen", Window)
    result.show()
    for thread in [each for each in threading.enumerate() if each.name == "bpviz window"]:
        thread.join()
    assert seen[1] == 3 and not seen[0].parent.exists()


@pytest.mark.parametrize(
    "arguments",
    [
        (XOR,),
        (XOR, [0, 1]),
        (XOR, [1, 1, 1, 1]),
        (XOR, ["a", None, "b", "a"]),
        ([[0, 1], [2]], [0, 1]),
        ([[np.nan], [1]], [0, 1]),
        ([], []),
        ("xor", [0, 1]),
    ],
)
def test_bad_arrays_are_refused(arguments):
    with pytest.raises(bpviz.InputError):
        bpviz.train(*arguments)


def test_a_short_count_is_a_measurement_and_reading_can_be_overridden(tmp_path):
    rows = [f"{hours},{hours * 5 % 7},{int(hours > 6)}" for hours in range(1, 13)]
    for first, inputs in (("hours", ["hours", "sleep"]), ("Sample", ["sleep"])):
        (tmp_path / "t.csv").write_text("\n".join([f"{first},sleep,passed", *rows]))
        assert bpviz.train(tmp_path / "t.csv", epochs=1).input_names == inputs
    assert bpviz.train(tmp_path / "t.csv", reading={"inputs": "1"}).input_names == ["Sample"]


def test_whole_numbers_that_do_not_repeat_are_not_classes():
    result = bpviz.train([[n] for n in range(10)], [2 * n for n in range(10)])
    assert result.classes == [] and result.predict([[2.5]])[0, 0] == pytest.approx(5, abs=0.5)


def test_a_data_frames_columns_are_found_by_name():
    class Frame(dict):
        columns = property(list)

        def __getitem__(self, names):
            return np.column_stack([self.get(name) for name in names])

    result = bpviz.train("xor", epochs=3)
    frame = Frame({"note": [7], "x₂": [1], "x₁": [0]})
    assert result.outputs(frame) == result.outputs([0, 1])


def test_settings_and_reading_can_be_spelled_as_on_the_command_line(tmp_path):
    (path := tmp_path / "t.csv").write_text("kind;a;b\nx;1,250;3\ny;2,500;1\nx;1,125;2\ny;3,000;0")
    words = {"separator": "semicolon", "decimal": "comma", "header": "yes", "inputs": ["a"]}
    for choice in ({"target": 1, "reading": words}, {"reading": words | {"target": ["kind"]}}):
        result = bpviz.train(path, **choice, hidden="3,2", activation="ReLU", scale="none")
        assert (result.columns, result.classes) == (["a"], ["x", "y"])
        assert "1-3-2-1" in repr(result) and result.trace()["input"][0] < 4
    assert "2-3-1" in repr(bpviz.train("xor", hidden=np.int64(3), epochs=0))
    for reading in ({"sep": ";"}, {"decimal": "dot"}):
        with pytest.raises(bpviz.InputError, match=r"not (sep|dot)"):
            bpviz.train(path, reading=reading)
