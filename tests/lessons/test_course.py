"""The shipped lessons: their form, and that every claim is borne out by its run."""

import pytest

from bpviz.lessons.claims import Claim
from bpviz.lessons.lesson import course_order, lesson_ids, lesson_summary, shipped_lesson
from bpviz.lessons.measures import filled_in
from bpviz.lessons.rehearsal import rehearse

COURSE = """neuron perceptron layers xor-by-hand matrix-example derivation hidden-space
learning-rate momentum adaptive-rate batch initial-weights local-minima scaling early-stopping
hidden-units examples-and-coding function-approximation
app:sonar app:encoder app:ocr app:zip app:nettalk app:alvinn app:backgammon"""


def test_the_course_is_in_order():
    assert course_order() == COURSE.split()


@pytest.mark.parametrize("name", course_order())
def test_a_lesson_is_complete(name):
    lesson = shipped_lesson(name)
    assert 3 <= len(lesson.scenes) <= 6
    assert lesson_summary(name) == lesson.summary != ""
    for scene in lesson.scenes:
        scene.check()
        assert scene.notes
        assert scene.claims
        assert scene.text.answer
        assert not scene.text.varies or "vary" in scene.notes


@pytest.mark.parametrize("name", lesson_ids())
def test_every_claim_holds_and_every_number_is_known(name):
    for scene in shipped_lesson(name).scenes:
        evidence = rehearse(scene)
        assert [claim for claim in scene.claims if not claim.holds(evidence)] == []
        assert not set("".join(scene.words(evidence))) & set("{}…")
        seconds = max(lane.epoch for lane in evidence.lanes) / scene.pace
        assert scene.display.view == "step" or seconds == 0 or 10 <= seconds <= 20


def test_a_false_claim_fails_and_an_unknown_number_decides_nothing():
    evidence = rehearse(shipped_lesson("xor-by-hand").scenes[1])

    def holds(**claim):
        return Claim.checked(claim).holds(evidence)

    assert holds(of="all_right", equals=1193)
    assert holds(of="all_right", equals=1194) is False
    assert holds(of="all_right", above=1000, below=1193) is False
    assert holds(of="all_right", below="epochs", times=0.4)
    assert holds(of="all_right", below="epochs", times=0.39) is False
    assert holds(of="error.test", below=1) is None
    assert holds(of="error", below="b.error") is None
    words = filled_in("{all_right} {accuracy:%} {rate:2} {x} {error.test} {__class__}", evidence)
    assert words == "1,193 100% 1.00 {x} … {__class__}"
