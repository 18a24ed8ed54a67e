"""From a network's outputs to the colours of its regions."""

import numpy as np

from bpviz.arrays import Floats
from bpviz.nn.network import Wiring
from bpviz.training.setup import Setup
from bpviz.training.survey import top_two
from bpviz.ui.kit.colours import REGION_STRENGTH, Pixels, by_class, diverging

SURFACE_STRENGTH = 0.75
_FLAT, _SLOPING = 0.01, 0.03  # of an output's range, across the whole plot
_MOST_NUMBERED = 8


def signed_share(values: Floats, wiring: Wiring, layer: int) -> Floats:
    """Units' outputs, on the last axis, from −1 to 1: a bounded activation's own range, or else
    each unit's largest magnitude."""
    activation = wiring.activation_of(layer)
    if layer and activation.bounded:
        return (values - activation.midpoint) / (activation.levels[1] - activation.midpoint)
    largest = np.abs(values).reshape(-1, values.shape[-1]).max(axis=0)
    return np.asarray(values / np.where(largest > 0, largest, 1.0))


def target_range(setup: Setup) -> tuple[float, float]:
    """Of the first target, in the network's units."""
    targets = setup.parts["train"].targets
    assert targets is not None
    low, high = float(targets[:, 0].min()), float(targets[:, 0].max())
    return (low, high) if high > low else (low - 1, high + 1)


def share_of(values: Floats, extent: tuple[float, float]) -> Floats:
    return (2 * values - sum(extent)) / (extent[1] - extent[0])


def numbered_classes(setup: Setup) -> int:
    """How many classes a numeric target stands for, if all its values are 0, 1, 2 and so on."""
    table = setup.dataset.table
    if table.classes or table.targets.shape[1] > 1 or table.inputs.shape[1] < 2:
        return 0
    values = table.targets[:, 0]
    if not (values.min() == 0 and 2 <= values.max() < _MOST_NUMBERED):
        return 0
    found = np.unique(values)
    return len(found) if np.array_equal(found, np.arange(len(found))) else 0


def class_numbers(outputs: Floats, setup: Setup) -> Floats:
    """The first output in the target's own units."""
    scaling = setup.dataset.target_scaling
    return (scaling.undo(outputs) if scaling else outputs)[..., 0]


def boundary_strength(outputs: Floats, setup: Setup) -> float:
    """From 1 down to 0 as the outputs go flat: the least noise then moves a boundary anywhere."""
    low, high = setup.wiring.output.levels
    spread = np.ptp(outputs) / (high - low)
    return float(np.clip((spread - _FLAT) / (_SLOPING - _FLAT), 0, 1))


def shade(outputs: Floats, setup: Setup, extent: tuple[float, float]) -> Pixels:
    """`outputs` is [y][x][output] from the bottom up; `extent` is the `target_range`."""
    outputs, classes = outputs[::-1], len(setup.dataset.table.classes)
    if count := numbered_classes(setup):
        numbers = class_numbers(outputs, setup).clip(0, count - 1)
        nearest = numbers.round()
        return by_class(nearest.astype(np.intp), np.sqrt(1 - 2 * abs(numbers - nearest)), count)
    if not classes:
        return diverging(share_of(outputs[..., 0], extent), SURFACE_STRENGTH)
    low, high = setup.wiring.output.levels
    if outputs.shape[-1] == 1:
        return diverging(share_of(outputs[..., 0], (low, high)), REGION_STRENGTH)
    first, second = top_two(outputs)
    return by_class(outputs.argmax(axis=-1), np.sqrt((first - second) / (high - low)), classes)
