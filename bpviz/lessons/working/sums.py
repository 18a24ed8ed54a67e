"""The working for any stretch of an update."""

from collections.abc import Sequence
from itertools import groupby

from bpviz.lessons.notation import Notation, Symbol
from bpviz.lessons.working.formula import Block, Line, Number
from bpviz.lessons.working.stages import Phase, Stage
from bpviz.lessons.working.units import UnitSums
from bpviz.lessons.working.weights import WeightSums
from bpviz.numbers import brief
from bpviz.training.trace import StepTrace

LINES_ON_SCREEN = 12


def working(
    trace: StepTrace, notation: Notation, shown: Sequence[Stage], most: int = LINES_ON_SCREEN
) -> list[Block]:
    """`most` is the number of lines in a block before the rest are left out."""
    blocks: list[Block] = []
    for (phase, layer), group in groupby(shown, lambda stage: (stage.phase, stage.layer)):
        for block in _blocks(trace, notation, phase, layer, [stage.unit for stage in group], most):
            if block.lines or block not in blocks:
                blocks.append(block)
    return blocks


def _blocks(
    trace: StepTrace, notation: Notation, phase: Phase, layer: int, units: list[int], most: int
) -> list[Block]:
    if phase is Phase.INPUT:
        return _pattern(trace, notation, most)
    if layer == 0:
        return [Block("There is no hidden layer, so there is nothing to pass back.")]
    if phase in (Phase.CHANGES, Phase.UPDATE):
        weights = WeightSums(trace, notation, layer, units, most)
        return weights.changes() if phase is Phase.CHANGES else [weights.update()]
    sums = UnitSums(trace, notation, layer, units, most)
    if phase is Phase.FORWARD:
        return [sums.net(), sums.output()]
    if phase is Phase.ERROR:
        return [*([sums.error()] if units[0] == 1 else []), sums.output_delta()]
    return [sums.returned(), sums.hidden_delta()]


def _pattern(trace: StepTrace, notation: Notation, most: int) -> list[Block]:
    scaled = "" if trace.experiment.scale == "none" else ", after scaling"
    blocks = []
    for note, letter, values in (
        (f"The inputs{scaled}", "x", trace.inputs),
        ("The target", "t", trace.target),
    ):
        lines = [
            Line([Symbol(letter, str(n))], [], Number(value))
            for n, value in enumerate(values[:most], 1)
        ]
        blocks.append(Block(note, lines=lines, left_out=len(values) - len(lines), given=True))
    return blocks


def heading(trace: StepTrace) -> str:
    return f"Epoch {trace.epoch:,}, pattern {trace.place:,} of {trace.setup.epoch_length:,}"


def pattern_words(trace: StepTrace, name: Notation, learning: bool) -> str:
    def listed(values: list[float]) -> str:
        words = ", ".join(
            [*(Number(each).spell(2) for each in values[:4]), *"…"[: len(values) > 4]]
        )
        return f"({words})" if len(values) > 1 else words

    rule = "Adam" if trace.experiment.adam else f"µ = {brief(trace.experiment.momentum)}"
    pattern = f"{listed(trace.inputs.tolist())} → {listed(trace.target.tolist())}"
    return f"{pattern},  {name.rate} = {brief(trace.rate, 4)},  {rule}" if learning else pattern
