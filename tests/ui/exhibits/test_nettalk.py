import json
import sys

import pytest

from bpviz.ui.exhibits.nettalk import voice
from bpviz.ui.kit.theme import look


@pytest.fixture
def no_voice(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))


@pytest.fixture
def spoken(tmp_path, no_voice):
    """Where a stand-in for espeak-ng notes its arguments and input. It has no sound device."""
    program, note = tmp_path / "espeak-ng", tmp_path / "note.json"
    program.write_text(
        f"#!{sys.executable}\nimport json, sys\n"
        f"json.dump([sys.argv[1:], sys.stdin.read()], open({str(note)!r}, 'w'))\n"
        "print('error: No such file or directory', file=sys.stderr)\n"
    )
    program.chmod(0o755)
    return note


def opened(open_window, **settings):
    user = open_window("app:nettalk", (1280, 720), **settings)
    return user, user.page.exhibit


def test_it_reads_what_is_typed_with_the_weights_on_show(open_window, no_voice):
    user, exhibit = opened(open_window, epochs=2)
    assert "Install espeak-ng" in exhibit.speak.text()
    user.click(exhibit.speak)
    assert "apt install espeak-ng" in user.status

    user.type(exhibit.field, "<b>Sit</b> 42")
    assert exhibit.passage.words == ("b", "sit", "b") and not exhibit.field.hasFocus()
    user.type(exhibit.field, "sit, think")
    babble = exhibit.transcript.spelling
    assert user.count(exhibit.transcript, look.theme.bad) > 100
    user.press("Space")
    assert exhibit.transcript.spelling.startswith("sít,") and exhibit.metrics["letters_test"] > 0.6

    user.click(exhibit.transcript, exhibit.transcript.cells[1].center())
    assert exhibit.reader.letter == 3 and exhibit.hold.isChecked()
    before = user.pixels(exhibit.tape)
    user.click(exhibit.back)
    assert exhibit.reader.letter == 2 and (user.pixels(exhibit.tape) != before).any()
    assert user.count(exhibit.reader, look.theme.good) > 50  # the t is right

    user.show(part="stages")
    lines = exhibit.stages.lines
    assert lines[0].spelling == babble != lines[1].spelling and not lines[10].spelling
    user.click(exhibit.stages.seekers[0])
    user.rest()
    assert exhibit.transcript.spelling == babble and exhibit.metrics["letters_test"] < 0.2
    user.press("N")
    assert lines[0].spelling == exhibit.transcript.spelling != babble and not lines[1].spelling


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a script")
def test_the_voice_gets_fixed_arguments_and_the_networks_sounds(open_window, spoken):
    user, exhibit = opened(open_window, hidden=(3,))
    user.type(exhibit.field, "--version; $(hello)")
    user.until(lambda: "could not play" in user.status)
    arguments, said = json.loads(spoken.read_text("utf-8"))
    assert arguments == list(voice.ARGUMENTS) and exhibit.speak.text() == "Speak"
    assert said == exhibit.reader.reading.phonemes() + "\n" and "version" not in said


def test_it_survives_no_text_long_text_and_other_networks(open_window, no_voice):
    user, exhibit = opened(open_window, epochs=1, hidden=(), scale="standard", test=0)
    for text, letters in (("", 0), ("ж 7", 0), ("w" * 300, 200), ("a " * 100, 100)):
        user.type(exhibit.field, text)
        user.click(exhibit.on)
        assert len(exhibit.passage) == letters
    user.run.change("loss", loss="squared")
    user.run.change("settings", hidden=(2, 2), activation="linear", output="linear", rate=1e3)
    user.finish()
    assert user.snapshot.status == "diverged" and "letters_test" not in exhibit.metrics
    assert exhibit.reader.reading.hidden.shape == (100, 2)
