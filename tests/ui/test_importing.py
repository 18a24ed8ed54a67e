import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

TEXT = "<b>x</b>\t=1+1\tkind\n1.5\t2.25\ta\n2.5\t?\tb\n3.5\t4.75\tb\n4.5\t1.5\ta\n"


def previewed(user):
    dialog = user.window.importer.dialog
    user.until(lambda: dialog.preview and dialog.preview.options is dialog.options)
    return dialog


def test_paste_choose_a_target_and_train(open_window):
    user = open_window()
    QApplication.clipboard().setText(TEXT)
    user.tap("Ctrl+V")
    dialog = previewed(user)
    assert not dialog.isModal() and "line 3" in dialog.notes.toPlainText()
    assert dialog.table.model().headerData(0, Qt.Orientation.Horizontal) == "<b>x</b>\ninput"
    dialog.table.selectColumn(1)
    user.click(dialog.uses["target"])
    user.click(previewed(user).apply)
    user.rest()
    table = user.snapshot.setup.dataset.table
    assert table.input_names == ("<b>x</b>", "kind = a", "kind = b")
    assert table.target_names == ("=1+1",)
    user.run.finish()
    user.rest()
    assert user.snapshot.scores["train"].error < 0.05


def test_a_dropped_file_in_doubt_is_settled_in_the_preview(open_window, tmp_path):
    user, path = open_window(), tmp_path / "t.csv"
    path.write_text("a;y\n1,234;0\n5,678;1\n")
    content = QMimeData()
    content.setUrls([QUrl.fromLocalFile(path)])
    held = (Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(QPointF(400, 300), Qt.DropAction.CopyAction, content, *held)
        QApplication.sendEvent(user.window, event)
    dialog = previewed(user)
    assert "line 2" in dialog.notes.toPlainText() and not dialog.apply.isEnabled()
    dialog.pickers["decimal"].menu().actions()[-1].trigger()
    assert previewed(user).preview.reading.first_row == (1.234,)
    dialog.reject()
    user.rest()
    assert user.run.experiment.data == "moons"


def test_a_refused_table_is_shown_as_written_with_the_line_at_fault(open_window):
    user = open_window()
    QApplication.clipboard().setText("a,b,y\r\n" + "1,2,3\r\n" * 70 + "4,5\r\n6,7,8")
    user.tap("Ctrl+V")
    dialog = previewed(user)
    model = dialog.table.model()
    first, last = model.index(0, 0), model.index(model.rowCount() - 1, 0)
    assert (first.data(), last.data()) == ("a,b,y", "4,5")
    assert model.headerData(last.row(), Qt.Orientation.Vertical) == "72"
    assert first.data(Qt.ItemDataRole.ForegroundRole) != last.data(Qt.ItemDataRole.ForegroundRole)
    dialog.table.selectColumn(0)
    assert not dialog.apply.isEnabled() and not dialog.uses["target"].isEnabled()


@pytest.mark.qt_log_ignore("propagateSizeHints")  # the offscreen platform, of Qt's file dialog
def test_the_last_file_chosen_is_the_one_shown(open_window, tmp_path):
    user, path = open_window(), tmp_path / "t.tsv"
    path.write_text(TEXT)
    user.choose("open data")
    importer = user.window.importer
    assert importer.chooser.isVisible() and not importer.chooser.isModal()
    importer.open_path(tmp_path / "missing.csv")
    user.frames(1)
    importer.chooser.selectFile(str(path))
    importer.chooser.accept()
    assert len(previewed(user).preview.reading.table) == 3


def test_pasting_something_else_says_so(open_window):
    user = open_window("penguins")
    QApplication.clipboard().setText("hello")
    user.press("Ctrl+V")
    assert "no table" in user.status and user.window.importer.dialog is None
