"""What a classic application consists of. It trains as any other table does."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from bpviz.data.table import Table
from bpviz.training.snapshot import Snapshot

Metrics = Mapping[str, float]


class Variant(NamedTuple):
    """One of an application's networks, with its data."""

    title: str
    table: Callable[[], Table]  # cached, since it is asked for again and again
    settings: dict[str, Any]
    picture: tuple[int, int] | None = None  # rows and columns, if the first inputs are an image
    any_classes: bool = False  # it suits a user's table with the same inputs and other labels
    stand_in: str = ""  # in place of the application's own


class Record(NamedTuple):
    """A historical figure beside today's. Either may be empty."""

    what: str
    then: str
    now: str


class Application(NamedTuple):
    variants: Mapping[str, Variant]  # the first is the one that `app:ID` stands for
    metrics: Callable[[Snapshot], Metrics]  # may take seconds
    # Called at every frame, with whichever metrics the exhibit has measured by then.
    records: Callable[[Snapshot, Metrics], list[Record]]
    stand_in: str  # where the data is not the original
