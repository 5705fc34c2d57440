"""What load_table makes of a table's labels and columns."""

import cProfile
import io
import pstats
import re

import numpy as np
import pandas as pd
import pytest

import adaboost_teach as ab
from adaboost_teach.tables import load_table, source
from adaboost_teach.tables.source import Question


def load(text, label="y", **options):
    return load_table(text.encode(), label, **options)


def table(sep="\t", **columns):
    """These columns, and labels that take turns unless y is given."""
    rows = len(next(iter(columns.values())))
    columns.setdefault("y", (["no", "yes"] * rows)[:rows])
    return pd.DataFrame(columns).to_csv(sep=sep, index=False)


def values(cells, sep="\t", **options):
    return load(table(sep, x=cells), **options).X[:, 0].tolist()


def notes(data):
    return " ".join(data.notes)


@pytest.mark.parametrize("label", ["Sick", " sICK ", 1, -1])
def test_label_by_name_or_position(label):
    data = load("x,Sick\n5,Yes\n2,no\n7,yes \n4,YES\n1,Yes\n", label)
    assert data.classes == ("no", "Yes")
    assert data.y.tolist() == [1, -1, 1, 1, 1]


@pytest.mark.parametrize("label", ["z", None, 2, True])
def test_a_wrong_label_lists_the_columns(label):
    with pytest.raises(ValueError, match="'x' and 'y'"):
        load("x,y\n1,a\n2,b\n", label)


def test_a_number_that_is_both_name_and_position_is_refused():
    frame = pd.DataFrame({1: [0, 1], 2: [5, 6]})
    with pytest.raises(ValueError, match="both a name and"):
        load_table(frame, 1)
    assert load_table(frame, "1").classes == (0, 1)


@pytest.mark.parametrize(
    ("labels", "classes", "y"),
    [
        (["10", "9", "9.0", "10"], (9, 10), [1, -1, -1, 1]),
        (["TRUE", "false", "True"], (False, True), [1, -1, 1]),
        (["None", "Mild", "none", "None"], ("Mild", "None"), [1, -1, 1, 1]),
        (["Aa", "aa", "Aa"], ("Aa", "aa"), [-1, 1, -1]),
        (["+", "-", "?", "-"], ("+", "-"), [-1, 1, 1]),
        (["a", "NA", "b", "", "?"], ("a", "b"), [-1, 1]),
        (["0", "-", "1", "None"], (0, 1), [-1, 1]),
    ],
)
def test_classes(labels, classes, y):
    data = load(table(x=[7, 3, 9, 4, 8][: len(labels)], y=labels))
    assert (repr(data.classes), data.y.tolist()) == (repr(classes), y)
    assert ("no label" in notes(data)) == (len(y) < len(labels))


def test_positive():
    text = table(x=[7, 3, 9, 4], y=["EU", "NA", "APAC", "EU"])
    with pytest.raises(ValueError, match="'APAC', 'EU' and 'NA'.*positive="):
        load(text)
    with pytest.raises(ValueError, match="positive='Mars' must name some"):
        load(text, positive="Mars")
    data = load(text, positive="eu")
    assert (data.classes, data.y.tolist()) == (("not EU", "EU"), [1, -1, -1, 1])
    assert load(table(x=[7, 3], y=[2, 4]), positive=2).classes == (4, 2)


def test_one_class_is_refused():
    with pytest.raises(ValueError, match="only one class"):
        load("x,y\n1,a\n2,a\n")


def test_a_row_with_only_a_label_is_kept():
    data = load("y,a,b\nno,1,5\nyes,3,9\nyes,,\nno,8,2\nSource: my notes\n")
    assert data.rows.tolist() == [2, 3, 4, 5]
    assert data.X[2].tolist() == [3, 5]


def test_categories_read_as_statements():
    data = load(table(texture=["blurry", "clear", "Blurry ", "clear", "blurry", "clear"]))
    assert data.feature_names == ("texture is clear",)
    assert str(ab.boost(data).round(1).stump) == "+1 (yes) if texture is clear, else −1 (no)"


