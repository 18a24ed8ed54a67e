import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QLineEdit

from bpviz.apps.encoder.pictures import picture_of, shipped
from bpviz.ui.kit.theme import look


def decibels(user, plate=1):
    return float(user.page.exhibit.comparison.plates[plate].figure.split()[0])


def test_the_code_emerges_and_the_other_parts_offer_their_own_network(open_window):
    user = open_window("lesson:encoder")
    exhibit = user.page.exhibit
    assert user.count(exhibit.codes, look.theme.bad) > 50
    user.finish()
    assert exhibit.metrics == {"codes": 8}
    assert user.count(exhibit.codes, look.theme.bad) == 0
    assert "photographs" not in user.page.records.stand_in
    user.show(part="blocks")
    user.click(exhibit.switch)
    user.rest()
    assert "photographs" in user.page.records.stand_in
    np.testing.assert_array_equal(
        exhibit.written.images.reshape(16, 64), user.snapshot.network.matrix(2)[1:]
    )


def test_the_picture_sharpens_and_the_slider_cuts_its_code_before_or_after_training(open_window):
    user = open_window("app:encoder", epochs=8)
    view, controls = user.page.exhibit.comparison, user.page.exhibit.controls

    def gap():
        pixels, (original, copy, _) = (
            user.pixels(view),
            (each.toRect() for each, _ in view.places()),
        )
        first, second = (
            pixels[at.top() : at.bottom(), at.left() : at.right()] for at in (original, copy)
        )
        return np.abs(first - second).mean()

    assert gap() > 50
    user.finish()
    assert gap() < 8
    assert decibels(user) == round(user.page.exhibit.metrics["psnr"], 1)
    run, fine = user.snapshot, decibels(user)
    user.type(controls.slider.field, "2")
    user.rest()
    cut = decibels(user)
    assert (user.snapshot, view.plates[1].note) == (run, "0.50 bits a pixel")
    user.click(controls.train)
    user.rest()
    assert user.snapshot.setup.wiring.code_bits == 2
    assert cut < decibels(user) < fine
    user.show(part="rivals")
    assert decibels(user, 2) < decibels(user) < decibels(user, 3)
    user.press("Ctrl+Z")
    assert (controls.bits, decibels(user)) == (8, fine)
    user.run.restart()
    user.rest()
    user.click(controls.slider.slider, QPointF(1, 5))
    user.rest()
    assert user.snapshot.setup.wiring.code_bits == 1
    user.type(controls.slider.field, "12")
    assert "from 1 to 8" in user.status


@pytest.mark.qt_log_ignore("propagateSizeHints")  # the offscreen platform, of Qt's file dialog
def test_the_users_picture_is_coded_trained_on_and_joins_the_table(open_window, tmp_path):
    user = open_window("app:encoder", epochs=2)
    exhibit, controls = user.page.exhibit, user.page.exhibit.controls
    own = shipped("coffee").greys[:96, :96]
    Image.fromarray(own).save(tmp_path / "own.png")
    (tmp_path / "bad.png").write_text("words")
    for name, news in (("bad.png", "cannot be read"), ("own.png", "96×96")):
        controls.chooser.menu().actions()[-1].trigger()
        controls.dialog.findChild(QLineEdit, "fileNameEdit").setText(str(tmp_path / name))
        controls.dialog.accept()
        user.rest()
        assert news in user.status
    assert exhibit.comparison.plates[0].image.width() == 96
    user.click(controls.train)
    user.rest()
    np.testing.assert_array_equal(picture_of(user.snapshot.setup.dataset.table).greys, own)
    user.show(part="similar")
    table = exhibit.crossing.table.psnr
    assert table.shape == (6, 6)
    assert table[5, 5] == exhibit.metrics["psnr"]
    assert table[5, 3] == exhibit.metrics["psnr_brick"]


def test_leaving_the_table_stops_its_training(open_window):
    user = open_window("lesson:encoder:5", epochs=1_000_000)
    crossing = user.page.exhibit.crossing
    user.click(crossing.button)
    assert crossing.busy
    user.window.viewing.show(view="train")
    assert not crossing.busy


def test_every_part_survives_other_settings(open_window):
    user = open_window("app:encoder:cat", epochs=1)
    user.window.viewing.show(view="exhibit")
    for settings in (
        {"hidden": (), "scale": "pca", "test": 0.3},
        {"hidden": (70, 1), "activation": "linear", "code_bits": 0, "rate": 50},
    ):
        user.run.change("shape", **settings)
        user.finish()
        for part in ("blocks", "picture", "rivals"):
            user.show(part=part)
        assert np.isfinite(list(user.page.exhibit.metrics.values())).all()
    assert user.snapshot.status == "diverged"
