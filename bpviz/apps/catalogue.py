"""The applications by name. A run belongs to one by its `data`: `app:ID` or `app:ID:VARIANT`."""

from collections.abc import Mapping
from functools import lru_cache
from importlib import import_module
from typing import Any

from bpviz.apps.application import Application, Metrics, Variant
from bpviz.data.table import Table
from bpviz.errors import InputError
from bpviz.training.experiment import Experiment
from bpviz.training.setup import Setup
from bpviz.training.snapshot import Snapshot

PREFIX = "app:"
# In course order. Each is a package here, imported on first use.
APPLICATIONS = {
    "sonar": "Sonar: mine or rock",
    "encoder": "Image encoder",
    "ocr": "Reading letters",
    "zip": "ZIP codes",
    "nettalk": "NETtalk",
    "alvinn": "ALVINN",
    "backgammon": "Backgammon",
}


def application(name: str) -> Application:
    if name not in APPLICATIONS:
        raise InputError(f"app must be one of {', '.join(APPLICATIONS)}, not {name}")
    found: Application = import_module(f"bpviz.apps.{name}").APPLICATION
    return found


def names_in(data: str) -> tuple[str, str]:
    """The application and the variant that a source names."""
    name, _, variant = data.removeprefix(PREFIX).partition(":")
    variants = application(name).variants
    if variant and variant not in variants:
        raise InputError(f"the variant of {name} must be {' or '.join(variants)}, not {variant}")
    return name, variant or next(iter(variants))


def _variant(data: str) -> Variant:
    name, variant = names_in(data)
    return application(name).variants[variant]


def defaults(data: str) -> tuple[Experiment, Table]:
    variant = _variant(data)
    return Experiment.checked(variant.settings | {"data": data}), variant.table()


def app_setup(data: str, settings: Mapping[str, Any] | None = None) -> Setup:
    experiment, table = defaults(data)
    return Setup.build(experiment.changed(**settings or {}), table)


@lru_cache(maxsize=1)
def _fitting(data: str, inputs: int, targets: int, classes: tuple[str, ...]) -> bool:
    try:
        table = _variant(data).table()
    except InputError:
        return False
    if classes and _variant(data).any_classes:
        classes = table.classes
    own = (table.inputs.shape[1], table.targets.shape[1], table.classes)
    return own == (inputs, targets, classes)


def names_of(setup: Setup) -> tuple[str, str] | None:
    """A run's application and variant. The name is not enough: a saved file can hold any table."""
    data, table = setup.experiment.data, setup.dataset.table
    shape = (table.inputs.shape[1], table.targets.shape[1], table.classes)
    return names_in(data) if data.startswith(PREFIX) and _fitting(data, *shape) else None


def variant_of(setup: Setup) -> Variant | None:
    return _variant(setup.experiment.data) if names_of(setup) else None


def stand_in(name: str, variant: str) -> str:
    app = application(name)
    return app.variants[variant].stand_in or app.stand_in


def metrics_of(snapshot: Snapshot) -> Metrics | None:
    names = names_of(snapshot.setup)
    return dict(application(names[0]).metrics(snapshot)) if names else None
