"""How numbers, names and missing values are spelled."""

import re
from unicodedata import normalize

from bpviz.files.tables.options import Mark

MISSING = {
    *("", "?", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "<NA>"),
    *("#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?"),
}
# Among words, these can be values: a class called "-", a treatment called "none".
MISSING_NUMBER = MISSING | {"-", "--", "–", "—", ".", "na", "None", "none", "missing"}
UNITS = "%$€£"
# One letter straight after a number is more likely a label, such as 2B.
MEASURED = re.compile(r"^[-+−]?[\d.,]*\d(?: (?=\D)|(?=°|[^\W\d]{2}))([^\s.,\d][^\s\d]{0,7})$")

_GAPS = " '’\u00a0\u202f"
_OTHER: dict[Mark, str] = {".": ",", ",": "."}


def _spelling(mark: Mark) -> str:
    grouped = rf"[1-9]\d{{0,2}}(?:[{_OTHER[mark]}{_GAPS}]\d{{3}})+"
    return rf"[-+−]?(?:(?:{grouped}|\d+)(?:[{mark}]\d+|\.)?|[{mark}]\d+)(?:[eE][-+]?\d+)?"


_NUMBER = {mark: re.compile(_spelling(mark)) for mark in _OTHER}
_PLAIN = {
    mark: str.maketrans({"−": "-", mark: "."} | dict.fromkeys(other + _GAPS, ""))
    for mark, other in _OTHER.items()
}
# These two search a column's cells, one to a line.
PROVES = {
    mark: re.compile(rf"^(?!{_spelling(',' if mark == '.' else '.')}$){_spelling(mark)}$", re.M)
    for mark in _OTHER
}
TWO_WAYS = re.compile(r"^[-+−]?[1-9]\d{0,2}[.,]\d{3}$", re.M)


def number(cell: str, mark: Mark) -> float | None:
    return float(cell.translate(_PLAIN[mark])) if _NUMBER[mark].fullmatch(cell) else None


def looks_numeric(cell: str) -> bool:
    """With either decimal mark."""
    cell = cell.strip().strip(UNITS).strip()
    return any(spelling.fullmatch(cell) for spelling in _NUMBER.values())


def words(cell: str) -> str:
    """On one line, and without the apostrophe that keeps a spreadsheet from running a formula."""
    cell = normalize("NFC", " ".join(cell.split()))
    return cell[1:] if cell.startswith(("'=", "'+", "'-", "'@")) else cell


def quoted(cell: str) -> str:
    return repr(cell if len(cell) <= 40 else cell[:39] + "…")
