"""From a SOURCE and some settings to a run that is ready to start."""

import os
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from glob import escape
from pathlib import Path
from typing import Any, NamedTuple

from bpviz.apps import catalogue
from bpviz.apps.catalogue import PREFIX
from bpviz.data.generators import DATA_SETS
from bpviz.data.table import Table
from bpviz.errors import InputError
from bpviz.files.saved import is_saved
from bpviz.files.tables import ReadOptions, read_table
from bpviz.files.weights import read_weights
from bpviz.lessons.lesson import Lesson, read_lesson, shipped_lesson
from bpviz.nn.network import Network
from bpviz.training import presets
from bpviz.training.experiment import Experiment
from bpviz.training.setup import Setup
from bpviz.training.snapshot import Snapshot


@dataclass(frozen=True)
class Request:
    source: str = presets.FIRST_LAUNCH
    settings: dict[str, Any] = field(default_factory=dict)
    weights: Path | None = None
    reading: ReadOptions = field(default_factory=ReadOptions)
    table: Table | None = None  # patterns already at hand, which `source` only names
    own_digits: Path | None = None  # a table for app:zip, in place of its own


class Source(NamedTuple):
    setup: Setup
    lesson: Lesson | None = None
    scene: int = 0  # of the lesson, from 0


def is_lesson(source: str) -> bool:
    return source.startswith("lesson:") or source.lower().endswith(".toml")


def is_table(path: Path) -> bool:
    """Any file is taken for one, unless it is saved work or a lesson."""
    return not is_saved(path) and path.suffix.lower() != ".toml"


def resolve(request: Request, saved: Snapshot | None = None) -> Source:
    """`saved` is the run in the source, if that is a saved file and has been read already."""
    start = read_weights(request.weights) if request.weights else None
    name, given = request.source, request.settings
    if request.own_digits:
        return _with_own_digits(request, request.own_digits, start)
    no_table = is_lesson(name) or is_saved(name) or name in DATA_SETS or name.startswith(PREFIX)
    if no_table and request.reading.target:
        raise InputError(f"target picks a column of a table, and {name} is not one")
    if no_table and replace(request.reading, target=None, task=None) != ReadOptions():
        raise InputError(
            f"inputs, header, separator, decimal and sheet are for tables, and {name} is not one"
        )
    if is_saved(name):
        source = _afresh(saved or _saved_run(Path(name)), start, given)
    else:
        source = _resolve(request, start, given)
    task = "classify" if source.setup.dataset.table.classes else "regress"
    if request.reading.task not in (None, task):
        raise InputError(f"task must be {task} for {name}; only a table's can be chosen")
    return source


def _resolve(request: Request, start: Network | None, given: dict[str, Any]) -> Source:
    if not is_lesson(request.source):
        setup = _built(*_defaults(request), start, given)
        return Source(setup, *_own_lesson(setup))
    lesson, scene = _lesson(request.source)
    return Source(_changed(lesson.scenes[scene].setup, start, given), lesson, scene)


def _with_own_digits(request: Request, path: Path, start: Network | None) -> Source:
    from bpviz.api.own_digits import own_digits

    if request.reading.task == "regress":
        raise InputError("task must be classify for a table of labelled pictures")
    defaults = own_digits(request.source, path, request.reading)
    return Source(_built(*defaults, start, request.settings))


def _own_lesson(setup: Setup) -> tuple[Lesson | None, int]:
    """An application's lesson, at the first scene about this variant, if there is one."""
    if names := catalogue.names_of(setup):
        lesson = shipped_lesson(PREFIX + names[0])
        for index, scene in enumerate(lesson.scenes):
            data = str(scene.text.settings.get("data"))
            if data.startswith(PREFIX) and catalogue.names_in(data) == names:
                return lesson, index
    return None, 0


def _saved_run(path: Path) -> Snapshot:
    from bpviz.files.saved.reading import read_work

    return read_work(path).snapshot


def _afresh(saved: Snapshot, start: Network | None, given: dict[str, Any]) -> Source:
    """A saved run's start, with the learning settings that it had come to."""
    own = saved.setup.changed(**saved.setup.experiment.differences(saved.experiment))
    return Source(_changed(own, start, given))


def _lesson(source: str) -> tuple[Lesson, int]:
    if not source.startswith("lesson:"):
        return read_lesson(Path(source)), 0
    name, _, number = source.removeprefix("lesson:").partition(":")
    lesson = shipped_lesson(PREFIX + name if name in catalogue.APPLICATIONS else name)
    if number and not (number.isdecimal() and 1 <= int(number) <= len(lesson.scenes)):
        raise InputError(
            f"the scene of {name} must be from 1 to {len(lesson.scenes)}, not {number}"
        )
    return lesson, int(number or 1) - 1


def _defaults(request: Request) -> tuple[Experiment, Table | None]:
    source, path = request.source, Path(request.source)
    if request.table is not None:
        return presets.for_table(source, request.table), request.table
    if source.startswith(PREFIX):
        return catalogue.defaults(source)
    if source in DATA_SETS:
        return presets.for_data_set(source), None
    if not path.suffix and not path.parent.name and not os.path.lexists(path):
        # File managers often hide a name's ending.
        files = sorted(map(str, Path().glob(f"{escape(source)}.*"))) if source else []
        near = files or get_close_matches(source.lower(), DATA_SETS, 1)
        advice = f"did you mean {near[0]}?" if near else "`bpviz list` shows what there is"
        raise InputError(f"{source} is neither a data set nor a file; {advice}")
    table = read_table(path, request.reading).table
    return presets.for_table(path.name, table), table


def _built(
    defaults: Experiment, table: Table | None, start: Network | None, given: dict[str, Any]
) -> Setup:
    experiment = defaults.changed(**_implied(defaults, start, given))
    return _checked(Setup.build(experiment, table), start, given)


def _changed(setup: Setup, start: Network | None, given: dict[str, Any]) -> Setup:
    return _checked(setup.changed(**_implied(setup.experiment, start, given)), start, given)


def _implied(defaults: Experiment, start: Network | None, given: dict[str, Any]) -> dict[str, Any]:
    return defaults.with_implied((start.shape_settings if start else {}) | given)


def _checked(setup: Setup, start: Network | None, given: dict[str, Any]) -> Setup:
    """Refuse a setting that would silently do nothing."""
    experiment = setup.experiment
    if "patience" in given and experiment.patience and not setup.validates:
        raise InputError(
            "patience needs validation patterns; set validation above 0, or patience 0"
        )
    for name in ("patterns", "noise"):
        if name in given and not setup.resizable:
            raise InputError(
                f"{name} is for generated data; {experiment.data} has its own patterns"
            )
    return setup if start is None else setup.starting_from(start)
