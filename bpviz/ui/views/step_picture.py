"""What the Step diagram and the matrices show at one stage: which parts are lit, and known."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from bpviz.lessons.notation import Notation
from bpviz.lessons.working.formula import Block
from bpviz.lessons.working.stages import Cursor, Phase, Stage
from bpviz.nn.network import Link, Unit
from bpviz.training.trace import StepTrace


@dataclass(frozen=True, eq=False)
class StepPicture:
    trace: StepTrace
    name: Notation
    decimals: int
    cursor: Cursor
    blocks: Sequence[Block]
    answered: bool = True  # false while a quiz still hides a result of this stage
    chain: Link | None = None  # the weight whose chain rule is on show

    @cached_property
    def _done(self) -> frozenset[Stage]:
        if self.chain:
            return self.cursor.at_phase(Phase.FORWARD, "phase").done(with_shown=True)
        return self.cursor.done(self.answered)

    @cached_property
    def active(self) -> list[Unit]:
        if self.chain:
            return [Unit(self.chain.layer, self.chain.unit)]
        return [Unit(stage.layer, stage.unit) for stage in self.cursor.shown if stage.unit]

    @cached_property
    def lit(self) -> list[Link]:
        """The weights in the sums on show; for a chain, the weight and the paths onward."""
        if self.chain is None:
            links = (link for block in self.blocks for line in block.lines for link in line.links)
            return list(dict.fromkeys(links))
        wiring, path, sources = self.name.wiring, [self.chain], [self.chain.unit]
        for layer in wiring.layers[self.chain.layer :]:
            units = wiring.fed_by(layer - 1, sources[0])[:8].tolist()
            links = (Link(layer, source, unit) for source in sources for unit in units)
            path += filter(wiring.holds, links)
            sources = units
        return path

    @property
    def flow(self) -> int:
        """+1 while values pass forward along the lit edges, −1 while deltas pass back."""
        return (
            -1 if self.chain else {Phase.FORWARD: 1, Phase.BACKWARD: -1}.get(self.cursor.phase, 0)
        )

    def output(self, unit: Unit) -> float | None:
        known = not unit.layer or not unit.number or Stage(Phase.FORWARD, *unit) in self._done
        return self.trace.signal(*unit) if known else None

    @property
    def has_deltas(self) -> bool:
        return self.name.wiring.trainable and self.trace.experiment.rule != "hebb"

    def delta(self, unit: Unit) -> float | None:
        if self.chain:  # it starts from the deltas above, and arrives at its own unit's
            known = unit.layer > self.chain.layer or (self.answered and unit in self.active)
        else:
            known = bool({Stage(Phase.ERROR, *unit), Stage(Phase.BACKWARD, *unit)} & self._done)
        if not (known and self.has_deltas):
            return None
        return float(self.trace.layer(unit.layer).delta[unit.number - 1])

    def change(self, link: Link) -> float | None:
        """Δw; or, while a batch is still filling, the sum of its corrections."""
        if Stage(Phase.CHANGES, link.layer, link.unit) not in self._done:
            return None
        values = self.trace.update.change if self.trace.update else self.trace.total
        return float(values[self.name.wiring.index(link)])

    def weight(self, link: Link) -> float:
        moved = Stage(Phase.UPDATE, link.layer, link.unit) in self._done
        return (self.trace.after if moved else self.trace.before)[link]

    def visible(self, layer: int, most: int, chosen: Link | None) -> list[int]:
        """The units of a layer to show when there is room for only `most`: those in the sums."""
        links = [*([chosen] if chosen else []), *self.lit]
        wanted = [
            unit.number for unit in self.active if unit.layer == layer and len(self.active) == 1
        ]
        wanted += [link.unit for link in links if link.layer == layer]
        wanted += [link.source for link in links if link.layer == layer + 1 and link.source]
        wanted += range(1, min(most, self.name.wiring.sizes[layer]) + 1)
        return sorted(list(dict.fromkeys(wanted))[:most])
