"""explain writes out a round's arithmetic."""

from bs4 import BeautifulSoup

import adaboost_teach as ab
from tests.helpers.runs import BOOK, POOL_RUN


def test_explain_puts_the_numbers_in():
    text = str(ab.explain(BOOK, round=2))
    assert "e₂ = 1/14 + 1/14 + 1/14 = 3/14 ≈ 0.2143" in text
    assert "½ ln(11/3) ≈ 0.6496" in text
    assert "D₃ = (1/22, 1/22, 1/22, 1/6, 1/6, 1/6, 7/66, 7/66, 7/66, 1/22)" in text
    assert "The other is +1 if x ≤ 8.5" in str(ab.explain(BOOK, round=1))


def test_explain_turns_to_decimals_in_a_long_run():
    trace = ab.boost(ab.datasets.five_points(), rounds=200, stop_at_zero_error=False)
    formula = ab.explain(trace, round=200).steps[2].formula
    assert "/" not in formula and formula.endswith(f" {trace.round(200).error:.4f}")


def test_each_cell_of_explains_tables_has_a_row_header_and_a_column_header():
    page = BeautifulSoup(ab.explain(POOL_RUN, round=2)._repr_html_(), "html.parser")
    candidates, points = page.select("table")
    assert points.caption.text == "Point by point:"
    assert [th.text for th in points.select("tbody th[scope=row]")] == list("PQRST")
    assert [th.text for th in candidates.select("th[scope=col]")][1:] == [*"PQRST", "error e"]
