"""A table made ready for one kind of network: split, scaled, and with its classes coded."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple, Self

import numpy as np
from pydantic import Field

from bpviz import limits
from bpviz.arrays import Floats, read_only
from bpviz.data import scaling
from bpviz.data.extras import EXTRAS, ExtraInput, with_extras
from bpviz.data.generators import DATA_SETS
from bpviz.data.split import Split, rows_of, split_rows
from bpviz.data.table import Table, subscript
from bpviz.errors import InputError
from bpviz.settings import SEED, SEED_LIMIT, Settings

_FRACTION = "a fraction, at least 0 and below 1"


class DataSettings(Settings):
    data: str = Field("moons", description="the id of a data set, or a table's name")
    patterns: int = Field(
        200, ge=4, le=limits.TABLE_ROWS, description=f"from 4 to {limits.TABLE_ROWS:,}"
    )
    noise: float = Field(0.0, ge=0, le=10, description="from 0 to 10")
    validation: float = Field(0.0, ge=0, lt=1, description=_FRACTION)
    test: float = Field(0.0, ge=0, lt=1, description=_FRACTION)
    fold: tuple[Annotated[int, Field(ge=1)], Annotated[int, Field(ge=2)]] | None = Field(
        None, description="a fold and the number of folds, such as 3/10"
    )
    data_seed: int = Field(0, ge=0, le=SEED_LIMIT, description=SEED)
    scale: scaling.Method = Field("none", description="none, standard or pca")
    extra_inputs: tuple[ExtraInput, ...] = Field((), description=f"among {', '.join(EXTRAS)}")


def generate(settings: DataSettings) -> Table:
    if settings.data not in DATA_SETS:
        raise InputError(f"data must be one of {', '.join(DATA_SETS)}, not {settings.data}")
    rng = np.random.default_rng([settings.data_seed, 0])
    return DATA_SETS[settings.data].make(settings.patterns, settings.noise, rng)


class Coding(NamedTuple):
    """What the output units can say."""

    no: float
    yes: float
    bounded: bool
    one_per_class: bool


@dataclass(frozen=True, eq=False)
class Dataset:
    table: Table
    split: Split
    extras: tuple[ExtraInput, ...]
    input_scaling: scaling.Scaling
    target_scaling: scaling.Scaling | None  # None for classes
    inputs: Floats  # every row, as the network sees it
    targets: Floats

    @classmethod
    def prepare(
        cls, table: Table, settings: DataSettings, coding: Coding, split: Split | None = None
    ) -> Self:
        extras = tuple(name for name in EXTRAS if name in settings.extra_inputs)
        for name in extras:
            if EXTRAS[name].needs > table.inputs.shape[1]:
                raise InputError(f"extra-inputs {name} needs two inputs, and this data has one")
        split = split or split_rows(
            table, settings.validation, settings.test, settings.data_seed, settings.fold
        )
        features = with_extras(table.inputs, extras)
        input_scaling = scaling.fit(settings.scale, rows_of(features, split.train))

        target_scaling = None
        if table.classes:
            targets = _code_classes(table, coding)
        else:
            seen = table.targets[split.train]
            if settings.scale != "none" and coding.bounded:
                target_scaling = scaling.fit_within(coding.no, coding.yes, seen)
            else:
                target_scaling = scaling.fit(
                    "none" if settings.scale == "none" else "standard", seen
                )
            targets = target_scaling.apply(table.targets)
        # Unscaled, a large table is shared and not copied.
        inputs = read_only(features if settings.scale == "none" else input_scaling.apply(features))
        return cls(table, split, extras, input_scaling, target_scaling, inputs, read_only(targets))

    def network_inputs(self, points: Floats) -> Floats:
        """What the network is shown for points given in the table's own units."""
        return self.input_scaling.apply(with_extras(points, self.extras))

    @property
    def input_names(self) -> tuple[str, ...]:
        if self.input_scaling.rotation is not None:
            return tuple(f"pc{subscript(n + 1)}" for n in range(self.inputs.shape[1]))
        own = self.table.input_names
        return own + tuple(EXTRAS[name].template.format(*own) for name in self.extras)

    @property
    def output_names(self) -> tuple[str, ...]:
        if self.table.classes and self.targets.shape[1] > 1:
            return self.table.classes
        return self.table.target_names


def _code_classes(table: Table, coding: Coding) -> Floats:
    classes = len(table.classes)
    wanted = table.labels[:, None] == np.arange(classes)
    if classes == 2 and not coding.one_per_class:
        wanted = wanted[:, 1:]
    return np.where(wanted, coding.yes, coding.no)
