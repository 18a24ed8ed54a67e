import pytest
from PySide6.QtWidgets import QApplication

from bpviz.lessons.working.stages import Phase
from bpviz.nn.network import Link, Unit
from bpviz.ui.kit.theme import LIGHT
from tests.helpers import state, trained


def on_screen(user):
    assert user.page.text.isVisible()
    return user.page.text.toPlainText().replace("−", "-")


def walk(user, key, *expected):
    for values in expected:
        user.press(key)
        assert all(value in on_screen(user) for value in values.split()), on_screen(user)


def test_xor_by_hand_unit_by_unit(open_window):
    user = open_window()
    user.choose("lesson: xor-by-hand")
    walk(
        user, ".",
        "0.425557", "0.562177", "-0.316459 0.421539", "-0.102790",
        "0.020558 0.005026", "-0.030837 -0.007590",
        "-0.043743 -0.057786", "0.005026", "-0.007590",
        "-0.243743 0.242214 -0.502790", "-0.294974", "0.242410",
    )  # fmt: skip
    user.press(".")
    assert (user.snapshot.position, user.page.walk.cursor.phase) == (1, Phase.INPUT)
    walk(user, ",", "0.242410", "-0.294974")
    assert user.snapshot.position == 0


def test_the_matrix_example_with_a_clicker(open_window):
    user = open_window("lesson:matrix-example")
    walk(
        user, "PgDown",
        "0.577072", "0.577072 δY 0.078814", "0.577072 δZ -0.008275 0.007078 0.036063",
        "-0.001489 0.006491 0.023644",
        "1.998511 1.001274 0.006491 0.998014 2.001699 2.008655 -0.002482 0.002123 -0.989181 "
        "-0.979174 1.021286 2.015266 -0.976356",
        "-0.976356", "-0.976356 0.596912",
    )  # fmt: skip
    user.choose("form: sums")
    walk(user, ".", "0.091862 0.072925")
    walk(
        user, "Right",
        "-0.007526 0.006665 0.033408", "0.019",
        "-0.959916 1.040989 2.029499 -0.954478",
    )  # fmt: skip


def test_a_clicker_runs_finishes_and_moves_on_through_a_whole_lesson(open_window):
    user = open_window("lesson:xor-by-hand")
    strip = user.window.course
    user.press(*["PgDown"] * 6)
    for index in (1, 2):
        assert (strip.index, user.snapshot.position) == (index, 0)
        user.tap("PgDown")
        user.until(lambda: user.snapshot.position)
        user.press("PgDown")
        assert user.snapshot.status == "finished" and user.snapshot.scores["train"].accuracy == 1
        user.press("PgDown")
    user.press(".")
    assert "cannot train" in on_screen(user)
    user.press("PgDown")
    assert user.page.walk.trace().inputs.tolist() == [0, 1]
    user.press(*["PgUp"] * 2)
    assert strip.index == 2


def test_walking_through_an_epoch_is_training_it(open_window):
    user = open_window("xor", batch=3, epochs=1)
    user.press("2", *["Right"] * 5)
    assert "waits for 2 more patterns" in on_screen(user)
    user.tap(*["Right"] * 11)
    user.rest()
    assert "take the mean" in on_screen(user) and "momentum" in on_screen(user)
    user.tap(*["Right"] * 8)
    user.rest()
    assert state(user.snapshot) == state(trained(user.run.setup))


def test_deltas_flow_back_along_the_lit_edge(open_window):
    user = open_window("lesson:xor-by-hand")
    user.press("Right", "Right", ".")
    diagram = user.page.diagram
    assert (diagram.picture.lit, diagram.picture.flow) == ([Link(2, 1, 1)], -1)
    first = user.pixels(diagram)
    user.frames(4)
    assert (user.pixels(diagram) != first).any() and user.count(diagram, LIGHT.accent) > 500
    assert user.page.activation.words == ("f(−0.3) = 0.426", "slope f′ = 0.2445")


def test_a_quiz_hides_each_result_until_it_is_asked_for(open_window):
    user = open_window("lesson:xor-by-hand")
    user.press("Right", "Right", "Q", ".", ".", ".")
    for hidden in ("0.020558", "0.005026"):
        assert hidden not in on_screen(user) and "?" in on_screen(user)
        assert user.page.diagram.picture.delta(user.page.diagram.picture.active[0]) is None
        walk(user, ".", hidden)