def test_a_missing_category_is_its_own_and_none_is_real():
    data = load(table(pain=["None", "mild", "", "?", "None", "mild"]))
    assert data.feature_names == ("pain is missing", "pain is mild", "pain is None")
    assert data.X.argmax(axis=1).tolist() == [2, 1, 0, 0, 2, 1]


@pytest.mark.parametrize("gap", ["", "NA", "?", "n/a", "-", "#DIV/0!"])
def test_a_gap_takes_the_median(gap):
    data = load(table(x=["1.5", gap, "9", "4"]))
    assert data.X.tolist() == [[1.5], [4], [9], [4]]
    assert data.missing[:, 0].tolist() == [False, True, False, False]


def test_a_word_that_recurs_among_numbers_is_not_lost():
    data = load(table(children=["0", "3+", "1", "3+", "2", "3+", "0"]))
    assert data.feature_names == tuple(f"children is {n}" for n in ("0", "1", "2", "3+"))
    assert data.X[:, 3].tolist() == [0, 1, 0, 1, 0, 1, 0]


@pytest.mark.parametrize(
    "cells",
    [
        ["1,234.5", "-20", "1,000"],
        ["1.234,5", "−20", "1.000"],
        ["1\u00a0234,5", "(20)", "1 000"],
        ["1'234.5", "20.0-", "１０００"],
        ["$1,234.50", "-$20", "$1,000"],
        ["1234.5 minutes", "-20 minutes", "1000 minutes"],
        ["1234,5 Kč", "-20 Kč", "1000 Kč"],
        ["1234.5 kg", "-20kg", "1E3 kg"],
        ["1234,5%", "-20%", "1000 %"],
    ],
)
def test_spellings_of_numbers(cells):
    assert values(cells) == [1234.5, -20, 1000]


def test_an_unclear_decimal_mark():
    with pytest.raises(ValueError, match="'1.234'.*decimal="):
        values(["1.234", "950"], ";")
    assert values(["1.234", "950"], ";", decimal=",") == [1234, 950]
    assert values(["1.234", "950"], ",") == [1.234, 950]
    with pytest.raises(ValueError, match="column 'x', '1,234'.*decimal="):
        values(["1,234", "950"], ",")
    assert values(["$1,200", "$950"], ",") == [1200, 950]
    assert values(["1,234", "9.5"], ",") == [1234, 9.5]
    assert load(table(";", x=["1.234", "950"], z=["0,5", "2"])).X[0].tolist() == [1234, 0.5]
    stored = pd.DataFrame({"x": [1.234, 950], "z": ["0,5", "2"], "y": [0, 1]})
    assert load_table(stored, "y", treat={"z": "numbers"}).X[0].tolist() == [1.234, 0.5]


def test_ordinals_are_categories():
    assert len(load(table(x=["1st", "3rd", "3rd", "2nd", "3rd"])).feature_names) == 3


@pytest.mark.parametrize(
    "cells",
    [
        ["2024-01-31", "2024-02-01"],
        ["2024/1/31", "2024年2月1日"],
        ["31/01/2024", "01/02/2024"],
        ["1/31/24", "2/1/24"],
        ["31.01.2024", "01.02.2024"],
        ["31 Jan 2024", "February 1, 2024"],
        ["31-Jan-24", "1-Feb-24"],
        ["1/31/2024 12:00 AM", "2024-02-01T02:00:00+02:00"],
    ],
)
def test_spellings_of_dates(cells):
    data = load(table(x=cells))
    assert (data.kinds, data.X[:, 0].tolist()) == (("date",), [19753, 19754])


def test_an_unclear_date():
    cells = ["01/02/1970", "01/03/1970"]
    with pytest.raises(ValueError, match="'01/02/1970'.*dayfirst="):
        values(cells)
    assert values(cells, dayfirst=True) == [31, 59]
    assert values(cells, dayfirst=False) == [1, 2]


