import csv
import io
import zipfile
from contextlib import suppress
from html import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bpviz import limits
from bpviz.errors import InputError
from bpviz.files.tables import ReadOptions, read_table

CLEAN = "a,b,kind\n1,2.5,4\n3,-4,2\n5,6e1,4\n7,8,2\n"
POINTS = [[1, 2.5], [3, -4], [5, 60], [7, 8]]
ARFF = """% two lengths
@RELATION r
@ATTRIBUTE 'a b'\tREAL
@attribute\tgrade {1,2}
@attribute class {yes,no}
@DATA
1.5,1,yes
?,2,no
2.5,2,no
"""


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tables")

    def read_(content, encoding="utf-8", name="file", **options):
        data = content if isinstance(content, bytes) else content.encode(encoding)
        (folder / name).write_bytes(data)
        return read_table(folder / name, ReadOptions(**options))

    return read_


def zipped(parts):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, text in parts.items():
            archive.writestr(zipfile.ZipInfo(name), text)
    return content.getvalue()


def ods(**sheets):
    def cell(value):
        if isinstance(value, str):
            words = f'office:value-type="string"><text:p>{escape(value)}</text:p>'
            return f"<table:table-cell {words}</table:table-cell>"
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'

    tables = "".join(
        f'<table:table table:name="{name}">'
        + "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
        + "</table:table>"
        for name, rows in sheets.items()
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:document-content>{tables}</office:document-content>",
        }
    )


def xlsx(cells, extent="B3:C6"):
    written = "".join(f'<row><c r="{at}"><v>{value}</v></c></row>' for at, value in cells.items())
    links = '<Relationships><Relationship Id="r" Target="{}" Type="{}"/></Relationships>'
    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/"
    return zipped(
        {
            "_rels/.rels": links.format("xl/workbook.xml", kind + "officeDocument"),
            "xl/workbook.xml": '<workbook><sheets><sheet name="S" r:id="r"/></sheets></workbook>',
            "xl/_rels/workbook.xml.rels": links.format("worksheets/s.xml", kind + "worksheet"),
            "xl/worksheets/s.xml": f'<worksheet><dimension ref="{extent}"/>'
            f"<sheetData>{written}</sheetData></worksheet>",
        }
    )


