"""What a user may say about a table. Whatever is None is worked out from the file."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, Literal, get_args

from bpviz.errors import InputError

Task = Literal["classify", "regress"]
Mark = Literal[".", ","]
Choice = str | tuple[int, ...]  # comma-separated names or numbers from 1; or positions from 0

# In order of preference, where several fit a file equally well.
SEPARATORS = {"\t": "tab", ";": "semicolon", "|": "bar", ",": "comma", " ": "space"}
MARKS: dict[Mark, str] = {".": "point", ",": "comma"}
# The options that are one of a few words, and what each word stands for.
WORDS: dict[str, dict[str, Any]] = {
    "task": {word: word for word in get_args(Task)},
    "header": {"yes": True, "no": False},
    "separator": {word: sign for sign, word in SEPARATORS.items()},
    "decimal": {word: sign for sign, word in MARKS.items()},
}


@dataclass(frozen=True)
class ReadOptions:
    target: Choice | None = None
    task: Task | None = None
    inputs: Choice | None = None
    header: bool | None = None
    separator: str | None = None
    decimal: Mark | None = None
    sheet: str | None = None


OPTIONS = tuple(each.name for each in fields(ReadOptions))


def typed_options(typed: Mapping[str, Any]) -> ReadOptions:
    """As a user gives them: in words, with columns by name or counted from 1."""
    return ReadOptions(
        **{name: _meaning(name, value) for name, value in typed.items() if value is not None}
    )


def _meaning(name: str, value: Any) -> Any:
    if name not in OPTIONS:
        raise InputError(f"a table's options are {', '.join(OPTIONS)}, not {name}")
    if name not in WORDS:
        return ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
    for word, meaning in WORDS[name].items():
        if value in (word, meaning):
            return meaning
    raise InputError(f"{name} must be {' or '.join(WORDS[name])}, not {value}")
