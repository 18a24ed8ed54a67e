"""The sums that belong to units: net input, output, error and delta."""

from collections.abc import Sequence

import numpy as np

from bpviz.arrays import Floats
from bpviz.lessons.notation import Index, Notation, Symbol
from bpviz.lessons.working.formula import (
    LESS,
    TIMES,
    Block,
    Formula,
    Line,
    Number,
    Piece,
    operand,
    product,
    summed,
)
from bpviz.nn.activations import Activation
from bpviz.nn.learning import Loss
from bpviz.nn.network import Link
from bpviz.numbers import MINUS, brief
from bpviz.training.setup import UNTRAINABLE
from bpviz.training.trace import StepTrace

_WHOLE_SUM, _FOLDED_SUM = 6, 4  # a sum of more terms than the first is cut to the second


def largest(sizes: Floats, most: int) -> list[int]:
    """The indices of the `most` largest magnitudes, in their own order."""
    return sorted(np.argsort(-np.abs(sizes), kind="stable")[:most].tolist())


def _kept_terms(terms: Floats) -> list[int]:
    return largest(terms, len(terms) if len(terms) <= _WHOLE_SUM else _FOLDED_SUM)


def shared_terms(trace: StepTrace, link: Link) -> list[Piece]:
    """Σ δx over every place where a shared weight is used, in numbers; empty for any other."""
    if not (uses := trace.before.wiring.uses(link)):
        return []
    signals, deltas = trace.signals(link.layer, uses[0]), trace.layer(link.layer).delta[uses[1] - 1]
    kept = _kept_terms(deltas * signals)
    terms = (product(Number(deltas[at], "delta"), Number(signals[at])) for at in kept)
    return summed(terms, len(deltas) - len(kept))


def slope_formula(activation: Activation, out: Piece) -> list[Piece]:
    """f′ in terms of the unit's output, which may be a symbol or a number."""
    if activation is Activation.SIGMOID:
        return [out, TIMES if isinstance(out, Number) else "", "(1" + LESS, out, ")"]
    if activation in (Activation.BIPOLAR, Activation.TANH):
        return ["½" * (activation is Activation.BIPOLAR) + "(1 + ", out, ")(1" + LESS, out, ")"]
    if activation is Activation.RELU:
        return ["[", out, " > 0]"]
    return [out] if activation is Activation.SOFTMAX else ["1"]


def _function(activation: Activation, net: Piece) -> list[Piece]:
    if activation in (Activation.SIGMOID, Activation.BIPOLAR):
        fraction: list[Piece] = [f" / (1 + exp({MINUS}", net, "))"]
        return (
            ["1", *fraction] if activation is Activation.SIGMOID else ["2", *fraction, LESS + "1"]
        )
    if activation is Activation.LINEAR:
        return [net]
    bare = net._replace(bracketed=False) if isinstance(net, Number) else net
    return ["max(0, " if activation is Activation.RELU else f"{activation}(", bare, ")"]