@pytest.mark.parametrize(
    "text",
    [
        *(CLEAN.replace("\n", ending) for ending in ("\n", "\r\n", "\r", "\n\n", ",\n", "\n,,\n")),
        *(CLEAN.replace(",", separator) for separator in (";", "\t", "|", ", ", "   ")),
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace("2.5", '"2,5"').replace("-", "−"),
        "Results, first try\nBy the lab,,\n\n" + CLEAN + "\nSource: the lab\n",
        CLEAN + "Total,66.5,12\n",
        '"a" "b" "kind"\n"1" 1 2.5 4\n"2" 3 -4 2\n"3" 5 60 4\n"4" 7 8 2\n',
    ],
)
def test_ordinary_spellings_give_the_same_table(read, text):
    table = read(text).table
    assert (table.inputs.tolist(), table.labels.tolist()) == (POINTS, [1, 0, 1, 0])
    assert (table.input_names, table.classes) == (("a", "b"), ("2", "4"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("name", ["Größe", "año", "price €", "µg/m³", "°C"])
def test_usual_encodings(read, encoding, name):
    assert read(name + CLEAN[1:], encoding).inputs == (name, "b")


def test_a_table_without_a_header_keeps_its_first_row(read):
    assert read("1,2,rock\n3,4,mine\n").table.labels.tolist() == [1, 0]
    assert read("1,?,0\n3,4,1\n5,6,0\n").dropped_lines == (1,)


def test_a_header_that_could_be_data_is_noted(read):
    assert "Line 1 is taken as the header" in read("0,1,2\n1.5,2.5,0\n2.5,3.5,1\n").notes[0]
    assert "Line 1 is taken as the header" in read("sky,go\nrain,no\nsun,yes\n").notes[0]


def test_roles_and_task_can_be_chosen(read):
    table = read(CLEAN, target="B,1").table
    assert (table.target_names, table.input_names, table.classes) == (("b", "a"), ("kind",), ())
    assert read(CLEAN, task="regress").table.targets[:, 0].tolist() == [4, 2, 4, 2]
    assert read(CLEAN, inputs="b").ignored == ("a",)


def test_all_that_is_left_out_is_reported(read):
    rows = [f"{n},{900 - n},{'ab'[n % 2]},{n / 2},{n % 3},seen on day {n}" for n in range(1, 21)]
    rows[4] = rows[4].replace("2.5", "NA")
    reading = read("\n".join(["Survey", "n,PatientID,site,dose,grade,story", *rows]))
    assert (reading.ignored, reading.dropped_lines) == (("n", "PatientID", "story"), (7,))
    assert reading.table.input_names == ("site = a", "site = b", "dose")
    assert (reading.first_row, reading.table.inputs[0].tolist()) == (("b", 0.5), [0, 1, 0.5])
    assert [note.split()[0] for note in reading.table.omissions] == [
        "Ignored",
        "Dropped",
        "Skipped",
    ]


def test_markup_and_formulas_stay_text(read):
    reading = read("<b>x</b>,'=1+1,'@y\n1,2,'-a\n3,4,'+b\n")
    assert (reading.inputs, reading.targets) == (("<b>x</b>", "=1+1"), ("@y",))
    assert reading.table.classes == ("+b", "-a")


def test_thousands_need_evidence_or_a_choice(read):
    text = "a;y\n1,234;0\n5,678;1\n"
    assert read(text, decimal=".").first_row == (1234,)
    assert read(text, decimal=",").first_row == read(text + "0,5;1\n").first_row == (1.234,)
    assert read("a;b;y\n1.234;0,5;0\n5.678;1;1\n").first_row == (1234, 0.5)


def test_arff(read):
    reading = read(ARFF)
    assert reading.table.input_names == ("a b", "grade = 1", "grade = 2")
    assert (reading.dropped_lines, reading.table.classes) == ((8,), ("no", "yes"))


def test_workbooks(read):
    book = ods(Cover=[["Notes"]], Data=[["x", "y"], [1.234, "a"], [2, "b"]], More=[[7, 0], [8, 1]])
    assert read(book, name="b.ods").first_row == (1.234,)
    assert read(book, name="b.ods", decimal=",").first_row == (1.234,)
    assert read(book, name="b.ods", sheet="More").first_row == (7,)
    cells = {"B3": 1.5, "C3": 0, "B4": 2.5, "B6": 3.5, "C6": 1}
    reading = read(xlsx(cells), name="b.xlsx")
    assert (reading.table.inputs.tolist(), reading.dropped_lines) == ([[1.5], [3.5]], (4,))
    with pytest.raises(InputError, match="limit"):
        read(xlsx(cells, "A1:C600000"), name="b.xlsx")
    with pytest.raises(InputError, match="damaged"):
        read(book[:-30], name="b.ods")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("a,b\n", "line 1"),
        ("1\n2\n3\n", "one column"),
        (CLEAN + "1,2\n", "line 6 has 2 columns"),
        ("a,b,y\n1,5,2,5,0\n3,5,4,5,1\n", "line 1 has 3 columns"),
        (CLEAN.replace("-4", "4o"), "line 3, b: '4o' is not a number"),
        (CLEAN.replace("-4", "1_0"), "line 3, b"),
        (CLEAN.replace("-4", "4%"), "line 3, b"),
        (CLEAN.replace("-4", "inf"), "line 3, b"),
        (CLEAN.replace("-4", '"4'), "line 3 has a quote"),
        (CLEAN.replace("-4", '"4,5"'), "line 3, b: '4,5' has a decimal comma"),
        (CLEAN.replace("-4", "\0"), "line 3 holds a zero byte"),
        ("a;y\n1,234;0\n5,678;1\n", "line 2, a: '1,234' could have decimals or thousands"),
        ("1,2x,0\n3,4,1\n5,6,0\n", "line 1 has '2x' among numbers"),
        (ARFF + "1,2,maybe\n", "line 10 is not valid ARFF"),
        ("1,2\n" * (limits.TABLE_ROWS + 1), "500,000 rows"),
        ("1," * limits.TABLE_COLUMNS + "1\n", "2,000 columns"),
        ("".join(f"{n / 7},c{n % 201}\n" for n in range(900)), "limit of 200"),
    ],
    ids=lambda value: value[:24].replace("\0", ""),
)
def test_damage_and_doubt_are_refused_with_the_cause(read, text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


NUMBERS = st.floats(-1e9, 1e9).filter(lambda value: repr(value)[-4:-3] != ".")


@given(
    st.lists(st.tuples(NUMBERS, NUMBERS), min_size=2, max_size=30),
    st.sampled_from(",;\t| "),
    st.sampled_from(".,"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from(["", "Measurements\n\n"]),
)
def test_tables_round_trip(read, points, separator, mark, quoting, title):
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, quoting=quoting)
    writer.writerow(["width, mm", 'the "b"', "kind"])
    for at, point in enumerate(points):
        writer.writerow([*(repr(each).replace(".", mark) for each in point), "pq"[at % 2]])
    table = read(title + text.getvalue(), inputs="1,2").table
    assert table.inputs.tolist() == [list(point) for point in points]
    assert (table.input_names, table.classes) == (("width, mm", 'the "b"'), ("p", "q"))


SAMPLES = [
    ("file", CLEAN.encode()),
    ("file", b"T\nx;c;y\n1,5;a;2\n2,5;b;NA\n3;a;4,25\n"),
    ("file", ARFF.encode()),
    ("b.xlsx", xlsx({"B3": 1.5, "C3": 0, "B4": 2.5, "C4": 1})),
]
SCRAPS = st.sampled_from([bytes([each]) for each in b"\n,;\t \"'?#%{@.e-"]) | st.binary(max_size=3)


@pytest.mark.parametrize(("name", "sample"), SAMPLES, ids=["csv", "semicolons", "arff", "xlsx"])
@given(edits=st.lists(st.tuples(st.floats(0, 1), st.integers(0, 12), SCRAPS), max_size=6))
def test_a_mutated_file_is_read_or_refused(read, name, sample, edits):
    for where, length, scrap in edits:
        at = int(where * len(sample))
        sample = sample[:at] + scrap + sample[at + length :]
    with suppress(InputError):
        table = read(sample, name=name).table
        assert table.inputs.size and (abs(table.inputs) <= limits.DATA_MAGNITUDE).all()


def test_a_unit_in_every_cell_is_taken_off_but_labels_and_mixed_units_stay_text(read):
    rows = ["1.5 m,70kg,2B,1 m,a", "missing,1kg,2B,1 m,a", "2 m,-8kg,3B,5 cm,b", "3 m,9kg,2B,1 m,b"]
    reading = read("\n".join(["tall,mass,form,mixed,y", *rows]))
    assert reading.first_row == (1.5, 70, "2B", "1 m") and reading.dropped_lines == (3,)
    assert any("without their kg" in note for note in reading.notes)


@pytest.mark.parametrize(
    ("typed", "classes", "note"),
    [
        ("YES no yes No yes no", ("no", "yes"), "read as one"),
        ("a A b a A b", ("A", "a", "b"), "kept apart"),
        ("AaBb aabb AaBb aabb", ("AaBb", "aabb"), "kept apart"),
    ],
)
def test_capitals_make_another_class_only_in_codes(read, typed, classes, note):
    reading = read("x,y\n" + "".join(f"{n}.5,{name}\n" for n, name in enumerate(typed.split())))
    assert reading.table.classes == classes
    assert any(note in each for each in reading.notes)
