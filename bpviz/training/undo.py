"""Undo and Redo. A step is a whole snapshot, so the run comes back with the setting."""

from typing import Any, NamedTuple

import numpy as np

from bpviz import limits
from bpviz.training.snapshot import Snapshot

_MOST_STEPS = 200
_MOST_BYTES = limits.HISTORY_BYTES // 2


class Step(NamedTuple):
    label: str
    snapshot: Snapshot
    pace: float
    rivals: tuple[dict[str, Any], ...]


class UndoStack:
    def __init__(self) -> None:
        self._back: list[Step] = []
        self._ahead: list[Step] = []

    @property
    def labels(self) -> tuple[str | None, str | None]:
        """What Undo and Redo would change."""
        back, ahead = (steps[-1].label if steps else None for steps in (self._back, self._ahead))
        return back, ahead

    def push(self, step: Step) -> None:
        self._back = [*self._back, step][-_MOST_STEPS:]
        self._ahead.clear()
        del self._back[: -self._affordable()]

    def _affordable(self) -> int:
        """How many of the newest steps fit in memory, counting what they share only once."""
        seen: set[int] = set()
        size = 0
        for count, step in enumerate(reversed(self._back)):
            setup, history = step.snapshot.setup, step.snapshot.history
            for checkpoint in (step.snapshot.now, *reversed(history.checkpoints)):
                if id(checkpoint) in seen:
                    break
                seen.add(id(checkpoint))
                size += checkpoint.size_in_bytes
            for array in (history.store.array, *setup.arrays):
                owner = array.base if isinstance(array.base, np.ndarray) else array
                size += 0 if id(owner) in seen else owner.nbytes
                seen.add(id(owner))
            if size > _MOST_BYTES:
                return max(1, count)
        return len(self._back)

    def swap(self, forward: bool, present: Step) -> Step | None:
        """Take a step back or forward, leaving the present state in its place."""
        source, target = (self._ahead, self._back) if forward else (self._back, self._ahead)
        if not source:
            return None
        step = source.pop()
        target.append(present._replace(label=step.label))
        return step
