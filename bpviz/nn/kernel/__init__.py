"""The compiled kernel. Importing this package is cheap; `load` brings in numba.

backprop   the equations of the book, each written once
functions  the activations and their slopes
products   the inner products, the only code that knows about loop order
epochs     pattern order, epoch errors, the adaptive rate and the stop rules
lanes      the four-number vector type that all of them compute with
records    the blocks of settings and addresses through which Python drives them
"""

import threading
from collections.abc import Callable
from typing import Any

from numpy.typing import NDArray

Kernel = Callable[[int, NDArray[Any], NDArray[Any]], None]

_loading = threading.Lock()
_kernel: Kernel | None = None


class LoadCancelled(BaseException):
    """Not an Exception, because numba would catch one and carry on compiling."""


def load(cancelled: Callable[[], bool] = lambda: False) -> Kernel:
    """The kernel, read from numba's cache or, the first time, compiled."""
    global _kernel
    with _loading:
        if _kernel is None:
            from bpviz.nn.kernel import entry

            _kernel = entry.build(cancelled)
        return _kernel
