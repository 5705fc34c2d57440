"""However a table is saved, load_table finds the same cells, or says why it cannot."""

import io
import sys
import zipfile
from contextlib import suppress

import chardet
import openpyxl
import pandas as pd
import pytest
import xlwt
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow

from adaboost_teach import boost
from adaboost_teach.tables import load_table, source, table_columns
from adaboost_teach.tables.source import Question
from adaboost_teach.tables.text import decode
from tests.helpers.files import CLEAN, ROWS, workbook

X = [[1.5, 1], [20, 0], [3.25, 1], [7, 0], [5, 1]]
Y = [-1, 1, 1, -1, -1]
HEADER, BODY = CLEAN.split("\n", 1)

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
    "rows in quotes": "".join(f'"{line}"\r\n' for line in CLEAN.splitlines()),
    "rows in quotes, below a plain header": f"Fruit\n{HEADER}\n"
    + "".join(f'"{line}"\n' for line in BODY.splitlines()),
    "rows of semicolons in quotes": "".join(f'"{";".join(row)}"\n' for row in ROWS),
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
    [(word, "cp1252") for word in ["Größe in µm", "São Paulo", "°C", "café", "it’s"]]
    + [(word, "gbk") for word in ["好瓜", "是", "含糖率"]],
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


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ('title\tx\ty\nUp\t1\ta\n"Heroes\t5\tb\nJaws\t2\ta\n12"\t7\tb\nIt\t3\ta\n', 3),
        ('x,town,y\n1,Rome,a\n5,",b\n2,",a\n7,Oslo,b\n3,Oslo,a\n', 3),
        ('x,town,y\n1,Rome,a\n5,Rome,b\n2, ",a\n7,Oslo,b\n3,Oslo,a\n', 4),
    ],
)
def test_a_stray_quotation_mark_swallows_no_rows(text, line):
    with pytest.raises(ValueError, match=f"line {line} .*quotes=False"):
        load_table(text.encode(), "y")
    assert load_table(text.encode(), "y", quotes=False).rows.tolist() == [2, 3, 4, 5, 6]


def test_a_cell_may_span_lines():
    text = 'x,"the\nnote",y\n1,"one,\ntwo",a\n5,12" pizza,b\n2,"say ""hi""",a\n'
    assert load_table(text.encode(), "y", features="x").X.ravel().tolist() == [1, 5, 2]
    wordy = text.replace("one,", "one, and,").encode()
    with pytest.raises(ValueError, match="quotes=True"):
        load_table(wordy, "y")
    assert len(load_table(wordy, "y", quotes=True)) == 3


@pytest.mark.parametrize("label", [0, "column 1"])
def test_a_header_that_lacks_its_first_name(label):
    data = load_table(b"u,v\na,0.5,0.5\nb,1.5,2\na,3,0.1\nb,2,7\n", label)
    assert (data.feature_names, data.y.tolist()) == (("u", "v"), [-1, 1, -1, 1])


@pytest.mark.parametrize("row", ["1,200,red,no", "1,200,300,red,no"])
@pytest.mark.parametrize("above", [500, 2**17])  # the second begins one of pandas' chunks
def test_a_long_row_far_down_is_named(row, above):
    with pytest.raises(ValueError, match=f"Row {above + 2} has . cells where 3"):
        load_table((HEADER + "\n" + "5,red,no\n" * above + row + "\n" + BODY).encode(), "y")


@pytest.mark.filterwarnings("error")
def test_a_word_far_down_is_named():
    with pytest.raises(ValueError, match="'lost' in row 150002"):
        load_table((HEADER + "\n" + BODY * 30_000 + "lost,red,no\n").encode(), "y")


def load_chinese(text, encoding, **options):
    """chardet 5, which Colab has, cannot find GBK. There the loader asks, and is answered."""
    file = text.encode(encoding)
    if encoding.startswith("gb") and chardet.__version__.startswith("5."):
        with pytest.raises(Question, match="gb18030"):
            load_table(file, **options)
        options["encoding"] = "gb18030"
    return load_table(file, **options)


