"""`bpviz export`, judged by the files that it writes."""

import base64
import csv
import io
import json
import os
import re
import subprocess
import sys
import zlib
from xml.etree import ElementTree

import av
import numpy as np
import pytest
from PIL import Image, ImageColor

from bpviz.cli import main
from bpviz.files import films
from bpviz.ui.kit.theme import DARK, LIGHT

SVG = "{http://www.w3.org/2000/svg}"
LESSON = """
title = "Two <b>scenes</b>"
settings = { data = "xor", hidden = [3], epochs = 30, validation = 0, test = 0 }

[[scenes]]
caption = "Plain <i>words</i> & signs"
question = "Will it learn?"
answer = "Slowly."
notes = "Wait for hands."

[[scenes]]
caption = "The sums"
show = { view = "step" }
"""


@pytest.fixture
def export(qapp, tmp_path, capsys):
    def run(line, name):
        assert main(["export", *line.split(), "-o", str(tmp_path / name)]) == 0
        assert capsys.readouterr().err == ""
        assert not qapp.allWidgets()
        return tmp_path / name

    return run


def printed(capsys, line):
    assert main([*line.split(), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def count(image, colour):
    distance = np.abs(np.array(image.convert("RGB"), int) - ImageColor.getrgb(colour)).sum(axis=2)
    return int((distance < 40).sum())


def words(path):
    return [each.text for each in ElementTree.parse(path).iter(f"{SVG}text")]


def rows(path):
    with path.open(encoding="utf-8", newline="") as lines:
        return list(csv.DictReader(lines))


def test_a_picture_has_the_size_and_theme_asked_for_and_needs_no_display(tmp_path):
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    line = "-m bpviz export xor --view regions --dark --size 2401x1803 -o"
    done = subprocess.run(
        [sys.executable, *line.split(), tmp_path / "a.PNG"],
        env={name: value for name, value in os.environ.items() if name not in unset},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (0, "")
    with Image.open(tmp_path / "a.PNG") as image:
        assert image.size == (2401, 1803)
        assert (
            image.getpixel((1, 1)) == image.getpixel((2399, 1801)) == ImageColor.getrgb(DARK.card)
        )
        assert min(count(image, DARK.positive), count(image, DARK.negative)) > 3000


def test_svg_is_text_lines_and_markers_with_images_only_for_shading(export, capsys):
    line = "moons --epochs 40 --hidden 3 --patterns 100"
    end, path = printed(capsys, f"train {line}"), export(f"{line} --size 800x450", "a.svg")
    root = ElementTree.parse(path).getroot()
    assert (root.get("width"), root.get("height")) == ("800", "450")
    assert {"Network", "Decision regions", "epoch", f"{end['error']['train']:.3g}"} <= set(
        words(path)
    )
    assert not {"+ layer", "Log y", "Draw"} & set(words(path))
    # Six unit tiles, the regions and the colour bar; each pattern is an outline of its own.
    assert len(list(root.iter(f"{SVG}image"))) == 8
    filled = [
        shape
        for group in root.iter(f"{SVG}g")
        for shape in group.findall(f"{SVG}path")
        if group.get("fill") in (LIGHT.positive, LIGHT.negative)
    ]
    assert len(filled) >= len(end["split"]["train"])
    stroked = [each for each in root.iter(f"{SVG}g") if each.get("stroke", "none") != "none"]
    assert {line.get("vector-effect", "none") for each in stroked for line in each} == {"none"}
    assert "@font-face{font-family:'Bpviz Sans'" in path.read_text("utf-8")


@pytest.mark.parametrize(
    ("options", "there", "not_there", "images"),
    [
        ("--view errors", "epoch", "Network", 0),
        ("--view network --show edges=change", "edges show change", "Error", 8),
        ("--view surface:surface", "Error surface", "Error", 1),
        ("--view surface:surface --show relief", "error", "Error", 0),
        ("--view working", "Σ", "Network", 0),
        ("--race rate=0.1,2 --view errors", "α = 2", "Error surface", 0),
    ],
)
def test_one_panel_alone(export, options, there, not_there, images):
    path = export(f"xor --epochs 30 {options}", "a.svg")
    assert any(there in each for each in words(path))
    assert not_there not in words(path)
    assert path.read_text("utf-8").count("<image") == images


def test_cells_stay_crisp_in_a_viewer_that_smooths_images(export):
    path = export("moons --epochs 5 --view answers", "a.svg")
    (cells,) = re.findall(r"image/png;base64,([^\"]+)", path.read_text("utf-8"))
    with Image.open(io.BytesIO(base64.b64decode(cells))) as image:
        assert min(image.size) > 500 and len(image.getcolors()) <= 4


def test_a_name_in_a_table_stays_text(export, tmp_path):
    lines = ["<b>&x\x01,b,kind", *(f"{n % 7},{n % 3},{'ab'[n % 2]}" for n in range(30))]
    (tmp_path / "t.csv").write_text("\n".join(lines))
    path = export(f"{tmp_path / 't.csv'} --epochs 2 --view regions", "a.svg")
    assert any(each.startswith("<b>&x") for each in words(path))


def pdf_words(path):
    """Qt writes a glyph's number for each letter, and a table for each font to read them by."""
    content = path.read_bytes()
    objects = dict(re.findall(rb"(\d+) 0 obj\n(.*?)endobj", content, re.S))
    pages = []
    for number in re.findall(rb"/Contents (\d+) 0 R", content):
        stream = zlib.decompress(objects[number].partition(b"stream\n")[2])
        letters = []
        for font, shown in re.findall(rb"/F(\d+) [\d.]+ Tf(.*?)ET", stream, re.S):
            table = objects[re.search(rb"/ToUnicode (\d+)", objects[font])[1]]
            codes = {}
            for first, last, to in re.findall(rb"<(\w+)> <(\w+)> (\[.*?]|<\w+>)", table, re.S):
                listed = [int(each, 16) for each in re.findall(rb"<(\w+)>", to)]
                glyphs = range(int(first, 16), int(last, 16) + 1)
                codes |= zip(
                    glyphs, listed if to[:1] == b"[" else range(listed[0], 2**21), strict=False
                )
            letters += [chr(codes[int(each, 16)]) for each in re.findall(rb"<(\w+)> Tj", shown)]
        pages.append(re.sub(r"\s", "", "".join(letters)))
    return pages


def test_pdf_is_one_page_of_real_text(export):
    path = export("xor --epochs 30 --view errors --size 800x400", "a.pdf")
    (page,) = pdf_words(path)
    assert "training" in page
    assert b"/MediaBox [0 0 600.000000 300.000000]" in path.read_bytes()
    assert b"/Image\n" not in path.read_bytes()


def test_a_handout_has_a_page_for_each_scene_and_notes_only_on_request(export, tmp_path):
    (lesson := tmp_path / "mine.toml").write_text(LESSON)
    first, second, *working = pdf_words(export(str(lesson), "a.pdf"))
    for each in ("Two<b>scenes</b>", "Plain<i>words</i>&signs", "Willitlearn?", "Slowly.", "1of2"):
        assert each in first
    assert "Waitforhands" not in first
    assert "Thesums" in second and "(new)" in working[-1]  # the walk has reached its last phase
    assert "Waitforhands" in pdf_words(export(f"{lesson} --notes", "b.pdf"))[0]


def test_a_worked_example_is_set_and_then_worked_through_to_its_answer(export):
    task, *working = pdf_words(export("lesson:xor-by-hand:1", "a.pdf"))
    assert "toblame" in task and "0.421539" not in task
    assert all("1of4" in page and "Scene2" not in page for page in (task, *working))
    text = "".join(working)
    results = ("0.425557", "0.088848", "0.020558", "0.043743", "0.243743", "Theoutputwas0.421539")
    places = [text.index(each) for each in results]
    assert places == sorted(places)


def test_a_film_of_step_gives_each_phase_an_equal_time(export):
    with av.open(export("lesson:xor-by-hand --seconds 1 --size 480x270", "a.gif")) as film:
        bars = [np.array(each.to_image(), int)[20:32] for each in film.decode(video=0)]
    lit = [np.abs(bar - ImageColor.getrgb(LIGHT.accent)).sum(axis=2) < 40 for bar in bars]
    phases = [int(np.median(each.nonzero()[1])) // 80 for each in lit]
    assert phases == sorted(phases) and np.bincount(phases).tolist() == [5, 4, 4, 4, 4, 4]


@pytest.mark.parametrize("kind", ["gif", "mp4"])
def test_a_film_shows_the_curves_growing(export, kind):
    line = "xor --epochs 100 --race momentum=0,0.9 --view errors --seconds 1 --size 642x480"
    with av.open(export(line, f"a.{kind}")) as film:
        frames = [each.to_image() for each in film.decode(video=0)]
        assert film.duration == av.time_base
    assert [each.size for each in frames] == [(642, 480)] * 25
    reach = [
        np.flatnonzero(
            (
                np.abs(np.array(each, int)[60:330] - ImageColor.getrgb(LIGHT.accent)).sum(axis=2)
                < 150
            ).any(axis=0)
        ).max()
        for each in frames[::6]
    ]
    assert np.diff(reach).min() > 30
    assert min(frames[-1].getpixel((1, 1))) >= 253


def test_a_run_that_diverges_at_once_is_still_exported_and_says_so(qapp, tmp_path, capsys):
    line = f"export sine --rate 100 --view errors --size 64x48 --seconds 1 -o {tmp_path / 'a.gif'}"
    assert main(line.split()) == 0
    assert "Diverged" in capsys.readouterr().out and (tmp_path / "a.gif").exists()


def test_a_gif_keeps_flat_colours_exactly(tmp_path):
    frames = np.full((3, 20, 30, 3), 255, np.uint8)
    frames[1, :5], frames[2, 9:] = (28, 109, 209), (238, 125, 14)
    films.write_gif(tmp_path / "a.gif", frames, list(frames))
    with Image.open(tmp_path / "a.gif") as gif:
        assert (gif.info["loop"], gif.info["duration"]) == (0, 40)
        for index, frame in enumerate(frames):
            gif.seek(index)
            assert np.array_equal(gif.convert("RGB"), frame)


def test_curves_are_the_engines_numbers_and_saved_work_goes_on(export, capsys, tmp_path):
    whole = printed(capsys, "train sine --epochs 12")
    printed(capsys, f"train sine --epochs 5 --save {tmp_path / 'w.bpviz'}")
    table = rows(export(f"{tmp_path / 'w.bpviz'} --epochs 12", "a.csv"))
    assert [int(each["epoch"]) for each in table] == list(range(13))
    for column in ("train_error", "validation_error"):
        assert [float(each[column]) for each in table] == whole[column]
    assert {each["train_accuracy"] for each in table} == {""}


def test_a_race_has_rows_for_each_run(export, capsys):
    table = rows(export("xor --epochs 4 --race rate=0.1,2", "a.csv"))
    errors = [float(each["train_error"]) for each in table if each["run"] == "B: α = 2"]
    assert errors == printed(capsys, "train xor --epochs 4 --rate 2")["train_error"]
    assert {each["validation_error"] for each in table} == {""}


def test_a_studys_results_are_those_of_the_study_command(export, capsys):
    runs = printed(capsys, "study moons --epochs 3 --sweep hidden=0,2x2 --restarts 5")["runs"]
    table = rows(export("moons --epochs 3 --sweep hidden=0,2x2", "a.csv"))
    assert [(each["hidden"], each["seed"]) for each in table[4:6]] == [("none", "4"), ("2x2", "0")]
    assert [float(each["test_error"]) for each in table] == [each["error"]["test"] for each in runs]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("xor", "-o"),
        ("xor -o a.jpg", "must end in one of .png"),
        ("xor -o nowhere/a.png", "no folder"),
        ("xro -o a.png", "did you mean xor"),
        ("xor --view nothing -o a.png", "view must be one of all"),
        ("xor --view step:regions -o a.png", "view must be"),
        ("xor --view exhibit -o a.png", "needs an application"),
        ("xor --hidden none --view hidden-space -o a.png", "no hidden_space"),
        ("xor --size big -o a.png", "WIDTHxHEIGHT"),
        ("xor --size 0x0 -o a.png", "from 16 to 16,384"),
        ("xor --size 16000x16000 -o a.png", "150,000,000"),
        ("xor --size 9000x20 -o a.png", "20 times"),
        ("xor --size 641x480 -o a.mp4", "even"),
        ("xor --size 640x480 -o a.csv", "only for pictures"),
        ("xor --seconds nan -o a.gif", "from 1 to 600"),
        ("xor --seconds 2 -o a.png", "only for films"),
        ("xor --notes -o a.pdf", "handout"),
        ("xor --view study -o a.gif", "does not"),
        ("xor --race rate=1 -o a.png", "2 to 4"),
        ("xor --race rate=1,-1 -o a.png", "rate must"),
        ("xor --restarts 0 -o a.csv", "restarts must"),
        ("xor --folds 2 --view network -o a.png", "view must be study"),
        ("xor --show log_y=maybe -o a.png", "log"),
        ("xor --activation step -o a.png", "--epochs 0"),
        ("old.csv -o old.csv", "is the source"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_written(
    qapp, tmp_path, monkeypatch, capsys, line, message
):
    monkeypatch.chdir(tmp_path)
    (old := tmp_path / "old.csv").write_text("kept")
    assert main(["export", *line.split()]) == 2
    assert message in capsys.readouterr().err
    assert (list(tmp_path.iterdir()), old.read_text("utf-8")) == ([old], "kept")


def test_mp4_without_the_extra_says_how_to_get_it(monkeypatch, tmp_path, capsys):
    monkeypatch.setitem(sys.modules, "av", None)
    assert main(["export", "xor", "-o", str(tmp_path / "a.mp4")]) == 2
    assert "[video]" in capsys.readouterr().err


def test_a_film_that_is_interrupted_leaves_the_old_file(tmp_path):
    def frames():
        yield np.zeros((16, 16, 3), np.uint8)
        raise KeyboardInterrupt

    (path := tmp_path / "a.mp4").write_text("kept")
    with pytest.raises(KeyboardInterrupt):
        films.write_mp4(path, frames(), (16, 16))
    assert (list(tmp_path.iterdir()), path.read_text("utf-8")) == ([path], "kept")
