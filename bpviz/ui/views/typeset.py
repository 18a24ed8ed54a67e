"""Worked sums and matrices as Qt rich text."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from html import escape

from bpviz.lessons.notation import Symbol
from bpviz.lessons.working.formula import Block, Formula, Number, Role
from bpviz.lessons.working.solution import rows
from bpviz.lessons.working.stages import Phase
from bpviz.nn.network import Link, Unit
from bpviz.ui.kit.theme import look, mix
from bpviz.ui.views.step_picture import StepPicture

REVEAL = "reveal"
_MATRIX_SIDE = 6


def _symbol(symbol: Symbol) -> str:
    base = escape(symbol.base)
    base = base if base[0] in "Σδ" else f"<i>{base}</i>"
    marks = (("sub", symbol.below), ("sup", symbol.above))
    return base + "".join(f"<{tag}>{escape(words)}</{tag}>" for tag, words in marks if words)


def _coloured(number: Number, decimals: int) -> str:
    theme = look.theme
    by_sign = mix(theme.negative if number.value < 0 else theme.positive, theme.ink, 0.22)
    colour = {
        "value": theme.ink,
        "delta": theme.accent,
        "weight": by_sign if number.value else theme.ink,
    }[number.role]
    words = (
        f'<span style="color:{colour}">{number._replace(bracketed=False).spell(decimals)}</span>'
    )
    return f"({words})" if number.bracketed else words


def _formula(formula: Formula, decimals: int) -> str:
    return "".join(
        _symbol(piece)
        if isinstance(piece, Symbol)
        else _coloured(piece, decimals)
        if isinstance(piece, Number)
        else escape(piece)
        for piece in formula
    )


def _note(words: str, first: bool) -> str:
    margins = f"margin-top:{0 if first else look.px(10)}px; margin-bottom:{look.px(2)}px"
    return f'<p class="note" style="{margins}">{escape(words)}</p>'


def _cell(content: str, attributes: str = "") -> str:
    return f'<td {attributes} style="white-space:nowrap">{content}</td>'


def questions(blocks: Sequence[Block]) -> int:
    """How many results a quiz can hide."""
    return sum(len(block.lines) for block in blocks if not block.given)


def sums_html(blocks: Sequence[Block], decimals: int, revealed: int) -> str:
    """Past the first `revealed` results, the next is a question and the rest wait their turn."""
    parts: list[str] = []
    asked = 0
    for block in blocks:
        if asked > revealed and not block.lines:
            continue
        if block.derived and asked >= revealed:
            block = replace(block, rule=(), lines=[line._replace(steps=()) for line in block.lines])
        cells = []
        for left, steps, result in rows(block):
            written = [_formula(step, decimals) for step in steps]
            if result is not None:
                asked += not block.given
                if block.given or asked <= revealed:
                    written.append(f"<b>{_coloured(result, decimals)}</b>")
                else:
                    # Later steps, and later lines' numbers, would give this answer away.
                    question = f'<a href="{REVEAL}" style="color:{look.theme.accent}"><b>?</b></a>'
                    written = [*written[:1], question] if asked == revealed + 1 else ["…"]
            # A lone sum has the room to give each step a row of its own.
            for step in (
                written if len(block.lines) == 1 and len(blocks) < 4 else [" =&nbsp;".join(written)]
            ):
                side = _cell(_formula(left, decimals), 'align="right"')
                cells.append(f"<tr>{side}<td>=</td><td>{step}</td></tr>")
                left = ()
        parts.append(_note(block.note, not parts))
        if cells:
            parts.append(
                f'<table cellspacing="0" cellpadding="{look.px(2)}">{"".join(cells)}</table>'
            )
        if block.left_out:
            parts.append(_note(f"and {block.left_out:,} more", True))
    return "".join(parts)


def link_address(link: Link) -> str:
    return "-".join(map(str, link))


def link_from(address: str) -> Link | None:
    parts = address.split("-")
    return Link(*map(int, parts)) if len(parts) == 3 else None


class Matrices:
    """X, then for each layer its weights, biases and their changes, then its outputs and deltas."""

    def __init__(self, picture: StepPicture, marked: Sequence[Link | None]) -> None:
        self._picture, self._marked, self._name = picture, marked, picture.name
        layers = range(len(picture.name.wiring.sizes))
        self._shown = [picture.visible(layer, _MATRIX_SIDE, marked[0]) for layer in layers]

    def html(self, stacked: bool) -> str:
        """`stacked` puts changes and deltas below their weights and outputs, not beside them."""
        wiring, name = self._name.wiring, self._name
        lines = [self._line(self._outputs(0))]
        for layer in wiring.layers:
            wide = stacked and len(self._shown[layer]) > 1
            for sources, below in [(self._shown[layer - 1], ""), ([0], "0")][: 1 + wiring.biases]:
                symbol = name.matrix(layer)._replace(below=below)
                changed = symbol._replace(
                    base=("Δ" if self._picture.trace.update else "S") + symbol.base
                )
                pair = ((symbol, self._picture.weight), (changed, self._picture.change))
                cells = [
                    self._weights(each, layer, sources, value)
                    for each, value in pair[: 1 + wiring.trainable]
                ]
                # Changes that are not yet known do not earn rows of their own.
                known = self._picture.cursor.phase >= Phase.CHANGES
                lines += map(self._line, cells[: 1 + known] if wide else ["".join(cells)])
            cells = [self._outputs(layer), *[self._deltas(layer)] * self._picture.has_deltas]
            lines += map(self._line, cells if wide else ["".join(cells)])
        if any(len(shown) < size for shown, size in zip(self._shown, wiring.sizes, strict=True)):
            units = "; ".join(
                " ".join(str(name.unit(Unit(n, each))) for each in shown)
                for n, shown in enumerate(self._shown)
            )
            lines.append(_note(f"Only these units are shown: {units}", False))
        return "".join(lines)

    def _line(self, cells: str) -> str:
        return f'<table cellspacing="{look.px(3)}"><tr>{cells}</tr></table>'

    def _cell(
        self, value: float | None, role: Role, fill: str | None, link: Link | None = None
    ) -> str:
        words = "·" if value is None else _coloured(Number(value, role), self._picture.decimals)
        if link:
            style = f"text-decoration:none; color:{look.theme.muted}"
            words = f'<a href="{link_address(link)}" style="{style}">{words}</a>'
        return _cell(f"&nbsp;{words}&nbsp;", f'align="right" bgcolor="{fill or look.theme.card}"')

    def _bracketed(self, symbol: Symbol, grid: list[list[str]]) -> str:
        rule = f"1px solid {look.theme.ink}"
        ends = f"border-top:{rule}; border-bottom:{rule}"
        left, right = (
            f'<td rowspan="{len(grid)}" width="3" style="border-{side}:{rule}; {ends}"></td>'
            for side in ("left", "right")
        )
        body = "".join(
            f"<tr>{left * (not n)}{''.join(cells)}{right * (not n)}</tr>"
            for n, cells in enumerate(grid)
        )
        table = f'<table style="border-collapse:collapse" cellpadding="1">{body}</table>'
        return "".join(
            _cell(each, 'valign="middle"') for each in (f"{_symbol(symbol)} =", table, "&nbsp;")
        )

    def _outputs(self, layer: int) -> str:
        symbol = self._name.unit(Unit(layer, 1))._replace(below="")
        return self._vector(symbol, layer, self._picture.output, "value")

    def _deltas(self, layer: int) -> str:
        return self._vector(self._name.delta(layer), layer, self._picture.delta, "delta")

    def _vector(
        self, symbol: Symbol, layer: int, value: Callable[[Unit], float | None], role: Role
    ) -> str:
        picture, glow = self._picture, mix(look.theme.card, look.theme.accent, 0.16)
        in_hand = (picture.cursor.phase > Phase.FORWARD) == (role == "delta")
        units = [Unit(layer, number) for number in self._shown[layer]]
        cells = [
            self._cell(value(unit), role, glow if in_hand and unit in picture.active else None)
            for unit in units
        ]
        return self._bracketed(symbol, [cells])

    def _weights(
        self,
        symbol: Symbol,
        layer: int,
        sources: Sequence[int],
        value: Callable[[Link], float | None],
    ) -> str:
        theme, lit = look.theme, set(self._picture.lit)

        def cell(link: Link) -> str:
            if not self._name.wiring.holds(link):
                return _cell("")
            strength = 0.38 if link in self._marked else 0.16 if link in lit else 0
            return self._cell(value(link), "weight", mix(theme.card, theme.muted, strength), link)

        grid = [
            [cell(Link(layer, source, unit)) for unit in self._shown[layer]] for source in sources
        ]
        return self._bracketed(symbol, grid)
