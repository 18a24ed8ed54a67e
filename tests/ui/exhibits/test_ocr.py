import numpy as np
import pytest
from PySide6.QtCore import QPointF

from bpviz.nn.network import Link, Unit
from bpviz.ui.exhibits.exhibit import Exhibit
from bpviz.ui.kit.theme import look

STROKES = {
    "A": [[(1, 9), (4, 1), (7, 9)], [(2, 6), (6, 6)]],
    "E": [[(6, 1), (2, 1), (2, 7), (6, 7)], [(2, 4), (5, 4)]],
    "N": [[(1, 6), (1, 2), (4, 6), (4, 2)]],
    "Z": [[(1, 1), (7, 1), (1, 9), (7, 9)]],
}


def test_drawn_letters_are_recognised_until_noise_buries_them(open_window):
    user = open_window("app:ocr", epochs=20)
    exhibit = user.page.exhibit
    pad, reading = exhibit.pad, exhibit.reading
    user.finish()
    for letter, strokes in STROKES.items():
        user.click(exhibit.clear)
        corner, cell = pad.area.topLeft(), pad.area.width() / 8
        for stroke in strokes:
            user.drag(pad, *(corner + QPointF(*point) * cell for point in stroke))
        assert reading.letter == letter
        assert reading.outputs.max() > 0.6
    assert user.count(pad, look.theme.ink) > 5000
    clean = reading.cells
    user.type(exhibit.slider.field, "50")
    assert np.mean(reading.cells != clean) == pytest.approx(0.5, abs=0.15)
    user.type(exhibit.slider.field, "lots")
    assert (exhibit.noise, "from 0 to 50" in user.status) == (0.5, True)


def test_noise_adds_mistakes_to_the_font_left_out(open_window):
    user = open_window("lesson:ocr:2", epochs=10)
    exhibit = user.page.exhibit
    user.finish()
    usual, red = len(exhibit.gallery.mistakes), user.count(exhibit.gallery, look.theme.bad)
    user.click(exhibit.slider.slider, QPointF(1, 5))
    wrong = len(exhibit.gallery.mistakes)
    assert wrong == round(104 * (1 - user.snapshot.scores["test"].accuracy)) < usual
    assert user.count(exhibit.gallery, look.theme.bad) < red
    assert exhibit.plot.shares[0] == pytest.approx(1 - wrong / 104)


def test_hidden_units_are_pictures_of_their_weights_here_and_in_the_network(open_window):
    user = open_window("lesson:ocr:3", hidden=[3])
    user.run.set_weight(Link(1, 8, 2), "-50")  # the top right cell
    user.rest()
    assert user.page.exhibit.images.images[1, 0, 7] == -50
    view = user.page.network.view
    tile = view.places.tiles[Unit(1, 2)]
    corners = (tile.topRight() + QPointF(-2, 2), tile.bottomLeft() + QPointF(3, -3))
    (red, _, blue), (other_red, _, other_blue) = (user.colour_at(view, at) for at in corners)
    assert red - blue > 150 > 10 > abs(other_red - other_blue)
    before = user.count(view, look.theme.negative)
    user.hover(view, tile.center())
    assert user.count(view, look.theme.negative) > before + 50


def test_every_part_survives_other_settings(open_window):
    user = open_window("app:ocr", epochs=1)
    for settings in (
        {"hidden": (), "scale": "pca", "test": 0, "validation": 0},
        {
            "hidden": (5, 4),
            "activation": "linear",
            "loss": "squared",
            "output": "linear",
            "rate": 9,
        },
    ):
        user.run.change("shape", **settings)
        user.run.finish()
        for part, card in user.page.exhibit.cards.items():
            user.show(part=part)
            assert card.isVisible()
            assert "nan" not in card.subtitle.words
    assert user.snapshot.status == "diverged"


def test_a_half_typed_field_survives_another_application_taking_over(open_window):
    user = open_window("app:ocr")
    field = user.page.exhibit.slider.field
    field.begin_typing()
    user.tap("5")
    user.window.course.open_lesson("app:encoder")
    user.rest()
    assert user.window.findChildren(Exhibit) == [user.page.exhibit]
    assert user.snapshot.experiment.data.startswith("app:encoder")
