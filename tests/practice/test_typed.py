"""Answers as people write them."""

import math
import random
import sys
import unicodedata
from contextlib import suppress

import numpy as np
import pytest

import adaboost_teach as ab
from adaboost_teach.inputs.typed_numbers import read_typed
from adaboost_teach.practice.by_hand.formulas import read_value
from adaboost_teach.practice.by_hand.stump_text import read_stump
from tests.helpers.runs import BOOK

TOY = ab.datasets.schapire_toy()


@pytest.mark.parametrize(
    ("texts", "value"),
    [
        (["3/14", "３／１４", "1/14 + 1/14 + 1/14", "3 × 1/14", "3x1/14", "e₂ = 3/14"], 3 / 14),
        (["0,21", "０．２１", "0。21", "０，２１", "21 %", "≈ .21", "3/14 ≈ 0.21"], 0.21),
        (
            ["½ ln 4", "½ln4", "1/2 ln(4)", "ln 2", "0,5·LN(4)", "(ln 4)/2", "½ log 4"],
            math.log(2),
        ),
        (
            ["0.5*ln(7/3)", "½ ln((1 − 0.3)/0.3)", "ln(√(7/3))", "½[ln 7 – ln 3]"],
            math.log(7 / 3) / 2,
        ),
        (["2√0.21", "√21/5", "2 sqrt(0.3 × 0.7)"], math.sqrt(21) / 5),
        (["−½ ln 4", "ln(exp(-ln 2))"], -math.log(2)),
        (["0.2143.", "0.2143…", "~0.2143", "约0.2143", "0·2143", "0.2143 (3/14)"], 0.2143),
        (["8½", "8 1/2", "0.5(17)", "(289/4)^0.5", "e^(ln 8.5)", "exp(ln√(289/4))"], 8.5),
        (["∞", "+inf", "Infinity"], math.inf),
    ],
)
def test_values(texts, value):
    assert [read_value(text)[0] for text in texts] == pytest.approx([value] * len(texts))


@pytest.mark.parametrize(
    "text",
    [
        "0.2 0.3",
        "0.2 or 0.3",
        "ln(0)",
        "ln(-1)",
        "exp(9999)",
        "9^9^9",
        "(-1)^0.5",
        "log2(4)",
    ]
    + [
        "exit()",
        "ln()",
        "ln",
        "(" * 190,
        "1+" * 101,
        "().x",
        "1//2",
        "1_0",
        "...",
        "\0",
    ],
)
def test_what_cannot_be_read_is_refused(text):
    with pytest.raises(ValueError, match="Cannot read|at most 200"):
        read_value(text)


def test_a_logarithm_with_two_readings_is_not_guessed():
    with pytest.raises(ValueError, match="Add brackets"):
        read_value("½ ln 7/3")


def test_check_round_reads_them():
    D_next = "; ".join(f"{w:.4f}".replace(".", ",") for w in BOOK.round(2).D_next)
    answers = {"error": "21.4%", "alpha": "½ ln 3.667", "Z": "2√(33)/14", "D_next": D_next}
    assert ab.check_round(BOOK, 2, stump="+1 if x ≤ 8.5, else −1", **answers).ok
    assert ab.check_round(BOOK, 2, alpha="ln(11/3)").slips == ["no_half"]
    assert not ab.check_round(BOOK, 2, alpha="½ ln 3.6").ok


@pytest.mark.parametrize(
    "text",
    [
        *("+1 if x₂ ≤ 2, else −1", "1 if X2<=2,5 else -1", "+1 if x_2 < 5, otherwise -1"),
        *("−1 if x2 > 2, else +1", "-1 when x2 ≥ 5", "G₁(x) = +1 if x2 <= 5/2, else -1."),
        *(
            "＋１ if ｘ２ ≤ ２．５, else －１",
            "若 x2≤2 则为 +1，否则为 −1",
            "+1 if x[1] ≤ 2.5, else −1",
        ),
        *("if x2 <= 2 then 1 else -1", "+1 if x2 ≤ 2½, −1 if x2 > 2½"),
    ],
)
def test_stumps(text):
    assert (
        read_stump(text, TOY).predict(TOY.X).tolist()
        == np.where(TOY.X[:, 1] <= 2, 1, -1).tolist()
    )


@pytest.mark.parametrize(
    "text",
    [
        *("+1 unless x2 ≤ 2", "+1 if not x2 ≤ 2, else −1", "+1 if x2 ≤ 2, else +1", "x2 ≤ 2"),
        *(
            "+1 if x3 ≤ 2, else −1",
            "+1 if x₂ ≤ , else −1",
            "1 if x2 ≤ 2 else 0",
            "+1 if x12 ≤ 2",
        ),
        *(
            "+1 if x1 ≤ 2 and x2 ≤ 2, else −1",
            "-1 if x2 ≤ 2,1 otherwise",
            "always",
            "+1 if x2 ≤ 2, −1 if x2 > 5",
            "+1 if x2 ≤ 2, −1 if x2 ≤ 2",
            "+1 -1",
            "",
        ),
    ],
)
def test_a_doubtful_stump_is_refused(text):
    with pytest.raises(ValueError, match="Cannot read"):
        read_stump(text, TOY)