@pytest.mark.parametrize(
    ("name", "cells", "kept"),
    [
        ("n", [1, 2, 3, 4, 5, 6], False),
        ("customer", [1001, 1002, 1003, 1004, 1005, 1006], False),
        ("PassengerId", [71, 12, 55, 90, 34, 8], False),
        ("", [3, 17, 9, 40, 41, 2], False),
        ("name", ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"], False),
        ("age", [18, 19, 20, 21, 22, 23], True),
        ("year", [2001, 2002, 2003, 2004, 2005, 2006], True),
        ("dose", [1, 2, 4, 8, 16, 32], True),
        ("paid", [71, 12, 55, 90, 34, 8], True),
    ],
)
def test_columns_that_would_let_a_stump_cheat(name, cells, kept):
    text = table(**{name: cells}, size=[5, 3, 5, 8, 1, 2])
    data = load(text)
    assert data.feature_names == ((name, "size") if kept else ("size",))
    assert ("Set aside" in notes(data)) != kept
    assert len(load(text, features=[0, "size"]).feature_names) > 1


def test_a_counter_is_kept_when_it_is_the_only_feature():
    assert values(range(10)) == list(range(10))


def test_the_label_cannot_be_a_feature():
    with pytest.raises(ValueError, match="not the label"):
        load(table(x=[1, 2]), features=["x", "Y"])


def test_categories_are_bounded(monkeypatch):
    text = table(town=[f"town {i % 500}" for i in range(2000)])
    data = load(text)
    assert (data.X.shape, data.feature_names[-1]) == ((2000, 101), "town is something else")
    assert (data.X.sum(axis=1) == 1).all()
    monkeypatch.setattr(source, "MAX_CELLS", 50_000)
    with pytest.raises(ValueError, match=r"features=.*'town' \(101\)"):
        load(text)


TRAIN = "id,x,colour,y\n1,10,red,a\n2,20,blue,b\n3,90,green,a\n4,,red,b\n5,30,red,b\n"


def test_like_keeps_columns_categories_medians_and_classes():
    train = load(TRAIN)
    test = load_table(b"Y;extra;Colour;X\nB;1;RED;\nb;2;pink;500\n", like=train)
    assert (test.feature_names, test.classes) == (train.feature_names, train.classes)
    assert test.X.tolist() == [[25, 0, 0, 1], [500, 0, 0, 0]]
    assert test.y.tolist() == [1, 1]
    assert "'pink' in row 3" in notes(test)
    assert load_table(b"6,,blue,a\n", like=train).X.tolist() == [[25, 1, 0, 0]]


def test_a_split_and_like_fill_from_the_training_part():
    train, test = load(table(x=[1, 2, 4, "", 16, 32, "", 128, 256, ""])).split(0.4, seed=0)
    median = np.median(train.X[~train.missing])
    assert test.missing.any() and (test.X[test.missing] == median).all()
    assert load("x,y\n?,no\n", like=train).X.tolist() == [[median]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x,y\n1,a\n", "Training's column 'colour'"),
        ("x,colour,y\n1,red,c\n", "Row 2 has the label 'c'"),
        ("x,colour,y\nlow,red,a\n", "'low' in row 2, among numbers"),
    ],
)
def test_like_refuses_another_kind_of_table(text, message):
    with pytest.raises(ValueError, match=message):
        load(text, like=load(TRAIN))


def test_a_dataframe_with_pandas_own_types():
    frame = pd.DataFrame(
        {
            "n": pd.array([4, None, 8], dtype="Int64"),
            "when": pd.to_datetime(["1970-01-02 12:00", None, "1970-01-04 12:00"]),
            "kind": pd.Categorical(["a", "b", "a"]),
            "y": [True, False, True],
        },
        index=[9, 9, 2],
    )
    data = load_table(frame, "y")
    assert data.X.tolist() == [[4, 1.5, 0], [6, 2.5, 1], [8, 3.5, 0]]
    assert (data.rows.tolist(), data.classes) == ([1, 2, 3], (False, True))


