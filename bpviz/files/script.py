"""A trained network as a Python script that needs only numpy.

Users' names enter the script only as string literals, so they can never become code.
"""

from pathlib import Path

from bpviz.arrays import Floats, Indices
from bpviz.data.dataset import Dataset
from bpviz.data.extras import ExtraInput
from bpviz.files.atomic import write_text
from bpviz.files.categories import input_columns
from bpviz.nn.activations import Activation
from bpviz.nn.network import Network
from bpviz.nn.window import MARGIN, SIZE, STRIDE

_FUNCTIONS: dict[Activation, str] = {
    Activation.SIGMOID: "return np.exp(-np.logaddexp(0, -net))  # 1 / (1 + e^-net)",
    Activation.BIPOLAR: "return np.tanh(net / 2)  # 2 / (1 + e^-net) - 1",
    Activation.TANH: "return np.tanh(net)",
    Activation.RELU: "return np.maximum(net, 0)",
    Activation.LINEAR: "return net",
    Activation.STEP: "return np.where(net > 0, 1.0, 0.0)",
    Activation.SIGN: "return np.where(net > 0, 1.0, -1.0)",
    Activation.SOFTMAX: "e = np.exp(net - net.max(axis=1, keepdims=True))\n"
    "    return e / e.sum(axis=1, keepdims=True)",
}
_EXTRAS: dict[ExtraInput, str] = {
    "x1^2": "x[:, 0] ** 2",
    "x2^2": "x[:, 1] ** 2",
    "x1x2": "x[:, 0] * x[:, 1]",
    "sin-x1": "np.sin(x[:, 0])",
    "sin-x2": "np.sin(x[:, 1])",
}

_WINDOWED = f'''\
def windowed(x, shared, reads, side, background):
    """Slide each map's {SIZE}×{SIZE} detector over the maps that it reads, in steps of {STRIDE}."""
    margins = [(0, 0), ({MARGIN}, {MARGIN}), ({MARGIN}, {MARGIN}), (0, 0)]
    framed = np.pad(x.reshape(len(x), side, side, -1), margins, constant_values=background)
    patches = np.lib.stride_tricks.sliding_window_view(framed, ({SIZE}, {SIZE}), axis=(1, 2))
    detectors = shared.reshape({SIZE}, {SIZE}, -1, len(reads))
    maps = [
        np.einsum("pyxrij,ijr->pyx", patches[:, ::{STRIDE}, ::{STRIDE}, read], detectors[..., n])
        for n, read in enumerate(reads)
    ]
    return np.stack(maps, axis=-1).reshape(len(x), -1)'''

_CODED = '''\
def coded(row):
    """A text column becomes a 0 or 1 for each of its VALUES."""
    if len(row) != len(INPUTS):
        return row  # it is coded already
    numbers = []
    for name, cell in zip(INPUTS, row):
        if name not in VALUES:
            numbers.append(cell)
        elif str(cell) in VALUES[name]:
            numbers += [str(cell) == value for value in VALUES[name]]
        else:
            raise ValueError(f"{name} must be one of {VALUES[name]}, not {cell}")
    return numbers'''

_SCRIPT = '''\
"""A {wiring} network, trained with bpviz.

Import predict(), or run this file with one value for each of INPUTS.
"""

import sys

import numpy as np

{constants}


{functions}


def outputs(rows):
    """The output units' values, for rows of inputs in the data's own units."""
    x = np.asarray({rows}, dtype=float)
    {steps}
    return x


def predict(rows):
    """{meaning}"""
    return {answer}


if __name__ == "__main__":
    if len(sys.argv) != 1 + len(INPUTS):
        sys.exit(f"Give one value for each of {{INPUTS}}")
    try:
        print(predict(sys.argv[1:])[0])
    except ValueError as failure:
        sys.exit(str(failure))
'''


def _literal(array: Floats | Indices) -> str:
    if array.ndim == 1:
        return f"np.array({array.tolist()})"
    return "np.array([\n" + "".join(f"    {row},\n" for row in array.tolist()) + "])"


def export_script(path: Path, network: Network, dataset: Dataset) -> None:
    wiring, table, scaling = network.wiring, dataset.table, dataset.input_scaling
    columns = input_columns(table)
    values = {column.name: list(column.values) for column in columns if column.values}
    names = {"INPUTS": tuple(column.name for column in columns), "TARGETS": table.target_names}
    arrays: dict[str, Floats | Indices] = {"CENTRE": scaling.centre, "SPREAD": scaling.spread}
    steps = ["x = (x - CENTRE) / SPREAD"]
    if dataset.extras:
        extras = ", ".join(_EXTRAS[name] for name in dataset.extras)
        steps.insert(0, f"x = np.column_stack([x, {extras}])")
    if scaling.rotation is not None:
        arrays["ROTATION"] = scaling.rotation
        steps.append("x = x @ ROTATION")
    for layer in wiring.layers:
        arrays[f"B{layer}"], arrays[f"W{layer}"] = network.parts(layer)
        sums = f"x @ W{layer}"
        if window := wiring.window(layer):
            arrays[f"READS{layer}"] = window.reads
            below = f"{window.side_below}, {wiring.background(layer)}"
            sums = f"windowed(x, W{layer}, READS{layer}, {below})"
        steps.append(f"x = {wiring.activation_of(layer)}({sums} + B{layer})")
        if wiring.rounds(layer):
            low, levels = wiring.activation.levels[0], 2**wiring.code_bits
            step = (1 - low) / levels
            level = f"np.clip((x - {low}) // {step}, 0, {levels - 1})"
            steps.append(f"x = {low} + {step} * ({level} + 0.5)  # to {wiring.code_bits} bits")

    if dataset.target_scaling:
        arrays["TARGET_CENTRE"] = dataset.target_scaling.centre
        arrays["TARGET_SPREAD"] = dataset.target_scaling.spread
        meaning = "For each row, a value for each of TARGETS, in the data's own units."
        answer = "outputs(rows) * TARGET_SPREAD + TARGET_CENTRE"
    else:
        names["CLASSES"] = table.classes
        meaning = "For each row, one of CLASSES."
        winner = "y.argmax()" if wiring.sizes[-1] > 1 else f"int(y[0] > {wiring.output.midpoint})"
        answer = f"[CLASSES[{winner}] for y in outputs(rows)]"

    constants = [f"{name} = {[str(each) for each in words]!r}" for name, words in names.items()]
    constants += [f"VALUES = {values!r}"] * bool(values)
    constants += [f"{name} = {_literal(array)}" for name, array in arrays.items()]
    used = dict.fromkeys(wiring.activation_of(layer) for layer in wiring.layers)
    functions = [f"def {kind}(net):\n    {_FUNCTIONS[kind]}" for kind in used]
    functions += [_WINDOWED] * bool(wiring.windows) + [_CODED] * bool(values)
    rows = "np.atleast_2d(rows)"
    if values:
        rows = "[coded(row) for row in np.atleast_2d(np.asarray(rows, dtype=object))]"
    script = _SCRIPT.format(
        wiring=wiring,
        constants="\n".join(constants),
        functions="\n\n\n".join(functions),
        rows=rows,
        steps="\n    ".join(steps),
        meaning=meaning,
        answer=answer,
    )
    write_text(path, script)