@pytest.mark.parametrize("seed", range(20))
def test_every_stump_reads_back_from_its_own_sentence(seed):
    pick, rng = random.Random(seed), np.random.default_rng(seed)
    names = ["size", "shoe size", "Size", "含糖率", "price ($)", "x1", "if", "a ≤ 1", "m²", "1"]
    X = np.column_stack(
        [
            rng.normal(0, 10.0 ** rng.integers(-8, 9), (8, 2)),
            rng.integers(0, 2, 8),
            rng.integers(19_000, 20_000, 8),
        ]
    )
    classes = pick.choice([(-1, 1), (0, 1), ("no (else)", "+1"), ("坏", "好")])
    data = ab.Dataset(
        X,
        [1, -1] * 4,
        pick.sample(names, 4),
        classes,
        kinds=["number", "number", "yes/no", "date"],
    )
    for learner in ab.ExactStumps(), ab.GridStumps(4):
        tried = learner(data).tried(np.full(8, 1 / 8))
        for stump in map(tried.candidate, range(len(tried.errors))):
            assert (read_stump(str(stump), data).predict(X) == stump.predict(X)).all(), stump


def test_a_date_as_a_threshold():
    data = ab.Dataset(
        [19_730, 19_740], [1, -1], ["day"], kinds=["date"]
    )  # 8 and 18 January 2024
    for day in ("2024-01-15", "2024-1-15", "2024/1/15", "2024年1月15日"):
        assert read_stump(f"+1 if day ≤ {day}, else −1", data).threshold == 19_737
    with pytest.raises(ValueError, match="year first"):
        read_stump("+1 if day ≤ 15/1, else −1", data)


def test_four_places_may_be_cut_off():
    typed = "0.6499", "0.6498", "0.6471", "0.6531"  # ½ ln(0.7858/0.2142) is 0.64989
    found = [ab.check_round(BOOK, 2, error="0.2142", alpha=alpha).ok for alpha in typed]
    assert found[:2] == [True, True] and not any(found[2:])


def test_a_slip_is_named_when_e_was_written_rounded_and_used_whole():
    trace = ab.boost(range(12), [1] * 6 + [-1] * 5 + [1])
    assert ab.check_round(trace, 1, error="0.0833", alpha=f"{math.log(11):.4f}").slips == [
        "no_half"
    ]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("2.143×10⁻¹", 0.2143),
        ("2·143 × 10^-1", 0.2143),
        ("2(33/196)^½", 2 * math.sqrt(33 / 196)),
        ("√½", math.sqrt(0.5)),
        ("½ ln ⅔", math.log(2 / 3) / 2),
        ("1/½", 2),
        ("½²", 0.25),
        ("(3/14)²", 9 / 196),
        ("14⁻¹ × 3", 3 / 14),
        ("−2²", -4),
        ("e⁻¹", 1 / math.e),
        ("2e²", 2 * math.e**2),
        ("e^2^3", math.exp(8)),
        ("e^-½", math.exp(-0.5)),
        ("³⁄₁₄", 3 / 14),
        ("√1⁄4", 0.5),
        ("8¹/₂", 8.5),
        ("8 ½", 8.5),
        ("−8½", -8.5),
        ("−8 1/2", -8.5),
        ("2 × 8½", 17),
        ("㏑ 2", math.log(2)),
    ],
)
def test_powers_and_fraction_signs(text, value):
    assert read_value(text)[0] == pytest.approx(value)


@pytest.mark.parametrize(
    "text",
    ["log₂4", "log₁₀ 4", "ln²4", "ln 2²", "³√8", "(33/196)½", "½2", "0.5½", "2 ½ ln 4"]
    + ["e⁻⁰·⁴²", "2¹/²", "3x₂", "⁻1", "2⁻", "exp 1/2", "ln √7/3", "①", "0.2③"],
)
def test_signs_with_no_sure_reading_are_refused(text):
    with pytest.raises(ValueError, match="Cannot read|Add brackets"):
        read_value(text)


def test_a_power_of_ten_keeps_the_digits_written():
    assert read_value("2.143×10⁻¹") == (0.2143, 4)
    assert ab.check_round(BOOK, 2, error="2.1×10⁻¹").ok
    assert not ab.check_round(BOOK, 2, error="2.176×10⁻¹").ok


def test_every_numeral_in_unicode_is_read_as_its_value_or_refused():
    read = set()
    for sign in filter(str.isnumeric, map(chr, range(sys.maxunicode + 1))):
        n = unicodedata.numeric(sign)
        readings = {sign: n, f"√{sign}": abs(n) ** 0.5, f"1^{sign}": 1}
        if sign.isdecimal():
            readings |= {f"2{sign}": 20 + n, f"{sign}2": 10 * n + 2, f"0.{sign}": n / 10}
        elif "SUPERSCRIPT" in unicodedata.name(sign, ""):
            readings = dict.fromkeys([*readings, f"{sign}2"]) | {f"2{sign}": 2**n}
        else:
            mixed = 2 + n if 0 < n < 1 else None
            readings |= {f"2{sign}": mixed, f"{sign}2": None, f"0.{sign}": None}
        for text, value in readings.items():
            with suppress(ValueError):
                assert read_value(text)[0] == pytest.approx(value), text
                read.add(text)
            with suppress(ValueError):
                assert float(read_typed(text)[0]) == pytest.approx(value), text
    assert {"7", "2７", "2½", "2³"} <= read  # refusing everything would not do


def test_small_digits_in_a_stump():
    assert read_stump("+1 if x₂ ≤ −2½, else −1", TOY) == ab.Stump(1, -2.5, 1)
    assert read_stump("G₁(x) = +1 if x² ≤ ⁵⁄₂, else −1", TOY) == ab.Stump(1, 2.5, 1)
    for threshold in ("2²", "2e²", "1₀", "②"):
        with pytest.raises(ValueError, match="Cannot read"):
            read_stump(f"+1 if x₂ ≤ {threshold}, else −1", TOY)