@pytest.mark.parametrize("seed", range(40))
def test_a_random_table_comes_back_however_it_is_saved(seed):
    rng = np.random.default_rng(seed)
    n, d = rng.integers(8, 40), rng.integers(1, 5)
    X = (rng.normal(size=(n, d)) * 10.0 ** rng.integers(-2, 5, d)).round(rng.choice([1, 2, 5]))
    y = rng.permutation(np.arange(n) % 2)
    frame = pd.DataFrame(X, columns=[f"größe_{j}" for j in range(d)])
    place, header = int(rng.integers(d + 1)), bool(rng.integers(2))
    frame.insert(place, "y", np.array([["no", "yes"], [0, 1], ["否", "是"]][seed % 3])[y])
    sep = str(rng.choice(list(",;\t| ")))
    file = io.BytesIO()
    frame.to_csv(
        file,
        sep=sep,
        header=header,
        index=False,
        decimal="." if sep == "," else str(rng.choice([".", ","])),
        lineterminator=str(rng.choice(["\n", "\r\n", "\r"])),
        encoding=str(rng.choice(["utf-8", "utf-8-sig", "utf-16"])),
    )
    data = load_table(file.getvalue(), place)
    assert np.array_equal(data.X, X)
    assert np.array_equal(data.y, 2 * y - 1)
    assert np.array_equal(data.rows, np.arange(n) + 1 + header)


@pytest.mark.parametrize(
    ("cells", "named"),
    [
        (["500", "900", "1.2k", "15k", "2k"], "'500' in row 2, among numbers such as '1.2k'"),
        (["8000", "9500", "7000", "1.2万", "3万"] * 9, "'1.2万' in row 5"),
        (["<0.1", "<0.2", "<0.5", "0.7"], "'<0.1' in row 2"),
        (["170 cm", "1.75"], "'1.75' in row 3"),
        (["5 mW", "7 MW", "9 mW"], "'7 MW' in row 3"),
        (["12%", "0.5", "30%"], "'0.5' in row 3"),
        *(
            (["1.5", stray, "9", "4"], f"{stray!r} in row 3")
            for stray in ("inf", ">100", "10²", "2-", "½")
        ),
        (["2024-01-31", "2024-02-30", "2024-03-01"], "'2024-02-30' in row 3"),
    ],
)
def test_a_cell_of_another_kind_is_asked_about(cells, named):
    with pytest.raises(Question, match=re.escape(named)) as asked:
        values(cells)
    text = table(x=cells, z=[5, 3] + [1] * (len(cells) - 2))
    *gaps, categories, left_out = (load(text, **a.options) for a in asked.value.readings)
    assert all(data.missing[:, 0].sum() == 1 for data in gaps)
    assert categories.kinds[0] == "yes/no" and left_out.feature_names == ("z",)


@pytest.mark.parametrize("cells", [["10²", "10³"], ["2", "2-", "3-"], ["(1)", "(2)"]])
def test_what_only_looks_like_numbers_is_categories(cells):
    assert set(load(table(x=cells * 3)).kinds) == {"yes/no"}


def test_two_digit_years_are_asked_about():
    cells = ["24/01/31", "24/02/01", "23/12/25"]
    with pytest.raises(Question, match="dayfirst=True.*yearfirst=True"):
        values(cells)
    for options, dates in (
        ({"yearfirst": True}, ["2024-01-31", "2024-02-01", "2023-12-25"]),
        ({"dayfirst": True}, ["1931-01-24", "2001-02-24", "2025-12-23"]),
    ):
        assert values(cells, **options) == np.array(dates, "datetime64[D]").astype(int).tolist()


def test_genotypes_keep_their_letter_case():
    with pytest.raises(Question, match="4 classes"):
        load(table(x=[7, 3, 9, 4], y=["AA", "Aa", "aa", "bb"]))
    assert load(table(g=["AA", "Aa", "aa"] * 2)).feature_names == (
        "g is AA",
        "g is Aa",
        "g is aa",
    )