class UnitSums:
    """Blocks for some units of one layer. With one unit, the rule carries its own number."""

    def __init__(
        self, trace: StepTrace, notation: Notation, layer: int, units: Sequence[int], most: int
    ) -> None:
        self.trace, self.name, self.layer = trace, notation, layer
        self.units, self.left_out = units[:most], max(0, len(units) - most)
        self.index: Index = units[0] if len(units) == 1 else notation.letter(layer)
        self.values, self.activation = trace.layer(layer), notation.wiring.activation_of(layer)
        self.who = notation.group(layer, units)

    def _block(self, note: str, left: Formula, rule: Formula, lines: list[Line]) -> Block:
        return Block(note, left, rule, lines, self.left_out)

    def net(self) -> Block:
        name, layer, trace = self.name, self.layer, self.trace
        below, biases = name.letter(layer - 1), name.wiring.biases
        own_biases, columns = trace.before.parts(layer)
        lines = []
        for unit in self.units:
            # The units of a map take turns with those of the others, and share its column.
            bias, weights = own_biases[unit - 1], columns[:, (unit - 1) % columns.shape[1]]
            sources = name.wiring.inputs_to(layer, unit)
            signals = trace.signals(layer, sources)
            kept = _kept_terms(signals * weights)
            terms = [product(Number(signals[at]), Number(weights[at], "weight")) for at in kept]
            terms = [[Number(bias, "weight")], *terms] if biases else terms
            named = [0] * biases + [source for source in sources[kept].tolist() if source]
            links = [Link(layer, source, unit) for source in named]
            steps = [summed(terms, len(signals) - len(kept))]
            lines.append(
                Line([name.net(layer, unit)], steps, Number(self.values.net[unit - 1]), links)
            )
        rule: list[Piece] = [name.weight(layer, 0, self.index), " + "] if biases else []
        rule += [
            Symbol("Σ", below),
            " ",
            name.output(layer - 1, below),
            " ",
            name.weight(layer, below, self.index),
        ]
        return self._block(
            f"The net input to {self.who}", [name.net(layer, self.index)], rule, lines
        )

    def output(self) -> Block:
        name, layer, values = self.name, self.layer, self.values
        net, rounded = name.net(layer, self.index), name.wiring.rounds(layer)

        def function(of: Piece) -> list[Piece]:
            exact = _function(self.activation, of)
            return ["round(", *exact, ")"] if rounded else exact

        rule = function(net)
        if self.activation is Activation.SOFTMAX:
            rule = ["exp(", net, ") / ", Symbol("Σ", "m"), " exp(", name.net(layer, "m"), ")"]
        lines = [
            Line(
                [name.output(layer, unit)],
                [function(operand(values.net[unit - 1]))],
                Number(values.out[unit - 1]),
            )
            for unit in self.units
        ]
        note = f"through the activation, {self.activation.label}"
        if rounded:
            note += f", and rounded to one of {2**name.wiring.code_bits:,} levels"
        return self._block(note, [name.output(layer, self.index)], rule, lines)

    def miss(self, unit: int) -> list[Piece]:
        """t − y, in numbers."""
        return [
            "(",
            Number(self.trace.target[unit - 1]),
            LESS,
            operand(self.values.out[unit - 1]),
            ")",
        ]

    def error(self) -> Block:
        trace, out, wanted = self.trace, self.name.output(self.layer, "k"), Symbol("t", "k")
        total, error, targets = Symbol("Σ", "k"), Number(trace.error), trace.target
        if trace.experiment.loss is Loss.SQUARED:
            kept = _kept_terms(targets - self.values.out)
            squares = summed(([*self.miss(at + 1), "²"] for at in kept), len(targets) - len(kept))
            steps: list[Formula] = [
                ["½ [", *squares, "]"] if len(kept) > 1 else ["½ ", *squares],
                ["½" + TIMES, Number(2 * trace.error)],
            ]
            rule: Formula = ["½ ", total, " (", wanted, LESS, out, ")²"]
        else:
            kept = _kept_terms(targets + 1 - self.values.out)
            both = self.activation is Activation.SIGMOID

            def term(t: Piece, y: Piece) -> list[Piece]:
                return [
                    t,
                    " ln ",
                    y,
                    *([" + (1" + LESS, t, ") ln(1" + LESS, y, ")"] if both else []),
                ]

            terms = (term(Number(targets[at]), Number(self.values.out[at])) for at in kept)
            steps = [[f"{MINUS}[", *summed(terms, len(targets) - len(kept)), "]"]]
            rule = [MINUS, total, " [", *term(wanted, out), "]"]
        return Block(
            "The error of this pattern", [Symbol("E")], rule, [Line([Symbol("E")], steps, error)]
        )

    def output_delta(self) -> Block:
        name, layer, values, experiment = self.name, self.layer, self.values, self.trace.experiment
        if not name.wiring.trainable:
            return Block(f"No more can be done: {UNTRAINABLE}.")
        if experiment.rule == "hebb":
            return Block("Hebb's rule makes no use of the error: it looks only at the target.")
        out, wanted = name.output(layer, self.index), Symbol("t", str(self.index))
        miss: list[Piece] = [wanted, LESS, out]
        sloped = not (self.activation.is_threshold or experiment.loss is Loss.CROSS_ENTROPY)
        note = f"The delta of {self.who}: the error times the slope"
        rule: list[Piece] = ["(", *miss, ") ", *slope_formula(self.activation, out)]
        if self.activation.is_threshold:
            note, rule = "The perceptron rule uses the plain error, with no slope", miss
        elif not sloped:
            note, rule = f"The delta of {self.who}: with cross-entropy the slope cancels", miss
        elif self.activation is Activation.SOFTMAX:
            other = name.output(layer, "m")
            rule = [
                "[",
                *miss,
                LESS,
                Symbol("Σ", "m"),
                " (",
                Symbol("t", "m"),
                LESS,
                other,
                ") ",
                other,
                "] ",
                out,
            ]
        if experiment.tolerance:
            note += f". An error under {brief(experiment.tolerance)} counts as none"

        lines = []
        for unit in self.units:
            error, steps = values.delta_in[unit - 1], [self.miss(unit)]
            forgiven = experiment.tolerance and not error
            if forgiven:
                steps = []
            elif sloped:
                first = (
                    [operand(error)] if self.activation is Activation.SOFTMAX else self.miss(unit)
                )
                steps = [
                    [*first, TIMES, *slope_formula(self.activation, operand(values.out[unit - 1]))]
                ]
            lines.append(
                Line([name.delta(layer, unit)], steps, Number(values.delta[unit - 1], "delta"))
            )
        return self._block(note, [name.delta(layer, self.index)], rule, lines)

    def returned_terms(self, unit: int) -> tuple[list[Piece], list[Link]]:
        """Σ δ w over the layer above, in numbers, and the weights in it."""
        above, fed = self.layer + 1, self.name.wiring.fed_by(self.layer, unit)
        links = [Link(above, unit, each) for each in fed.tolist()]
        deltas = self.trace.layer(above).delta[fed - 1]
        weights = np.array([self.trace.before[link] for link in links])
        kept = _kept_terms(deltas * weights)
        terms = (product(Number(deltas[at], "delta"), Number(weights[at], "weight")) for at in kept)
        return summed(terms, len(deltas) - len(kept)), [links[at] for at in kept]

    def returned_rule(self) -> list[Piece]:
        name, above = self.name, self.layer + 1
        letter = name.letter(above)
        return [
            Symbol("Σ", letter),
            " ",
            name.delta(above, letter),
            " ",
            name.weight(above, self.index, letter),
        ]

    def returned(self) -> Block:
        lines = []
        for unit in self.units:
            terms, links = self.returned_terms(unit)
            lines.append(
                Line(
                    [self.name.delta_in(self.layer, unit)],
                    [terms],
                    Number(self.values.delta_in[unit - 1]),
                    links,
                )
            )
        left = [self.name.delta_in(self.layer, self.index)]
        return self._block(f"The error that reaches {self.who}", left, self.returned_rule(), lines)

    def slope(self, unit: int) -> list[Piece]:
        """f′ in numbers. That of a rounded output is worked from digits that are not on show."""
        if self.name.wiring.rounds(self.layer):
            return [Number(self.values.slope[unit - 1])]
        return slope_formula(self.activation, operand(self.values.out[unit - 1]))

    def hidden_delta(self) -> Block:
        name, layer, values = self.name, self.layer, self.values
        lines = [
            Line(
                [name.delta(layer, unit)],
                [
                    [
                        Number(values.delta_in[unit - 1]),
                        TIMES,
                        *self.slope(unit),
                    ]
                ],
                Number(values.delta[unit - 1], "delta"),
            )
            for unit in self.units
        ]
        rule = [
            name.delta_in(layer, self.index),
            TIMES,
            *slope_formula(self.activation, name.output(layer, self.index)),
        ]
        note = "times the slope of the activation" + ", before rounding" * name.wiring.rounds(layer)
        return self._block(note, [name.delta(layer, self.index)], rule, lines)
