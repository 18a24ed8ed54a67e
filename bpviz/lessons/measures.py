"""The numbers that a scene's claims and captions can name, all read from its run."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from bpviz.arrays import Flags, Floats
from bpviz.lessons.design import Design
from bpviz.lessons.display import Display
from bpviz.nn.kernel import records
from bpviz.nn.network import Link
from bpviz.nn.predictor import Predictor, decide
from bpviz.numbers import brief, fixed, percent, significant
from bpviz.training.diagnosis import saturated_share
from bpviz.training.quadratic import critical_rates, elongation
from bpviz.training.snapshot import Snapshot
from bpviz.training.study import Outcome, goal_for
from bpviz.training.survey import bounded
from bpviz.training.trace import StepTrace, finite_difference

_NAME = re.compile(r"(?:(?P<lane>[abcd])\.)?(?P<measure>[a-z_]+)(?:\.(?P<detail>[\w.]+))?")
_PLACEHOLDER = re.compile(r"\{([\w.]+)(?::(%|\d))?\}")
_UNKNOWN = "…"


class Evidence(NamedTuple):
    lanes: Sequence[Snapshot]
    display: Display
    trace: StepTrace | None = None  # in Step, of the pattern on show
    link: Link | None = None  # the chosen weight
    outcomes: Sequence[Outcome[Any]] = ()  # in Study
    metrics: Mapping[str, float] = {}  # of an application


class _Subject(NamedTuple):
    evidence: Evidence
    run: Snapshot
    detail: str

    def column(self, index: int) -> Floats:
        return self.run.history.rows[: self.run.epoch + 1, index]

    @property
    def errors(self) -> Floats:
        return self.column(records.TRAIN_ERROR)

    @property
    def goal(self) -> float:
        first = self.evidence.lanes[0]
        return self.evidence.display.goal or goal_for(first.setup, first.experiment)

    @property
    def trace(self) -> StepTrace:
        if self.evidence.trace is None:
            raise LookupError
        return self.evidence.trace

    @property
    def link(self) -> Link:
        numbers = [int(each) for each in self.detail.split(".") if each.isdecimal()]
        link = Link(*numbers) if len(numbers) == 3 else self.evidence.link
        if link is None or not self.run.setup.wiring.holds(link):
            raise LookupError
        return link


class _Measure(NamedTuple):
    read: Callable[[_Subject], Any]
    spell: Callable[[float], str] = significant


def _count(value: float) -> str:
    return f"{value:,.0f}" if math.isfinite(value) else "never"


def _first(reached: Flags) -> float:
    return int(reached.argmax()) if reached.any() else math.inf


def _weight(of: _Subject) -> float:
    return (of.evidence.trace.after if of.evidence.trace else of.run.network)[of.link]


def _setting(of: _Subject) -> float | None:
    value = dict(of.run.experiment)[of.detail]
    value = sum(value) if of.detail == "hidden" else value
    return value if isinstance(value, int | float) else None


def _crossings(of: _Subject) -> int:
    """How often the answer, rounded if numeric, changes between the two extreme targets."""
    dataset = of.run.setup.dataset
    train = dataset.split.train
    wanted = dataset.table.targets[train, 0]
    ends = dataset.inputs[train[[wanted.argmin(), wanted.argmax()]]]
    outputs = bounded(Predictor(of.run.network).outputs(np.linspace(ends[0], ends[1], 200)))
    scaling = dataset.target_scaling
    said = (
        scaling.undo(outputs)[:, 0].round()
        if scaling
        else decide(outputs, of.run.setup.wiring.output)
    )
    return int(np.count_nonzero(np.diff(said)))


def _rate(of: _Subject, which: int) -> float:
    return (critical_rates(of.run.setup, of.run.experiment) or ())[which]


def _successes(of: _Subject) -> int:
    if not of.evidence.outcomes:
        raise LookupError
    return sum(map(Design("restarts", of.goal).succeeded, of.evidence.outcomes))


def _swept(of: _Subject, part: str) -> float:
    """The mean accuracy, or error if there are no classes, at the nth value of a sweep."""
    cell = (int(of.detail) - 1,) if of.detail.isdecimal() else ()
    scores = [each.scores[part] for each in of.evidence.outcomes if each.trial.cell == cell]
    if not scores:
        raise LookupError
    classes = of.run.setup.dataset.table.classes
    return float(np.mean([each.accuracy if classes else each.error for each in scores]))


MEASURES = {
    "epochs": _Measure(lambda of: of.run.epoch, _count),
    "weights": _Measure(lambda of: of.run.setup.wiring.weight_count, _count),
    "patterns": _Measure(lambda of: len(of.run.setup.parts[of.detail or "train"]), _count),
    "setting": _Measure(_setting, brief),
    "updates": _Measure(lambda of: of.run.now.progress.updates, _count),
    "error": _Measure(lambda of: of.run.scores[of.detail or "train"].error),
    "accuracy": _Measure(lambda of: of.run.scores[of.detail or "train"].accuracy, percent),
    "error_at": _Measure(lambda of: of.errors[int(of.detail) if of.detail.isdecimal() else 0]),
    "goal": _Measure(lambda of: of.goal, brief),
    "to_goal": _Measure(lambda of: _first(of.errors <= of.goal), _count),
    "all_right": _Measure(lambda of: _first(of.column(records.TRAIN_ACCURACY) == 1), _count),
    "rises": _Measure(lambda of: (of.errors[1:] > of.errors[:-1] * (1 + 1e-9)).sum(), _count),
    "best_epoch": _Measure(lambda of: of.run.best_epoch, _count),
    "best_error": _Measure(lambda of: of.run.now.progress.best_error),
    "rate": _Measure(lambda of: of.run.now.progress.rate, lambda value: brief(value, 3)),
    "top_rate": _Measure(lambda of: of.column(records.RATE).max(), lambda value: brief(value, 3)),
    "optimal_rate": _Measure(lambda of: _rate(of, 0), lambda value: brief(value, 3)),
    "diverging_rate": _Measure(lambda of: _rate(of, 1), lambda value: brief(value, 3)),
    "elongation": _Measure(
        lambda of: elongation(of.run.setup, of.run.experiment), lambda value: brief(value, 2)
    ),
    "saturated": _Measure(lambda of: saturated_share(of.run), percent),
    "crossings": _Measure(_crossings, _count),
    "weight": _Measure(_weight, lambda value: brief(value, 4)),
    "net": _Measure(lambda of: of.trace.layers[-1].net[0], lambda value: brief(value, 4)),
    "output": _Measure(lambda of: of.trace.layers[-1].out[0], lambda value: brief(value, 4)),
    "slope": _Measure(lambda of: of.trace.layers[-1].slope[0]),
    "gradient": _Measure(lambda of: -of.trace.correction[of.run.setup.wiring.index(of.link)]),
    "difference": _Measure(lambda of: finite_difference(of.trace, of.link).slope),
    "successes": _Measure(_successes, _count),
    "failures": _Measure(lambda of: len(of.evidence.outcomes) - _successes(of), _count),
    "trained": _Measure(lambda of: _swept(of, "train")),
    "held_out": _Measure(lambda of: _swept(of, "test")),
    "metric": _Measure(lambda of: of.evidence.metrics[of.detail]),
}


def is_measure(name: str) -> bool:
    found = _NAME.fullmatch(name)
    return bool(found and found["measure"] in MEASURES)


def measure(name: str, evidence: Evidence) -> float | None:
    """`b.error.test` is run B's error on its test part. None if this scene has no such number."""
    found = _NAME.fullmatch(name)
    assert found
    try:
        run = evidence.lanes["abcd".index(found["lane"] or "a")]
        if not run.scores:  # the engine is still loading
            return None
        value = MEASURES[found["measure"]].read(_Subject(evidence, run, found["detail"] or ""))
    except LookupError:
        return None
    return None if value is None else float(value)


def quotes_numbers(words: str) -> bool:
    return any(is_measure(found[1]) for found in _PLACEHOLDER.finditer(words))


def unknown_names(words: str) -> list[str]:
    return [found[0] for found in _PLACEHOLDER.finditer(words) if not is_measure(found[1])]


def filled_in(words: str, evidence: Evidence) -> str:
    """`{name}`, `{name:%}` or `{name:DECIMALS}` becomes its number. Other braces stay as typed."""

    def spell(placeholder: re.Match[str]) -> str:
        name, style = placeholder.groups()
        found = _NAME.fullmatch(name)
        if not (found and is_measure(name)):
            return placeholder[0]
        value = measure(name, evidence)
        if value is None:
            return _UNKNOWN
        if style and math.isfinite(value):
            return percent(value) if style == "%" else fixed(value, int(style))
        return MEASURES[found["measure"]].spell(value)

    return _PLACEHOLDER.sub(spell, words)
