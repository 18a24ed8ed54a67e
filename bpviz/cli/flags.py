"""The settings flags that every command shares."""

from argparse import SUPPRESS, ArgumentParser, BooleanOptionalAction, Namespace
from pathlib import Path
from typing import Any

from bpviz.api.sources import Request
from bpviz.files.tables.options import OPTIONS, WORDS, ReadOptions, typed_options
from bpviz.training.experiment import Experiment
from bpviz.training.typed_settings import FLAGS


def add_settings(parser: ArgumentParser) -> None:
    for title, flags in FLAGS.items():
        group = parser.add_argument_group(title)
        for name, flag in flags.items():
            kind: dict[str, Any] = {"action": BooleanOptionalAction}
            if flag.read:
                kind = {"type": flag.read, "metavar": flag.value}
            group.add_argument(
                f"--{name.replace('_', '-')}", default=SUPPRESS, help=flag.help, **kind
            )
        if title == "network":
            group.add_argument("--weights", type=Path, metavar="FILE", help="start from this JSON")
        if title == "data":
            tip = "for app:zip: your own rows of a label and 256 pixels"
            group.add_argument("--table", type=Path, metavar="FILE", help=tip)
            add_table_options(group)


def add_table_options(parser: Any) -> None:
    parser.add_argument("--target", metavar="COLUMNS", help="names or numbers; the last by default")
    parser.add_argument("--inputs", metavar="COLUMNS", help="names or numbers")
    for name, tip in (
        ("task", "for a table"),
        ("header", "whether the first row names the columns"),
        ("separator", "what parts the columns"),
        ("decimal", "the decimal mark"),
    ):
        parser.add_argument(f"--{name}", type=str.lower, choices=list(WORDS[name]), help=tip)
    parser.add_argument("--sheet", metavar="NAME", help="of a workbook, by name or number")


def reading_options(options: Namespace) -> ReadOptions:
    return typed_options({name: getattr(options, name) for name in OPTIONS})


def request_from(options: Namespace) -> Request:
    settings = {
        name: value for name, value in vars(options).items() if name in Experiment.model_fields
    }
    reading = reading_options(options)
    return Request(options.source, settings, options.weights, reading, own_digits=options.table)
