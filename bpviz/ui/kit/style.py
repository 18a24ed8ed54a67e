"""Dresses Qt's own widgets in the theme, whatever the desktop looks like."""

from functools import cache

from PySide6.QtGui import QColor, QFontDatabase, QIcon, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from bpviz.resources import ASSETS
from bpviz.ui.kit.theme import BODY, LARGE, SANS, SERIF, SMALL, TITLE, Theme, look


@cache
def _prepare_application() -> None:
    for path in sorted((ASSETS / "fonts").glob("*.?tf")):
        QFontDatabase.addApplicationFont(str(path))
    QApplication.setStyle("Fusion")
    # Searching the desktop's icons holds up the first file dialog by a third of a second.
    QIcon.setThemeSearchPaths([str(ASSETS / "icons")])


def dress(window: QWidget, theme: Theme, scale: float, bare: bool = False) -> None:
    _prepare_application()
    rescaled = scale != look.scale
    look.theme, look.scale, look.bare = theme, scale, bare
    if (sheet := _sheet(theme)) != window.styleSheet():  # which restyles every widget
        QApplication.setPalette(_palette(theme))
        QApplication.setFont(look.font())
        window.setStyleSheet(sheet)
    if rescaled:
        look.rescaled.emit()
    look.changed.emit()


def _palette(theme: Theme) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.card), QColor(theme.page))
    for colour, roles in (
        (
            theme.ink,
            (role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.Highlight),
        ),
        (theme.card, (role.Base, role.ToolTipBase, role.HighlightedText)),
        (theme.muted, (role.PlaceholderText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(theme.faint))
    return palette


def _sheet(t: Theme) -> str:
    def px(*sizes: float) -> str:
        return " ".join(f"{look.px(size)}px" for size in sizes)

    arrow = (ASSETS / "icons" / "chevron.svg").as_posix()
    return f"""
    * {{ font-family: "{SANS}"; font-size: {px(BODY)}; }}
    #bar, #sidebar, #sidebar QScrollArea, #sheet, QDialog {{ background: {t.card}; border: none; }}
    #bar[edge="top"] {{ border-bottom: 1px solid {t.line}; }}
    #bar[edge="bottom"] {{ border-top: 1px solid {t.line}; }}
    #sidebar {{ border-right: 1px solid {t.line}; }}
    #card {{ background: {t.card}; border: 1px solid {t.line}; border-radius: {px(9)}; }}
    #brand {{ font-size: {px(LARGE)}; font-weight: 600; }}
    #title {{ font-size: {px(TITLE)}; font-weight: 600; }}
    #heading {{ qproperty-indent: 0; font-size: {px(SMALL)}; font-weight: 600;
        color: {t.muted}; padding-top: {px(5)}; }}
    #note {{ font-size: {px(SMALL)}; color: {t.muted}; }}
    #formula {{ font-family: "{SERIF}"; }}

    QPushButton {{ background: {t.card}; color: {t.ink}; border: 1px solid {t.line};
        border-radius: {px(6)}; padding: {px(5, 11)}; outline: none; }}
    QPushButton:hover, QPushButton:checked {{ background: {t.well}; }}
    QPushButton:disabled {{ color: {t.faint}; }}
    QPushButton::menu-indicator {{ image: url("{arrow}"); width: {px(10)}; height: {px(10)};
        subcontrol-position: right center; right: {px(8)}; }}
    #dropdown {{ padding: {px(4, 20, 4, 9)}; }}
    #small_dropdown {{ font-size: {px(SMALL)}; color: {t.muted}; padding: {px(3, 21, 3, 7)}; }}
    #phase {{ font-size: {px(TITLE)}; padding: {px(7, 2)}; }}
    #phase:checked {{ background: {t.accent}; color: {t.card}; border-color: {t.accent}; }}
    #primary {{ background: {t.ink}; color: {t.card}; border-color: {t.ink}; font-weight: 600; }}
    #primary:disabled {{ background: {t.faint}; border-color: {t.faint}; }}
    #good {{ color: {t.good}; border-color: {t.good}; padding: {px(4, 8)}; }}
    #good:disabled {{ color: {t.faint}; border-color: {t.line}; }}
    #chip {{ font-size: {px(SMALL)}; color: {t.muted}; padding: {px(3, 7)}; }}
    #good_chip, #bad_chip {{ font-size: {px(SMALL)}; color: {t.good}; padding: {px(2, 3)}; }}
    #bad_chip {{ color: {t.bad}; }}
    #chip:checked, #switch:checked {{ background: {t.ink}; color: {t.card};
        border-color: {t.ink}; }}
    #chip:disabled {{ color: {t.faint}; }}
    #round {{ background: {t.well}; border-color: {t.well}; border-radius: {px(6)}; padding: 0; }}
    #round:hover {{ background: {t.line}; }}
    #track {{ background: {t.well}; border-radius: {px(7)}; }}
    #segment, #small_segment {{ background: transparent; border-color: transparent;
        color: {t.muted}; padding: {px(4, 8)}; }}
    #small_segment {{ font-size: {px(SMALL)}; padding: {px(2, 6)}; }}
    #segment:checked, #small_segment:checked {{ background: {t.card}; color: {t.ink};
        border-color: {t.line}; }}
    #segment:disabled, #small_segment:disabled {{ color: {t.faint}; }}
    QPushButton:focus, #primary:focus, #good:focus, #chip:focus, #round:focus, #segment:focus,
    #small_segment:focus {{ border-color: {t.accent}; }}

    QLineEdit {{ background: transparent; border: 1px solid transparent; border-radius: {px(4)};
        font-weight: 600; padding: {px(0, 2)}; }}
    QLineEdit:hover, #boxed {{ border-color: {t.line}; }}
    QLineEdit:focus, #boxed:focus {{ border-color: {t.accent}; }}
    #prose, QPlainTextEdit, QListWidget {{ background: {t.card}; border: 1px solid {t.line};
        border-radius: {px(5)}; font-weight: 400; padding: {px(4)}; }}
    #prose:focus, QPlainTextEdit:focus, QListWidget:focus {{ border-color: {t.accent}; }}
    QListWidget::item {{ padding: {px(4)}; }}
    QListWidget::item:selected {{ background: {t.well}; color: {t.ink}; }}
    QCheckBox {{ spacing: {px(7)}; }}
    QCheckBox::indicator {{ width: {px(12)}; height: {px(12)}; border: 1px solid {t.muted};
        border-radius: {px(3)}; }}
    QCheckBox::indicator:checked {{ background: {t.ink}; border-color: {t.ink};
        image: url("{arrow.replace("chevron", "tick")}"); }}
    QCheckBox::indicator:disabled {{ border-color: {t.line}; }}

    QMenuBar {{ background: transparent; }}
    QMenuBar::item {{ padding: {px(6, 8)}; border-radius: {px(5)}; }}
    QMenuBar::item:selected, QMenu::item:selected {{ background: {t.well}; color: {t.ink}; }}
    QMenu {{ background: {t.card}; border: 1px solid {t.line}; padding: {px(4)}; }}
    QMenu::item {{ padding: {px(5, 18, 5, 10)}; border-radius: {px(4)}; }}
    QMenu::item:disabled {{ color: {t.faint}; }}
    QMenu::separator {{ height: 1px; background: {t.line}; margin: {px(4)}; }}
    QToolTip {{ background: {t.ink}; color: {t.card}; border: none; padding: {px(4)}; }}
    QScrollBar {{ background: transparent; width: {px(8)}; height: {px(8)}; }}
    QScrollBar::handle {{ background: {t.faint}; border-radius: {px(2)}; margin: {px(2)};
        min-height: {px(24)}; min-width: {px(3)}; }}
    QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
    QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
    QTextBrowser {{ background: {t.card}; border: none; }}
    QTableView QLineEdit {{ background: {t.card}; }}
    QTableView {{ border: none; gridline-color: {t.line}; }}
    QHeaderView::section, QTableCornerButton::section {{ background: {t.well}; color: {t.muted};
        border: none; padding: {px(3, 6)}; }}
    """