@pytest.mark.parametrize("gap", ["?", "NA"])
def test_a_gap_is_no_second_class_until_it_is_named(gap):
    text = table(x=[7, 3, 9], y=["yes", gap, "yes"])
    with pytest.raises(Question, match="only one class"):
        load(text)
    assert load(text, positive=gap).y.tolist() == [-1, 1, -1]


def test_a_third_class_in_the_last_row_is_no_total():
    with pytest.raises(Question, match="3 classes"):
        load(table(x=[7, 3, 9, 4, 8, 5], y=[0, 1, 0, 1, 0, 2]))


@pytest.mark.parametrize("first", [["Ann", "Max", "Cy", "Di"], [7, 3, 9, 4]])
def test_rows_under_a_total_are_no_data(first):
    text = table(
        a=[*first, "Total", "Max", "Min"], x=[5, 3, 5, 1, 14, 5, 1], y=[0, 1, 0, 1, 2, 1, 0]
    )
    assert load(text).rows.tolist() == [2, 3, 4, 5]
    assert len(load(table(a=["Ann", "Bo", "Min", "Max"], x=[5, 3, 5, 1]))) == 4


@pytest.mark.parametrize(
    ("name", "ids"),
    [
        *((name, np.cumsum(np.arange(30) % 7 + 1)) for name in ("学生ID", "工号", "studentno")),
        ("ref", 20240000 + np.cumsum(np.arange(30) % 7 + 1)),
        ("ref", 5000 + np.random.default_rng(0).permutation(30)),
    ],
)
def test_ids_in_a_file_sorted_by_class(name, ids):
    text = table(size=np.arange(30) % 4, **{name: ids}, y=[0] * 15 + [1] * 15)
    assert load(text).feature_names == ("size",)


def test_a_rising_column_is_kept_unless_it_could_leak_the_class():
    columns = {
        "income": np.cumsum(np.arange(30) % 7 + 1) * 100 + 30_000,
        "size": np.arange(30) % 4,
    }
    assert load(table(**columns)).feature_names == ("income", "size")
    text = table(**columns, y=[0] * 15 + [1] * 15)
    with pytest.raises(Question, match="Is 'income' an ID"):
        load(text)
    assert load(text, treat={"income": "numbers"}).feature_names == ("income", "size")


@pytest.mark.parametrize("cells", [["007", "7"], [b"007", b"7"], pd.Categorical([7, 8])])
def test_a_dataframe_keeps_its_types(cells):
    data = load_table(pd.DataFrame({"x": cells, "y": ["007", "7"]}).iloc[[0, 1, 1, 0]], "y")
    assert (data.kinds, data.X.ravel().tolist()) == (("yes/no",), [0, 1, 1, 0])
    assert data.classes == ("007", "7")


def test_a_polars_frame():
    frame = pytest.importorskip("polars").DataFrame({"k": list("abab"), "y": [0, 1, 1, 0]})
    assert load_table(frame, "y").X.ravel().tolist() == [0, 1, 0, 1]


@pytest.mark.parametrize("sign", [1, -1])
def test_integers_that_float64_would_merge_are_refused(sign):
    cells = [sign * 2**60, None, sign * (2**60 + 1), sign * 2**60]
    frame = pd.DataFrame({"x": pd.array(cells, dtype="Int64"), "y": [0, 1, 1, 0]})
    for given in (frame, frame.to_csv(index=False).encode()):
        with pytest.raises(ValueError, match="float64 would merge"):
            load_table(given, "y")


def test_codes_give_no_number_and_no_flood_of_features():
    rng = np.random.default_rng(0)
    ticket = [
        f"{rng.choice(['', '', '', 'PC ', 'A/5 '])}{n}" for n in rng.integers(1e4, 1e6, 300)
    ]
    deck = ["C85"] * 100 + ["B5"] * 60 + [f"E{i // 2}" for i in range(140)]
    names = load(table(ticket=ticket, deck=deck)).feature_names
    assert names == ("deck is B5", "deck is C85", "deck is something else")


