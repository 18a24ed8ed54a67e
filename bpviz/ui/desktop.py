"""What has to be checked or set on Linux alone.

Qt aborts when a system library or the display is missing, so this says which, first.
"""

import ctypes
import locale
import os
import sys
from contextlib import suppress

from bpviz.errors import InputError

# What Qt's wheels expect of the system, and the Debian and Ubuntu package that has each.
OFFSCREEN_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libxkbcommon.so.0": "libxkbcommon0",
}
X11_LIBRARIES = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
}
_M_ARENA_MAX = -8  # from malloc.h


def missing_packages(libraries: dict[str, str]) -> list[str]:
    missing = []
    for library, package in libraries.items() if sys.platform == "linux" else ():
        try:
            ctypes.CDLL(library)
        except OSError:
            missing.append(package)
    return missing


def install_advice(packages: list[str]) -> str:
    return (
        "Qt needs system libraries that are not installed. On Debian or Ubuntu, run:\n"
        f"  sudo apt-get install -y {' '.join(packages)}"
    )


def check_libraries(libraries: dict[str, str]) -> None:
    if packages := missing_packages(libraries):
        raise InputError(install_advice(packages))


def _x_server_answers() -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    # It stays open: a server that has lost its last client resets, and would refuse Qt.
    return not xcb.xcb_connection_has_error(connection)


def use_plain_letter_case() -> None:
    """PySide finds a property's setter with C's toupper, which in Turkish leaves i as it is."""
    if sys.platform == "linux":
        with suppress(locale.Error):
            locale.setlocale(locale.LC_CTYPE, "C.UTF-8")


def use_one_heap() -> None:
    """glibc gives each thread a heap, and each would keep the most that it had ever held."""
    if sys.platform == "linux":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def release_free_memory() -> None:
    """Of its own accord, glibc gives back only what lies at the very end of its heap."""
    if sys.platform == "linux":
        ctypes.CDLL(None).malloc_trim(0)


def check_desktop() -> None:
    if sys.platform != "linux":
        return
    platform = os.environ.get("QT_QPA_PLATFORM") or (
        "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
    )
    x11 = platform.startswith("xcb")
    check_libraries(OFFSCREEN_LIBRARIES | (X11_LIBRARIES if x11 else {}))
    if x11 and not (os.environ.get("DISPLAY") and _x_server_answers()):
        raise InputError(
            "the window needs a display, and there is none; `bpviz train` works without one"
        )
