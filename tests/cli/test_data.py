import json

import pytest

from bpviz.cli import main

TEXT = "id;=1+1;site;y\n7;1,5;a;no\n8;?;b;no\n9;2,5;b;yes\n"


@pytest.fixture
def table(tmp_path):
    (tmp_path / "t.csv").write_text(TEXT)
    return str(tmp_path / "t.csv")


def test_data_tells_how_a_table_is_read(table, capsys):
    assert main(["data", table, "--json"]) == 0
    told = json.loads(capsys.readouterr().out)
    assert told.pop("notes")
    assert told == {
        "rows": 2,
        "inputs": ["=1+1", "site"],
        "targets": ["y"],
        "task": "classify",
        "classes": ["no", "yes"],
        "ignored": ["id"],
        "dropped_rows": 1,
        "dropped_lines": [3],
        "first_row": [1.5, "a"],
    }
    assert main(["data", table, "--target", "2", "--decimal", "comma"]) == 0
    assert "regression on =1+1" in capsys.readouterr().out


def test_train_reports_omissions_outside_its_json(table, capsys):
    assert main(["train", table, "--json"]) == 0
    out, err = capsys.readouterr()
    assert json.loads(out)["accuracy"]["train"] == 1
    assert "id (an id)" in err and "line 3" in err


def test_train_names_a_target_that_it_has_guessed(table, capsys):
    for line, named in (([table], True), ([table, "--target", "y"], False), (["xor"], False)):
        assert main(["train", *line, "--epochs", "1"]) == 0
        assert ("taken to be y" in capsys.readouterr().out) == named


@pytest.mark.parametrize(
    ("line", "message"),
    [("train t", "mean t.csv?"), ("trian t.csv", "mean train?"), ("data iris", "iris is not one")],
)
def test_a_slip_is_put_right(bpviz, table, line, message):
    assert message in bpviz(line, 2)


def test_table_options_reach_every_command_and_only_tables(table, capsys):
    assert main(["train", table, "--decimal", "point"]) == 2
    assert "line 2" in capsys.readouterr().err
    assert main(["train", "iris", "--header", "no"]) == 2
    assert main(["train", "iris", "--patterns", "50"]) == 2


@pytest.mark.parametrize(("name", "rows"), [("iris", 150), ("wine", 178), ("penguins", 342)])
def test_the_real_data_sets_train(name, rows, capsys):
    assert main(["train", name, "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert sum(map(len, result["split"].values())) == rows
    assert result["accuracy"]["test"] >= 0.9