@pytest.mark.parametrize(
    "text",
    [
        "colour,x\nred,2\nblue,6\n",
        "colour,x,y\nred,2,\nblue,6,\n",
        "Y;colour;x\n?;red;2\n?;blue;6\n",
        "8,2,red\n9,6,blue\n",
        "8,2,red,\n9,6,blue,\n",
    ],
)
def test_rows_with_no_labels_can_be_predicted(text):
    train = load(TRAIN)
    new, trace = load_table(text.encode(), like=train), ab.boost(train)
    assert new.X.tolist() == [[2, 0, 0, 1], [6, 1, 0, 0]]
    assert trace.predict(new).tolist() == trace.predict(new.X).tolist()
    with pytest.raises(ValueError, match="no labels"):
        trace.test_error(new)


def test_unlabelled_text_under_a_header_of_text():
    train = load("colour,size,y\nred,S,a\nblue,L,b\nred,L,b\nblue,S,a\n")
    assert load_table(b"size,colour\nL,red\n", like=train).X.tolist() == [[1, 0]]


def test_several_classes_may_be_positive():
    text = table(x=[7, 3, 9, 4], y=[6, 7, 8, 9])
    data = load(text, positive=[7, 8])
    assert (data.classes, data.y.tolist()) == (("not 7 or 8", "7 or 8"), [-1, 1, 1, -1])
    assert load("x,y\n1,8\n2,5\n", like=data).y.tolist() == [1, -1]
    for positive in ([], [7, 1], [6, 7, 8, 9]):
        with pytest.raises(ValueError, match="some of these, and not all"):
            load(text, positive=positive)


@pytest.mark.parametrize(
    "foot",
    [
        ["Total,15,", "Max,7,1", "Min,1,0"],
        ["Total,15,2", "Max,7,1", "Min,1,0"],
        ["Max,7,1", "Min,1,0", "Average,3.75,0.5"],
        ["平均分,3.75,0.5"],
    ],
)
def test_summary_rows_with_or_without_a_counter_before_them(foot):
    body = ["Al,3,0", "Bo,1,1", "Cy,4,0", "Di,7,1"]
    counted = [f"{n},{row}" for n, row in enumerate(body, 1)] + [f",{row}" for row in foot]
    for rows in (["name,x,y", *body, *foot], ["no,name,x,y", *counted]):
        assert load("\n".join(rows), positive=1).X.tolist() == [[3], [1], [4], [7]]


def test_a_firm_may_be_called_total():
    firms = ["Shell", "BP", "Eni", "Exxon", "Total"]
    assert len(load(table(firm=firms, x=[3, 1, 7, 2, 5], y=[1, 0, 1, 0, 1]))) == 5


def test_a_subtotal_is_no_data_whatever_its_label():
    names = ["Al", "Bo", "Subtotal", "Cy", "Di", "小计"]
    assert len(load(table(name=names, x=[3, 1, 4, 5, 2, 7], y=[0, 1, 1, 0, 1, 1]))) == 4


def test_like_makes_a_stray_a_gap_only_when_told_so():
    text, train = "x,colour,y\nlow,red,a\n", load(TRAIN)
    assert load(text, like=train, treat={"x": "numbers"}).X[0, 0] == 25
    with pytest.raises(Question, match="'low' in row 2"):
        load(text, like=train, treat={"x": "categories"})


SMOKERS = "age,smokes,y\n30,Yes,ill\n20,No,well\n50,Yes,ill\n40,No,well\n"


@pytest.mark.parametrize("options", [{}, {"treat": {"smokes": "categories"}}])
@pytest.mark.parametrize(
    "cells", [["Y", "N", "Y"], [1, 0, 1], ["是", "No", "是"], ["", "", "No"]]
)
def test_like_asks_where_most_of_a_column_is_unknown(cells, options):
    train = load(SMOKERS, **options)
    file = pd.DataFrame({"age": [25, 35, 45], "Smokes": cells}).to_csv(index=False).encode()
    with pytest.raises(Question, match="'smokes'.*in row 2.*'no' and 'yes'") as asked:
        load_table(file, like=train)
    new = load_table(file, like=train, **asked.value.readings[0].options)
    assert new.X.tolist() == [[25, 0], [35, 0], [45, 0]]
    assert "none of the training categories" in notes(new)


