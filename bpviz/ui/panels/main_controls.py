"""The controls that a scene can offer, as well as the sidebar. Each is described here alone."""

import re
from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from bpviz.lessons.scene_text import Control
from bpviz.nn.activations import HIDDEN_ACTIVATIONS, Activation
from bpviz.training.experiment import Experiment
from bpviz.training.typed_settings import read_layers
from bpviz.ui.kit.buttons import Segments
from bpviz.ui.kit.fields import SliderField, counts, decades, steps
from bpviz.ui.panels.controls import Controls
from bpviz.ui.state.controller import RunController

MINI_BATCH = 16
BATCH_MODES = {
    "sequential": ("Sequential", "Update after every pattern"),
    "mini": ("Mini", "Update after every few patterns, by the mean of their corrections"),
    "all": ("Batch", "Update once an epoch, by the mean of all corrections"),
}
EARLY_STOPPING = {
    "off": ("Off", "Ignore the validation error"),
    "mark": ("Mark", "Flag the epoch with the lowest validation error, and train on"),
    "stop": ("Stop", "Stop when patience runs out, and bring back the best weights"),
}
_SCALINGS = {
    "none": ("None", "Inputs and targets exactly as given"),
    "standard": ("Standard", "Mean 0 and variance 1, over the training patterns"),
    "pca": ("PCA", "Standardised, then decorrelated"),
}


def batch_mode(experiment: Experiment) -> str:
    return {1: "sequential", "all": "all"}.get(experiment.batch, "mini")


def choose_batch_mode(run: RunController, mode: str) -> None:
    mini = max(2, min(MINI_BATCH, run.setup.epoch_length // 2))
    if mode != batch_mode(run.edited):
        run.change("batch", batch={"sequential": 1, "mini": mini, "all": "all"}[mode])


def batch_modes(make: Controls) -> Segments:
    modes = Segments("Updates", BATCH_MODES)
    modes.chosen.connect(partial(choose_batch_mode, make.run))
    make.follow(lambda now: modes.show_value(batch_mode(now)))
    return modes


def rate_slider(make: Controls) -> SliderField:
    return make.slider("rate", "Learning rate α", "The size of each step", decades(0.0001, 30))


def _momentum(make: Controls) -> QWidget:
    tip = "How much of each change carries into the next"
    momentum = make.slider("momentum", "Momentum µ", tip, steps(0.99, 0.01))
    make.follow(lambda now: momentum.setEnabled(not now.adam))
    return momentum


def _hidden_units(make: Controls) -> QWidget:
    tip = "Units in each hidden layer; type 8-4 for layers that differ"
    stops = [*range(13), 14, 16, 20, 24, 32, 48, 64]
    control = make.by_setting["hidden"] = SliderField("Hidden units", tip, stops)

    def show(now: Experiment) -> None:
        control.show_value(max(now.hidden, default=0), "-".join(map(str, now.hidden)) or "none")

    def change(value: int | str, gesture: object) -> None:
        if isinstance(value, str):
            text = re.sub(r"[-.× ]+", "x", value)
        else:
            text = "x".join([str(value)] * max(1, len(make.run.edited.hidden))) if value else "0"
        make.run.change("hidden units", gesture, hidden=read_layers(text))

    make.follow(show)
    control.edited.connect(change)
    return control


CONTROLS: dict[Control, Callable[[Controls], QWidget]] = {
    "rate": rate_slider,
    "momentum": _momentum,
    "hidden": _hidden_units,
    "batch": batch_modes,
    "activation": lambda make: make.dropdown(
        "activation",
        "Hidden",
        "The hidden units' activation",
        {each: each.label for each in HIDDEN_ACTIVATIONS},
    ),
    "output": lambda make: make.dropdown(
        "output",
        "Output",
        "The output units' activation",
        {each: each.label for each in Activation},
    ),
    "init_range": lambda make: make.slider(
        "init_range",
        "Weights start in ±",
        "Weights start uniform in this range",
        [0.0, *decades(0.001, 30)],
    ),
    "adaptive": lambda make: make.switch(
        "adaptive",
        "Adapt α after each epoch",
        "Up after three falls of the error, down after a rise",
    ),
    "scale": lambda make: make.segments("scale", "Scaling", _SCALINGS),
    "patterns": lambda make: make.slider(
        "patterns", "Patterns", "How many to generate, over all parts", counts(10, 5000)
    ),
    "noise": lambda make: make.slider(
        "noise", "Noise", "The standard deviation of the noise", steps(0.6, 0.01)
    ),
    "early_stopping": lambda make: make.segments(
        "early_stopping", "Early stopping", EARLY_STOPPING
    ),
    "patience": lambda make: make.slider(
        "patience",
        "Patience",
        "Epochs to wait for a lower validation error; 1 is the textbook rule",
        counts(1, 2000),
    ),
    "decay": lambda make: make.slider(
        "decay",
        "Weight decay λ",
        "Pulls weights, but not biases, to zero",
        [0.0, *decades(1e-5, 0.3)],
    ),
}
