"""Which command a line asks for, and with what options."""

import math
import re
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable
from difflib import get_close_matches
from typing import NamedTuple, NoReturn

from bpviz import __version__
from bpviz.api.sources import Request
from bpviz.cli import data, export, listing, study, trace, train
from bpviz.cli.flags import add_settings, request_from
from bpviz.errors import InputError
from bpviz.numbers import as_decimal
from bpviz.training.presets import FIRST_LAUNCH
from bpviz.training.typed_settings import count_option

_SOURCE = "a data set's id, lesson:ID[:SCENE], app:ID, a table, a .bpviz file or a lesson's .toml"


class Command(NamedTuple):
    summary: str
    run: Callable[[Namespace], int | None]
    add_options: Callable[[ArgumentParser], None] = lambda parser: None
    trains: bool = True  # takes a SOURCE and settings


COMMANDS = {
    "list": Command("name the data sets, lessons and applications", listing.run, trains=False),
    "train": Command("train without a window, and report", train.run, train.add_options),
    "trace": Command("print every number of the first updates", trace.run, trace.add_options),
    "study": Command("train many runs: restarts, folds and sweeps", study.run, study.add_options),
    "export": Command(
        "write a picture, a film, a handout or a table", export.run, export.add_options
    ),
    "data": Command("show how a table is read", data.run, data.add_options, trains=False),
}


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


def _with_negatives_attached(arguments: list[str]) -> list[str]:
    """argparse takes -1e-3 for a flag, and would complain of that instead of the value's range."""
    joined: list[str] = []
    for each in arguments:
        if joined and joined[-1].startswith("--") and re.match(r"-[\d.]", each):
            joined[-1] += f"={each}"
        else:
            joined.append(each)
    return joined


def _check_spelling(arguments: list[str]) -> None:
    """The window takes one SOURCE, so a word before another may be a mistyped command."""
    two_words = len(arguments) > 1 and not any(each.startswith("-") for each in arguments[:2])
    if two_words and (near := get_close_matches(arguments[0].lower(), COMMANDS, 1)):
        raise InputError(f"there is no command {arguments[0]}; did you mean {near[0]}?")


def parse(arguments: list[str]) -> Namespace:
    arguments = _with_negatives_attached(arguments)
    name = arguments[0] if arguments else None
    if name not in COMMANDS:
        _check_spelling(arguments)
        return _window_parser().parse_args(arguments)
    command = COMMANDS[name]
    parser = _Parser(
        f"bpviz {name}",
        "%(prog)s SOURCE [settings] [options]" if command.trains else None,
        command.summary,
        allow_abbrev=False,
    )
    parser.set_defaults(command=command.run)
    parser.add_argument("--json", action="store_true", help="print JSON instead of a report")
    command.add_options(parser)
    if command.trains:
        parser.add_argument("source", metavar="SOURCE", help=_SOURCE)
        add_settings(parser)
    return parser.parse_args(arguments[1:])


def _window_parser() -> ArgumentParser:
    commands = "\n".join(f"  bpviz {name:7}{each.summary}" for name, each in COMMANDS.items())
    parser = _Parser(
        "bpviz",
        "bpviz [SOURCE] [settings] [--pace N|max] [--present]",
        f"Open the window, paused. Other commands, each with its own --help:\n\n{commands}",
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.set_defaults(command=_open_window)
    parser.add_argument("source", metavar="SOURCE", nargs="?", help=_SOURCE)
    parser.add_argument("--version", action="version", version=f"bpviz {__version__}")
    parser.add_argument("--pace", metavar="N|max", help="epochs a second")
    parser.add_argument("--present", action="store_true", help="full screen, with large type")
    parser.add_argument("--display", metavar="N", help="the one to present on; the last by default")
    add_settings(parser)
    return parser


def _pace(text: str) -> float:
    try:
        pace = math.inf if text.lower() == "max" else float(as_decimal(text))
    except ValueError:
        pace = 0.0
    if not pace > 0:
        raise InputError(f"pace must be a number of epochs a second above 0, or max, not {text}")
    return pace


def _open_window(options: Namespace) -> int:
    from bpviz.ui.launch import launch

    pace = None if options.pace is None else _pace(options.pace)
    unnamed, options.source = options.source is None, options.source or FIRST_LAUNCH
    request = request_from(options)
    display = count_option("display", options.display, 1, 99) if options.display else None
    return launch(request, pace, options.present, display, recover=unnamed and request == Request())