def test_like_tells_of_a_gap_where_training_had_none():
    new = load_table(b"age,smokes\n1,Yes\n2,NA\n3,No\n", like=load(SMOKERS))
    assert "'NA' in row 3" in notes(new)


def test_labels_spelled_otherwise_are_not_all_the_rest():
    train = load(table(x=[7, 3, 9], y=["Yes", "No", "Maybe"]), positive="Yes")
    with pytest.raises(ValueError, match="label 'Y'.*'maybe', 'no' and 'yes'"):
        load("x,y\n1,Y\n2,N\n3,Y\n", like=train)


@pytest.mark.parametrize("label", [None, "y"])
@pytest.mark.parametrize(("second", "labelled"), [("", [2]), ("well", [2, 3])])
def test_a_partly_labelled_file_is_to_predict_or_to_test_on(second, labelled, label):
    train, text = load(SMOKERS), f"age,smokes,y\n25,Yes,ill\n35,No,{second}\n45,Yes,?\n"
    with pytest.raises(Question, match="has labels, but not in row.* 4") as asked:
        load(text, label, like=train)
    every, tested = (load(text, label, like=train, **a.options) for a in asked.value.readings)
    assert ab.boost(train).predict(every).tolist() == ["ill", "well", "ill"]
    assert tested.rows.tolist() == labelled


def test_a_test_file_may_lack_a_few_labels():
    test = load(SMOKERS + "25,Yes,ill\n" * 10 + "35,No,\n", like=load(SMOKERS))
    assert len(test) == 14 and "row 16: no label" in notes(test)


@pytest.mark.parametrize("features", [None, "g"])
@pytest.mark.parametrize(
    ("upper", "lower"), [("A", "a"), ("Δ", "δ"), ("Ab", "aB"), ("MW", "mW")]
)
def test_a_column_that_only_letter_case_divides(upper, lower, features):
    text = table(g=[upper, lower, lower, upper], x=[7, 3, 9, 4])
    with pytest.raises(Question, match=f"only '{upper}' and '{lower}'") as asked:
        load(text, features=features)
    train = load(text, features=features, **asked.value.readings[0].options)
    assert train.feature_names[0] == f"g is {lower}"
    assert train.X[:, 0].tolist() == [0, 1, 1, 0]
    assert load(f"G,x\n{lower},1\n{upper},2\n", like=train).X[:, 0].tolist() == [1, 0]


def test_spellings_that_were_merged_can_be_kept_apart():
    text = table(g=["A", "a", "B", "b", "NA", "na"] * 2)
    assert "treat={'g': 'exact'}" in notes(load(text))
    names = load(text, treat={"g": "exact"}).feature_names
    assert names == tuple(f"g is {word}" for word in ("missing", "A", "B", "a", "b"))


def test_classes_that_only_letter_case_divides():
    text = table(x=[7, 3, 9], y=["A", "a", "A"])
    with pytest.raises(Question, match="only 'A' and 'a'") as asked:
        load(text)
    options = asked.value.readings[0].options
    train = load(text, **options)
    assert (train.classes, train.y.tolist()) == (("A", "a"), [-1, 1, -1])
    assert load(text, positive="A", **options).y.tolist() == [1, -1, 1]
    assert load("x,y\n1,a\n2,A\n", like=train).y.tolist() == [1, -1]


def test_twice_the_columns_take_twice_the_work():
    def calls(columns):
        cells = np.random.default_rng(0).integers(0, 9, (6, columns))
        text = table(**{f"x{j}": cells[:, j] for j in range(columns)})
        with cProfile.Profile() as profile:
            train = load(text, features=range(columns))
            load(text.upper(), like=train)
            load(text)
        return pstats.Stats(profile).total_calls

    calls(2)  # imports and caches
    assert calls(400) < 2.1 * calls(200)
