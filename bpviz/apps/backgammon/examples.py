"""The teacher's rated positions, and the tables of examples made from them."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple
from weakref import WeakValueDictionary

import numpy as np

from bpviz.apps.backgammon.coding import coded, decoded, input_names
from bpviz.apps.backgammon.rules import Boards
from bpviz.arrays import Floats, Indices
from bpviz.data.table import Table
from bpviz.resources import ASSETS

TOP = 100  # ratings and scores are shown from −TOP to +TOP, and learnt from −1 to +1
VALIDATION = 0.1
RATED_MOVES = 4  # of each position: the best, and others at random
NOISE_EXAMPLES = 1500

_WIDTH = 0.06  # a move that is this much likelier to win than a move rated 0 is rated +76
# One example among thousands would go unheard, so a correction is repeated.
_REPEATS, _REJECTED = 4, 5


class Rated(NamedTuple):
    """Positions with all their legal moves, best first."""

    boards: Boards
    rolls: Indices
    owner: Indices
    after: Boards
    ratings: Floats

    @property
    def starts(self) -> Indices:
        return np.searchsorted(self.owner, np.arange(len(self.boards)))


def read(path: Path) -> Rated:
    with np.load(path) as file:
        boards, rolls, changes = file["boards"], file["rolls"].astype(np.intp), file["changes"]
        owner, chances = file["owner"].astype(np.intp), file["chances"].astype(float)
    best = chances[np.searchsorted(owner, owner)]
    mean = np.bincount(owner, chances)[owner] / np.bincount(owner)[owner]
    ratings = np.tanh((chances - (best + mean) / 2) / _WIDTH)
    return Rated(boards, rolls, owner, boards[owner] + changes, ratings)


@cache
def rated(part: str) -> Rated:
    return read(ASSETS / "apps" / "backgammon" / f"{part}.npz")


def _commented(positions: Rated, rng: np.random.Generator) -> tuple[Indices, Indices]:
    """The moves whose ratings the network is told, and the rest."""
    rank = np.arange(len(positions.owner)) - positions.starts[positions.owner]
    order = np.argsort(positions.owner + (rank > 0) * rng.uniform(0.1, 0.9, len(rank)))
    return order[rank < RATED_MOVES], order[rank >= RATED_MOVES]


class Recipe(NamedTuple):
    extra_features: bool = True
    noise_examples: bool = True

    @property
    def rows(self) -> int:
        positions = len(rated("train").boards) + len(rated("validation").boards)
        return RATED_MOVES * positions + NOISE_EXAMPLES * self.noise_examples


_in_use: WeakValueDictionary[Recipe, Table] = WeakValueDictionary()


def table_for(recipe: Recipe) -> Table:
    """Each takes about 50 MB, so it is kept only while a run or Undo has it."""
    table = _in_use.get(recipe)
    return _in_use.setdefault(recipe, _make_table(recipe)) if table is None else table


def _make_table(recipe: Recipe) -> Table:
    rng, train, held = np.random.default_rng(0), rated("train"), rated("validation")
    (told, untold), checked = _commented(train, rng), _commented(held, rng)[0]
    noise = rng.choice(untold, NOISE_EXAMPLES * recipe.noise_examples, replace=False)
    rows = np.concatenate([told, noise])
    inputs = coded(
        np.concatenate([train.boards, held.boards]),
        np.concatenate([train.owner[rows], len(train.boards) + held.owner[checked]]),
        np.concatenate([train.after[rows], held.after[checked]]),
        recipe.extra_features,
    )
    # Most moves that nobody remarks on are bad, so the random scores are negative.
    targets = np.concatenate([train.ratings[told], -rng.random(len(noise)), held.ratings[checked]])
    # A position's moves stay in one part whatever the split, and noise is only ever trained on.
    lots = np.concatenate(
        [
            (1 - VALIDATION) * train.owner[told] / len(train.boards),
            np.zeros(len(noise)),
            1 - VALIDATION * (held.owner[checked] + 0.5) / len(held.boards),
        ]
    )
    names = input_names(recipe.extra_features)
    return Table(inputs, targets[:, None], names, ("score",), lots=lots)


class Corrections(NamedTuple):
    """Moves that the user has rated. They are kept as a table's last rows, and so are saved."""

    before: Boards
    after: Boards
    ratings: Floats

    @classmethod
    def preferring(cls, board: Boards, chosen: Boards, ranked: Boards) -> "Corrections":
        """`chosen` gets the top rating, and the highest others of `ranked` a poor one."""
        others = ranked[(ranked != chosen).any(axis=(1, 2))][:_REJECTED]
        after = np.concatenate([[chosen] * len(others), others]).repeat(_REPEATS, axis=0)
        ratings = np.repeat([1.0, -0.5], len(after) // 2)
        return cls(np.broadcast_to(board, after.shape), after, ratings)

    @classmethod
    def found_in(cls, table: Table, recipe: Recipe) -> "Corrections":
        return cls(*decoded(table.inputs[recipe.rows :]), table.targets[recipe.rows :, 0])

    @property
    def positions(self) -> int:
        return len({board.tobytes() for board in self.before})

    def joined(self, newer: "Corrections") -> "Corrections":
        """A second opinion on a position replaces the first."""
        kept = (self.before != newer.before[0]).any(axis=(1, 2))
        pairs = zip(self, newer, strict=True)
        return Corrections(*(np.concatenate([np.asarray(old)[kept], new]) for old, new in pairs))

    def added_to(self, recipe: Recipe) -> Table:
        table, count = table_for(recipe), len(self.after)
        if not count:
            return table
        assert table.lots is not None
        inputs = coded(self.before, np.arange(count), self.after, recipe.extra_features)
        return replace(
            table,
            inputs=np.concatenate([table.inputs, inputs]),
            targets=np.concatenate([table.targets, self.ratings[:, None]]),
            lots=np.concatenate([table.lots, np.zeros(count)]),
        )
