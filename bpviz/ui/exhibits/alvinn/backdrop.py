"""The slow part of a picture, kept between frames."""

from weakref import proxy

from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QWidget

from bpviz.ui.kit.theme import look


class Backdrop:
    def __init__(self, widget: QWidget) -> None:
        self.pixmap = QPixmap()
        self._widget = proxy(widget)  # which owns this; a cycle would keep its run in memory
        self._made_for: tuple[object, ...] = ()

    def renew(self, *subject: object) -> bool:
        """Start on a blank one if the subject, size or look has changed, and say so."""
        size, ratio = self._widget.size(), self._widget.devicePixelRatioF()
        wanted = (*subject, size, ratio, look.theme, look.scale)
        if wanted == self._made_for:
            return False
        self.pixmap, self._made_for = QPixmap(size * ratio), wanted
        self.pixmap.setDevicePixelRatio(ratio)
        self.pixmap.fill(look.theme.card)
        return True