def test_a_derivation_keeps_each_formula_until_it_is_asked_for(open_window):
    user = open_window("lesson:derivation:2")
    picture = user.page.diagram.picture
    assert picture.delta(Unit(2, 1)) and picture.delta(Unit(1, 1)) is None
    for hidden in ("Σ", "(1 - z", "= x", "· ∂z", "2h"):
        assert hidden not in on_screen(user).replace("\n", " ") and "?" in on_screen(user)
        user.press("PgDown")
        assert hidden in on_screen(user).replace("\n", " ")


def test_hebbs_rule_has_no_delta(open_window):
    user = open_window("lesson:neuron:6")
    assert user.page.diagram.picture.delta(Unit(1, 1)) is None
    user.click(user.page.phases[Phase.ERROR])
    assert "only at the target" in on_screen(user) and "δ" not in on_screen(user)
    user.choose("form: matrices")
    assert "δ" not in on_screen(user)


def test_the_first_scene_presents_no_rate_and_crowded_changes_keep_their_labels(open_window):
    user = open_window("lesson:neuron", (1024, 576))
    user.press("F5")
    assert user.page.panels["network"].subtitle.words == "(0, 0) → 0"
    user.choose("lesson: xor-by-hand")
    user.press(*["PgDown"] * 4)
    assert "α = 1" in user.page.panels["network"].subtitle.words
    assert user.page.diagram.labels[Link(2, 1, 1)][1].startswith("Δ −0.04")


def test_any_weight_shows_its_chain_rule_beside_a_finite_difference(open_window):
    user = open_window("lesson:xor-by-hand")
    diagram = user.page.diagram
    user.click(diagram, diagram.labels[Link(1, 0, 2)][0].center())
    user.click(user.page.forms.buttons["chain"])
    assert on_screen(user).count("0.007590") == 2 and "0.030837" in on_screen(user)
    assert diagram.picture.lit == [Link(1, 0, 2), Link(2, 2, 1)]


def test_a_matrix_cell_lights_with_its_edge(open_window):
    user = open_window("lesson:matrix-example")
    before = user.pixels(user.page.text)
    user.hover(user.page.diagram, user.page.diagram.lines[Link(2, 1, 1)].center())
    assert 100 < (user.pixels(user.page.text) != before).any(axis=2).sum() < 5000


def test_notation_decimals_and_copying(open_window):
    user = open_window("lesson:xor-by-hand")
    user.press(*["Right"] * 4)
    user.click(user.page.notations.buttons["mitchell"])
    user.choose("decimals: 3")
    assert "η" in on_screen(user) and "-0.044" in on_screen(user)
    user.choose("copy markdown")
    copied = QApplication.clipboard().text()
    assert copied.startswith("## Epoch 1") and r"\eta" in copied and "-0.244" in copied


@pytest.mark.qt_log_ignore("propagateSizeHints")  # the offscreen platform, of any dialog
def test_homework_can_be_typed_in(open_window):
    user = open_window("lesson:matrix-example")
    user.press("O")
    dialog = user.window.homework
    assert not dialog.isModal()
    user.type(dialog.shape, "1-1")
    dialog.layers[0].item(0, 0).setText("−0,5")
    dialog.layers[0].item(1, 0).setText("x")
    user.click(dialog.apply)
    assert "row bias, column Y₁ needs a number" in dialog.message.words
    dialog.layers[0].item(1, 0).setText("0.3")
    user.click(dialog.apply)
    user.window.activateWindow()
    user.choose("form: sums")
    user.press("Right", "Right")
    # x = 0.6 gives a net input of 0, so y = 0.5 and δ = (0.9 − 0.5) · 0.25.
    assert user.page.walk.trace().layers[0].delta.tolist() == [0.1]
    assert "0.9 - 0.5" in on_screen(user)


def test_any_network_can_be_stepped_at_any_moment(open_window):
    user = open_window("blobs5", hidden=(200, 9, 3), adam=True, batch=7, epochs=3)
    user.press("Space", ",", "P", "2")
    for form in ("sums", "matrices", "chain"):
        for _ in Phase:
            user.tap("Right")
            user.choose(f"form: {form}")
            user.rest()
            assert on_screen(user) and user.page.diagram.lines
    assert user.snapshot.position == 2 * user.run.setup.epoch_length + 4
