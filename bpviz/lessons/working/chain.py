"""∂E/∂w for one weight, factor by factor, beside a finite difference."""

from bpviz.lessons.notation import Notation, Symbol
from bpviz.lessons.working.formula import (
    LESS,
    TIMES,
    Block,
    Formula,
    Line,
    Number,
    Piece,
    product,
)
from bpviz.lessons.working.units import UnitSums, shared_terms, slope_formula
from bpviz.nn.activations import Activation
from bpviz.nn.learning import Loss
from bpviz.nn.network import Link, Unit
from bpviz.numbers import MINUS, brief, significant
from bpviz.training.trace import StepTrace, finite_difference

_E = Symbol("E")


def _partial(top: Symbol, bottom: Symbol) -> list[Piece]:
    return ["∂", top, "/∂", bottom]


def _factor(note: str, left: Formula, rule: Formula, steps: list[Formula], value: float) -> Block:
    return Block(note, left, rule, [Line(left, steps, Number(value))], derived=True)


def chain_rule(trace: StepTrace, name: Notation, link: Link) -> list[Block]:
    wiring, (layer, source, unit) = name.wiring, link
    if not wiring.trainable or wiring.output.is_threshold:
        return [Block("A step or sign unit has no slope, so the chain rule gives nothing here.")]
    weight, net, out = name.weight(*link), name.net(layer, unit), name.output(layer, unit)
    sums, values = UnitSums(trace, name, layer, [unit], 1), trace.layer(layer)
    who, wanted = name.unit(Unit(layer, unit)), Symbol("t", str(unit))

    rule: Formula
    numbers: Formula
    is_output = layer == wiring.depth
    if is_output and (
        trace.experiment.loss is Loss.CROSS_ENTROPY or wiring.output is Activation.SOFTMAX
    ):
        delta = sums.output_delta()
        note = (
            f"How the error moves with the net input to {who}: loss and activation taken together"
        )
        steps: list[Formula] = [[MINUS + "[", *step, "]"] for step in delta.lines[0].steps]
        factors = [
            _factor(
                note,
                _partial(_E, net),
                [MINUS + "[", *delta.rule, "]"],
                steps,
                -values.delta[unit - 1],
            )
        ]
    else:
        if is_output:
            note, rule = f"How the error moves with {who}", [MINUS + "(", wanted, LESS, out, ")"]
            numbers = [MINUS, *sums.miss(unit)]
        else:
            note, rule = (
                f"How the error moves with {who}, along every path onward",
                [MINUS, *sums.returned_rule()],
            )
            numbers = [MINUS + "[", *sums.returned_terms(unit)[0], "]"]
        activation = wiring.activation_of(layer)
        slope = sums.slope(unit)
        factors = [
            _factor(note, _partial(_E, out), rule, [numbers], -values.delta_in[unit - 1]),
            _factor(
                f"How {who} moves with its net input",
                _partial(out, net),
                slope_formula(activation, out),
                [slope] if len(slope) > 1 else [],
                values.slope[unit - 1],
            ),
        ]
    signal: Formula = [name.output(layer - 1, source)] if source else []
    factors.append(
        _factor(
            "How the net input moves with the weight",
            _partial(net, weight),
            signal,
            [],
            trace.signal(layer - 1, source),
        )
    )

    gradient = -float(trace.correction[wiring.index(link)])
    chained = [piece for factor in factors for piece in (TIMES, *factor.left)][1:]
    numbers = product(*(factor.lines[0].result for factor in factors))
    note, left = "The chain rule multiplies them", _partial(_E, weight)
    if everywhere := shared_terms(trace, link):
        here = -values.delta[unit - 1] * trace.signal(layer - 1, source)
        factors.append(_factor(f"{note}, for this place", ["here"], chained, [numbers], here))
        note = "The weight is shared, so every place where it is used adds its own product"
        chained, numbers = [MINUS, Symbol("Σ"), " δx"], [MINUS + "[", *everywhere, "]"]
    return [
        *factors,
        _factor(note, left, chained, [numbers], gradient),
        *_check(trace, link, weight, gradient),
    ]


def _check(trace: StepTrace, link: Link, weight: Symbol, gradient: float) -> list[Block]:
    difference = finite_difference(trace, link)
    nudge = brief(difference.nudge)
    rule: Formula = ["[", _E, "(", weight, " + h)" + LESS, _E, "(", weight, LESS + "h)] / 2h"]
    numbers = (
        f"({difference.above:.10g}{LESS}{difference.below:.10g}) / {brief(2 * difference.nudge)}"
    )
    note = f"The check: nudge the weight by h = {nudge} each way, and only run forward"
    gap = abs(difference.slope - gradient)
    verdict = f"The two differ by {significant(gap, 1)}."
    if trace.experiment.tolerance and gap > 1e-7:
        verdict += " The error tolerance holds back part of the gradient."
    if trace.setup.wiring.code_bits and link.layer < trace.setup.wiring.depth:
        verdict += " Rounding hides so small a nudge, so backpropagation ignores the rounding."
    return [
        _factor(note, _partial(_E, weight), rule, [[numbers]], difference.slope),
        Block(verdict),
    ]
