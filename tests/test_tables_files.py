"""However a table is saved, load_table finds the same cells, or says why it cannot."""

import io
import zipfile

import openpyxl
import pytest

from adaboost_teach.tables import load_table, source, table_columns

CLEAN = "size,colour,y\n1.5,red,no\n20,blue,yes\n3.25,red,yes\n7,blue,no\n5,red,no\n"
X = [[1.5, 1], [20, 0], [3.25, 1], [7, 0], [5, 1]]
Y = [-1, 1, 1, -1, -1]
HEADER, BODY = CLEAN.split("\n", 1)
ROWS = [line.split(",") for line in CLEAN.splitlines()]

SAVED = {
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "aligned with spaces": " " + CLEAN.replace(",", "   "),
    "spaces and decimal commas": CLEAN.replace(",", " ").replace(".", ","),
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "space after comma": CLEAN.replace(",", ", "),
    "BOM and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "empty rows": "\n" + CLEAN.replace("\n", "\n,,\n \n"),
    "empty columns": "".join(f",{line},\n" for line in CLEAN.splitlines()),
    "title": "My small table\n\n" + CLEAN,
    "wide title": "Fruit, weighed, sorted, tasted, 2024\n" + CLEAN,
    "details": "Year,2024\nSource,market\n" + CLEAN,
    "group names": "Looks,,Taste\n" + CLEAN,
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "NumPy's header": "# " + CLEAN.replace(",", " "),
    "code fence": f"```csv\n{CLEAN}```\n",
    "units": f"{HEADER}\ncm,,\n{BODY}",
    "totals": CLEAN + "Total,,5\n",
    "joined files": CLEAN.replace("7,", HEADER + "\n7,"),
    "R's row names": "size colour y\n"
    + "".join(f'"r{i}" {" ".join(row)}\n' for i, row in enumerate(ROWS[1:])),
}


@pytest.mark.parametrize("label", ["y", -1])
@pytest.mark.parametrize("way", SAVED)
def test_same_result_as_the_clean_file(way, label):
    data = load_table(SAVED[way].encode(), label)
    assert data.feature_names == ("size", "colour is red")
    assert (data.X.tolist(), data.y.tolist()) == (X, Y)
    assert table_columns(SAVED[way].encode())[-3:] == ["size", "colour", "y"]


def test_rows_are_numbered_as_in_the_file():
    data = load_table(b"Title\n\nx,y\n5,a\n\n6,\n2,b\n", "y")
    assert data.rows.tolist() == [4, 7]
    assert data.notes == ("Skipped row 1, above the header.", "Skipped row 6: no label.")


def test_a_full_row_of_units():
    file = f"{HEADER}\ncm,name,answer\n{BODY}".encode()
    assert load_table(file, "y").X.tolist() == X
    with pytest.raises(ValueError, match="header=1"):
        load_table(file, -1)
    assert load_table(file, -1, header=1).X.tolist() == X


@pytest.mark.parametrize("word", ["Total", "Sum:", "合计", ""])
def test_a_totals_row_is_no_member_of_the_rest(word):
    file = f"g,x,y\na,1,1\nb,5,0\na,2,1\nb,9,0\n{word},17,2\n".encode()
    assert load_table(file, "y", positive=1).rows.tolist() == [2, 3, 4, 5]


@pytest.mark.parametrize(
    "text",
    [
        BODY,
        "My table\n" + BODY,
        "?,red,no\n" + BODY,
        "oops,red,no\n" + BODY,
        "4,purple,no\n" + BODY,
        ",,no\n" + BODY,
        "sunny,hot,no\nrain,cool,yes\nsunny,cool,yes\nrain,hot,no\n",
        "fog,mild,no\n" + "rain,cool,yes\nsunny,hot,no\n" * 3,
    ],
)
def test_a_first_row_of_data_is_not_lost(text):
    data = load_table(text.encode(), -1)
    assert len(data) == sum("," in line for line in text.splitlines())
    assert table_columns(text.encode()) == ["column 1", "column 2", "column 3"]
    assert len(load_table(text.encode(), "column 3")) == len(data)


@pytest.mark.parametrize("label", ["play", -1])
def test_a_header_above_text(label):
    file = b"sky,air,play\n" + b"rain,cool,yes\nsunny,hot,no\n" * 2
    assert load_table(file, label).feature_names == ("sky is sunny", "air is hot")


@pytest.mark.parametrize("header", ["2019,2020,rich", "0,1,2"])
def test_a_header_of_numbers(header):
    file = f"{header}\n5.5,6,0\n7,8.5,1\n3,2.5,0\n9,9.5,1\n".encode()
    names = header.split(",")
    assert table_columns(file) == names
    assert load_table(file, names[-1]).feature_names == tuple(names[:2])
    with pytest.raises(ValueError, match="header=1.*header=None"):
        load_table(file, -1, positive=1)
    assert len(load_table(file, -1, header=1)) == 4
    assert len(load_table(file, -1, header=None, positive=1)) == 5


def test_repeated_names_are_told_apart():
    file = b"x,x,y\n1,5,a\n3,2,b\n"
    assert load_table(file, "y").feature_names == ("x (column 1)", "x (column 2)")
    with pytest.raises(ValueError, match="does not pick out one column"):
        load_table(file, "x")


