"""Everything that fixes a run before its first pattern: settings, data and starting weights."""

from dataclasses import dataclass, replace
from typing import Any, Self

from bpviz.arrays import Floats
from bpviz.data.dataset import Dataset, generate
from bpviz.data.generators import DATA_SETS
from bpviz.data.split import PARTS, rows_of
from bpviz.data.table import Table
from bpviz.errors import InputError
from bpviz.nn.activations import Activation
from bpviz.nn.learning import Loss
from bpviz.nn.network import Network, Wiring
from bpviz.nn.window import windows_over
from bpviz.nn.workspace import Patterns
from bpviz.training.experiment import DATA, MID_RUN, Experiment

UNTRAINABLE = (
    "backpropagation cannot train step or sign units in a network with hidden layers: their "
    "slope is zero, so no error can pass back through them"
)

_GENERATION = frozenset({"data", "patterns", "noise", "data_seed"})
_CHUNK_WORK = 8_000_000  # weight updates
_PATTERN_OVERHEAD = 100  # what a pattern costs besides its weights, counted in weights


@dataclass(frozen=True, eq=False)
class Setup:
    experiment: Experiment
    own_table: Table | None  # None when the experiment generates its data
    dataset: Dataset
    parts: dict[str, Patterns]  # train, and validation and test where there are any
    start: Network
    hand_set: bool = False  # the start was given, not drawn from the seed

    @classmethod
    def build(cls, experiment: Experiment, own_table: Table | None = None) -> Self:
        table = generate(experiment) if own_table is None else own_table
        dataset = Dataset.prepare(table, experiment, experiment.coding)
        return cls.around(experiment, own_table, dataset)

    @classmethod
    def around(cls, experiment: Experiment, own_table: Table | None, dataset: Dataset) -> Self:
        parts = {
            name: Patterns(rows_of(dataset.inputs, rows), rows_of(dataset.targets, rows))
            for name, rows in zip(PARTS, dataset.split, strict=True)
            if len(rows)
        }
        return cls(experiment, own_table, dataset, parts, _drawn(experiment, dataset))

    @property
    def wiring(self) -> Wiring:
        return self.start.wiring

    @property
    def epoch_length(self) -> int:
        return len(self.parts["train"])

    @property
    def arrays(self) -> list[Floats]:
        """All that is large. Some are views of others, and some are shared with other setups."""
        data, table = self.dataset, self.dataset.table
        found = [self.start.weights, table.inputs, table.targets, data.inputs, data.targets]
        for part in self.parts.values():
            found += [a for a in (part.inputs, part.targets, part.padded_targets) if a is not None]
        return found

    @property
    def chunk(self) -> int:
        """How many patterns train in a few milliseconds."""
        return max(1, _CHUNK_WORK // (self.wiring.connection_count + _PATTERN_OVERHEAD))

    @property
    def resizable(self) -> bool:
        """The number of patterns and their noise are settings."""
        return self.own_table is None and DATA_SETS[self.experiment.data].resizable

    @property
    def validates(self) -> bool:
        return "validation" in self.parts

    def starting_from(self, network: Network) -> Self:
        if network.wiring.shape != self.wiring.shape:
            raise InputError(
                f"the weights are for a {network.wiring} network, but this data and these "
                f"settings need {self.wiring}"
            )
        start = Network.from_matrices(self.wiring, [network.weights])
        return replace(self, start=start, hand_set=True)

    def changed(self, /, **values: Any) -> Self:
        """Other settings, keeping the data and any hand-set weights where they still apply."""
        old = self.experiment
        reshaped = any(
            name in values and values[name] != getattr(old, name)
            for name in ("windows", "hidden", "biases", "extra_inputs", "output_per_class")
        )
        new = old.changed(**({"frozen": ()} if reshaped else {}) | values)
        if "test" in values and "fold" not in values:
            new = new.changed(fold=None)
        different = old.differences(new).keys()
        if different & _GENERATION:
            setup = self.build(new, self.own_table)
        elif different & DATA or new.coding != old.coding:
            # Not generated again: saved patterns may have come from another version's generator.
            dataset = Dataset.prepare(self.dataset.table, new, new.coding)
            setup = self.around(new, self.own_table, dataset)
        elif different <= MID_RUN:
            _drawn(new, self.dataset)  # for its checks; a saved start must not be drawn again
            return replace(self, experiment=new)
        else:
            setup = replace(self, experiment=new, start=_drawn(new, self.dataset), hand_set=False)
        same_shape = setup.wiring.shape == self.wiring.shape
        if self.hand_set and same_shape and not different & {"seed", "init_range"}:
            return setup.starting_from(self.start)
        return setup


def _drawn(experiment: Experiment, dataset: Dataset) -> Network:
    inputs, windows = dataset.inputs.shape[1], experiment.windows
    if windows and experiment.scale == "pca":
        raise InputError("scale pca mixes the pixels up, and windows need them in their places")
    windowed = [window.units for window in windows_over(inputs, windows)]
    sizes = (inputs, *windowed, *experiment.hidden, dataset.targets.shape[1])
    wiring = Wiring(sizes, experiment.activation, experiment.output, experiment.biases)
    wiring = replace(wiring, code_bits=experiment.code_bits, windows=windows)
    if not dataset.table.classes:
        if experiment.output is Activation.SOFTMAX:
            raise InputError("output softmax is for classes; for numeric targets use linear")
        targets = dataset.targets
        if experiment.loss is Loss.CROSS_ENTROPY and (targets.min() < 0 or targets.max() > 1):
            raise InputError("loss cross-entropy needs classes, or targets from 0 to 1")
    for link in experiment.frozen:
        if not wiring.holds(link):
            raise InputError(
                f"frozen names weight {','.join(map(str, link))}, which a {wiring} network "
                "does not have; each is layer,from,to, counted from 1, with from 0 for a bias"
            )
    return Network.random(wiring, experiment.init_range, experiment.seed)