@pytest.mark.parametrize("encoding", ["gbk", "gb18030", "utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "name", ["王玥", "李喆", "刘堃", "陈昇", "赵旻", "黄镕", "周珺", "孙犇"]
)
def test_a_rare_character_changes_no_class_and_no_prediction(name, encoding):
    text = f"姓名,性别,结果\n{name},女,是\n张伟,男,否\n李娜,女,是\n刘洋,男,否\n"
    train = load_chinese(text, encoding, label=-1)
    assert (train.classes, train.y.tolist()) == (("否", "是"), [1, -1, 1, -1])
    new = load_chinese(f"姓名,性别\n{name},女\n王芳,女\n李强,男\n", encoding, like=train)
    assert boost(train).predict(new).tolist() == ["是", "是", "否"]


def test_characters_of_four_bytes():
    data = load_chinese("年龄,姓名\n3,刘䶮\n4,𠮷田\n", "gb18030", label="姓名")
    assert data.feature_names == ("年龄",) and set(data.classes) == {"刘䶮", "𠮷田"}


@pytest.mark.parametrize(
    "text",
    [
        "age,label\n" + "3,是\n5,否\n" * 30,
        "年龄,结果\n" + "3,married\n5,single\n" * 30,
        "age,label\n" + "3,married\n" * 40_000 + "5,单身\n",
    ],
    ids=["two characters", "among English", "far down"],
)
def test_gbk_that_gives_a_detector_little_to_go_by(text):
    assert load_table(text.encode("gbk"), -1).classes == load_table(text.encode(), -1).classes


@pytest.mark.parametrize(
    "words", ["año", "µm;Preis €", "Größe;Käufer", "£;m²", "âge;Maße;reçu"]
)
def test_western_text_is_taken_for_no_other_alphabet(words):
    names = [*words.split(";"), "y"]
    rows = [names, *([f"{n}.5"] * (len(names) - 1) + [y] for n, y in enumerate("abab"))]
    assert table_columns("\n".join(map(";".join, rows)).encode("cp1252")) == names


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Größe,y\n1,a\n2,b\n", "cp1252"),
        ("name,y\n李喆,married\n刘堃,single\n", "gb18030"),
        ("name,job,y\n王玥,teacher,yes\n张伟,engineer,no\n", "gb18030"),
        *((f"x;k;y\n1;{word};a\n2;b;b\n", "gb18030") for word in ["喆", "堃", "體重", "瞭望"]),
    ],
)
def test_bytes_with_two_readings_are_read_rightly_or_asked_about(text, encoding):
    """Never as Gr鲞e or Àî†´."""
    try:
        read = decode(text.encode(encoding), None, [])
    except Question as question:
        assert {"encoding": encoding} in [answer.options for answer in question.readings]
        read = decode(text.encode(encoding), encoding, [])
    assert read == text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf16_with_no_bom_is_read_rightly_or_asked_about(encoding):
    text = "学号,y\n1,a\n2,b\n"
    with suppress(Question):
        assert decode(text.encode(encoding), None, []) == text


def test_without_calamine_text_is_read_and_a_workbook_says_what_to_do(monkeypatch):
    monkeypatch.setitem(sys.modules, "python_calamine", None)
    assert load_table(CLEAN.encode(), "y").X.tolist() == X
    with pytest.raises(ModuleNotFoundError, match="%pip install python-calamine"):
        load_table(workbook(data=ROWS), "y")


def test_bytes_that_fit_no_likely_encoding_are_asked_about():
    file = "年齢,合否\n1,はい\n2,ノー\n".encode("cp932")
    with pytest.raises(ValueError, match="encoding is unclear.*encoding="):
        load_table(file, -1)
    assert load_table(file, -1, encoding="cp932").feature_names == ("年齢",)


@pytest.mark.parametrize("again", ["x,y ", " x ,y\t", "X,Y", '"x","y" ', "x,y\u00a0", "x,y,"])
@pytest.mark.parametrize("header", ["x,y", "x,y "])
def test_a_repeated_header_however_it_is_spaced(header, again):
    data = load_table(f"{header}\n1,a\n5,b\n{again}\n2,a\n".encode(), "y", positive="a")
    assert (data.X.ravel().tolist(), data.rows.tolist()) == ([1, 5, 2], [2, 3, 5])


def test_a_repeated_header_with_no_labels_to_tell_it_by():
    file = b"size,colour\n1,red\nsize,colour\n2,blue\n"
    assert load_table(file, like=load_table(CLEAN.encode(), "y")).X.tolist() == [[1, 1], [2, 0]]