def test_short_rows_have_missing_cells():
    data = load_table(b"y,a,b\nno,1\nyes,2,4\nno,7,8\n", "y")
    assert data.X.tolist() == [[1, 6], [2, 4], [7, 8]]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("", {}, "empty"),
        ("x,y\n", {}, "no rows"),
        ("y\na\nb\n", {}, "one column"),
        (CLEAN + "1,200,red,no\n", {}, "Row 7 has 4 cells where 3"),
        ("a b y\n1 2 no\n3 yes\n4 5 yes\n", {}, "Row 3 has 2 cells where 3"),
        (CLEAN.replace("blue", '"blue'), {}, "quotation mark"),
        (CLEAN + '1,"red,no\n', {}, "quotation mark"),
        (CLEAN, {"header": 0}, "counted from 1"),
        (CLEAN, {"sep": "::"}, "one character"),
        (CLEAN, {"encoding": "no-such"}, "encoding="),
        ("PK\x03\x04 cut short", {}, "no readable xlsx"),
    ],
)
def test_messages(text, options, message):
    with pytest.raises(ValueError, match=message):
        load_table(text.encode(), "y", **options)


@pytest.mark.parametrize(
    ("word", "encoding"),
    [(word, "cp1252") for word in ["Größe", "São Paulo", "°C", "café", "ação", "it’s"]]
    + [(word, "gbk") for word in ["好瓜", "是", "含糖率", "喆"]],
)
def test_short_files_decode(word, encoding):
    for saved_as in (encoding, "utf-8", "utf-8-sig", "utf-16"):
        assert table_columns(f"{word},y\n1,a\n2,b\n".encode(saved_as)) == [word, "y"]


@pytest.mark.parametrize("sep", [";", "\t", " ", ","])
def test_many_rows_of_spaces_do_not_hide_the_separator(sep):
    file = "size,y\n1.5,a\n2,b\n7,a\n".replace(",", sep).replace("\n", "\n  \n \n")
    data = load_table(file.encode(), "y")
    assert (data.X.ravel().tolist(), data.rows.tolist()) == ([1.5, 2, 7], [4, 7, 10])


def test_a_full_stop_makes_no_new_category_or_class():
    data = load_table(b"city,y\nRome,yes\nRome.,Yes.\nOslo,no\nRome,no\nOslo,yes\n", "y")
    assert (data.X.ravel().tolist(), data.y.tolist()) == ([1, 1, 0, 1, 0], [1, 1, -1, -1, 1])


@pytest.mark.parametrize("word", ["輔蔀表", "븐즛쇽", "ÆþŁ", "👍🎨", "ξψζ"])
def test_utf8_is_utf8_however_odd_it_looks(word):
    assert table_columns(f"{word},y\n1,a\n2,b\n".encode()) == [word, "y"]


@pytest.mark.parametrize("encoding", ["cp1251", "utf-8-sig", "utf-16-le"])
def test_encoding_overrides(encoding):
    file = "вес,y\n1,a\n2,b\n".encode(encoding)
    assert load_table(file, "y", encoding=encoding).feature_names == ("вес",)


def workbook(merge=None, **sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        page = book.create_sheet(name)
        for row in rows:
            page.append(row)
    if merge:
        page.merge_cells(merge)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("content", [CLEAN.encode(), workbook(data=ROWS)], ids=["csv", "xlsx"])
def test_every_kind_of_source(content, tmp_path):
    path = tmp_path / "table.dat"
    path.write_bytes(content)
    for given in (path, str(path), content, memoryview(content), io.BytesIO(content)):
        assert load_table(given, "y").X.tolist() == X


def test_sheets():
    file = workbook(about=[["by", "me"], ["on", "Monday"]], data=[["Title"], [], *ROWS])
    assert load_table(file, "y").rows.tolist() == [4, 5, 6, 7, 8]
    file = workbook(train=ROWS, test=ROWS[:3])
    with pytest.raises(ValueError, match="sheet='train'"):
        load_table(file, "y")
    assert len(load_table(file, "y", sheet="Test")) == 2


def test_a_label_merged_down_belongs_to_each_row():
    file = workbook("B2:B3", data=[["x", "y"], [5, "a"], [2, None], [7, "b"]])
    assert load_table(file, "y").y.tolist() == [-1, -1, 1]


def test_size_limit(monkeypatch, tmp_path):
    monkeypatch.setattr(source, "MAX_BYTES", 1000)
    path, packed = tmp_path / "big.csv", io.BytesIO()
    path.write_text(CLEAN * 100)
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as parts:
        parts.writestr("xl/worksheets/sheet1.xml", " " * 5000)
    for given in (path, path.read_bytes(), io.BytesIO(path.read_bytes()), packed.getvalue()):
        with pytest.raises(ValueError, match="larger than the limit"):
            load_table(given, "y")


def test_an_address_is_not_fetched(tmp_path):
    path = tmp_path / "table.csv"
    path.write_text(CLEAN)
    with pytest.raises(ValueError, match="fetches no address"):
        load_table(path.as_uri(), "y")


def test_a_total_that_equals_a_class_is_still_a_total():
    file = b"x,y\n4,1\n1,0\n8,0\n2,0\nTotal,1\n"
    assert load_table(file, "y").rows.tolist() == [2, 3, 4, 5]


def test_a_label_column_named_after_one_of_its_classes():
    file = b"length,spam\n1,ham\n5,spam\n3,ham\n9,spam\n"
    assert len(load_table(file, "spam")) == 4
    with pytest.raises(ValueError, match="header=1"):
        load_table(file, -1)
