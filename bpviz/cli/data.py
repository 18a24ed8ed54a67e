"""`bpviz data`"""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from textwrap import fill

from bpviz.api.sources import is_table
from bpviz.cli.flags import add_table_options, reading_options
from bpviz.cli.output import print_json
from bpviz.data.generators import DATA_SETS
from bpviz.errors import InputError
from bpviz.files.tables import SEPARATORS, Reading, read_table
from bpviz.files.tables.options import MARKS


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="CSV, TSV, text, xlsx, ods or ARFF")
    add_table_options(parser)


def run(options: Namespace) -> None:
    built_in = str(options.file) in DATA_SETS and not options.file.exists()
    if built_in or not is_table(options.file):
        raise InputError(f"data reads a table's file, and {options.file} is not one")
    reading = read_table(options.file, reading_options(options))
    if not options.json:
        print(f"{options.file.name}: {reading.summary}", *_report(reading), sep="\n")
        return
    print_json(
        {
            "rows": len(reading.table),
            "inputs": reading.inputs,
            "targets": reading.targets,
            "task": reading.task,
            "classes": reading.table.classes or None,
            "ignored": reading.ignored,
            "dropped_rows": len(reading.dropped_lines),
            "dropped_lines": reading.dropped_lines,
            "notes": reading.notes,
            "first_row": reading.first_row,
        }
    )


def _report(reading: Reading) -> list[str]:
    scan = reading.scan
    layout = ["a header" if scan.header else "no header", f"decimal {MARKS[scan.decimal]}"]
    if scan.separator:
        layout.append(f"{SEPARATORS[scan.separator]}-separated")
    first = [cell if isinstance(cell, str) else f"{cell:.15g}" for cell in reading.first_row]
    lists = {
        "layout": layout,
        "inputs": list(reading.inputs),
        "first row": first,
        "classes": list(reading.table.classes),
    }
    return [
        fill(", ".join(items), 100, initial_indent=f"  {title:11}", subsequent_indent=" " * 13)
        for title, items in lists.items()
        if items
    ] + list(reading.notes)