def test_a_row_of_data_may_equal_a_header_of_numbers():
    assert len(load_table(b"0,1\n5,0\n0,1\n7,1\n3,0\n", "1", header=1)) == 4


@pytest.mark.parametrize("others", ['"{}"', "{}"])
def test_wrapped_rows_keep_the_quotes_inside_them(others):
    rows = [others.format(row) for row in ("x,town,y", "1,Oslo,a", "2,Oslo,a", "4,Oslo,b")]
    file = "\n".join([*rows, '"7,""Rome, Italy"",b"']).encode()
    data = load_table(file, "y")
    assert data.feature_names == ("x", "town is Rome, Italy")
    assert data.X.tolist() == [[1, 0], [2, 0], [4, 0], [7, 1]]


def test_one_quoted_column_is_not_wrapped_rows():
    train = load_table(b"town;y\nRome, Italy;a\nOslo, Norway;b\n", "y")
    for file in (
        b'town\n"Rome, Italy"\n"Oslo, Norway"',
        b'"town"\n"Rome, Italy"\n"Oslo, Norway"',
    ):
        assert load_table(file, like=train).X.tolist() == [[1], [0]]


def test_xls_and_ods():
    xls, ods, book = io.BytesIO(), io.BytesIO(), xlwt.Workbook()
    frame, page = pd.read_csv(io.StringIO(CLEAN)), book.add_sheet("data")
    for i, row in enumerate([list(frame), *frame.to_numpy().tolist()]):
        for j, cell in enumerate(row):
            page.write(i, j, cell)
    book.save(xls)
    frame.to_excel(ods, engine="odf", index=False)
    for file in (xls, ods):
        data = load_table(file.getvalue(), "y")
        assert (data.X.tolist(), data.y.tolist()) == (X, Y)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("ARFF", b"% Iris\n%\n\n@RELATION iris\n@attribute x real\n@data\n1,a\n"),
        ("JSON", b'[\n {"x": 1, "y": "a"},\n {"x": 2, "y": "b"}]'),
        ("JSON", b'\xef\xbb\xbf{"x": 1, "y": "a"}\n{"x": 2, "y": "b"}'),
        ("a picture", b"\x89PNG\r\n\x1a\n"),
        ("a picture", b"\xff\xd8\xff\xe0"),
        ("HTML", b"<table><tr><td>1"),
    ],
)
def test_another_format_is_named(name, content):
    with pytest.raises(ValueError, match=f"The file is {name}"):
        load_table(content, -1)


@pytest.mark.parametrize("name", ["BMI", "[kg]", "%fat", "@home"])
def test_a_header_is_not_taken_for_another_format(name):
    assert table_columns(f"{name},y\n1,a\n2,b\n".encode()) == [name, "y"]


def test_a_far_off_cell_costs_nothing_if_empty_and_is_refused_if_filled():
    book = openpyxl.load_workbook(io.BytesIO(workbook("A1:C1", data=[["Title"], *ROWS])))
    book["data"]["XFD1048576"].number_format = "0.00"
    book.save(file := io.BytesIO())
    assert load_table(file.getvalue(), "y").X.tolist() == X
    book["data"]["XFD1048576"] = 1
    book.save(file := io.BytesIO())
    with pytest.raises(ValueError, match="1,048,576 rows of 16,384 columns"):
        load_table(file.getvalue(), "y")


def test_a_far_off_cell_in_ods():
    book, sheet = OpenDocumentSpreadsheet(), Table(name="data")
    for repeats, gap in ((1, 1), (90_000, 0), (1, 999)):
        sheet.addElement(row := TableRow(numberrowsrepeated=repeats))
        row.addElement(TableCell(numbercolumnsrepeated=gap or 16_384))
        if gap:
            row.addElement(TableCell(valuetype="float", value=1))
    book.spreadsheet.addElement(sheet)
    book.write(file := io.BytesIO())
    with pytest.raises(ValueError, match="90,002 rows of 1,000 columns"):
        load_table(file.getvalue(), -1)


def test_a_long_row_that_begins_with_a_hash_is_no_comment():
    with pytest.raises(ValueError, match="Row 4 has 4 cells where 3"):
        load_table(b"order,x,y\n#1,5,a\n#2,7,b\n#3,1,200,a\n#4,2,b\n", "y")
