"""How a trace prints: a row for each round, and why the run stopped."""

from typing import TYPE_CHECKING

from .exact import equals, exact_rounds, is_short
from .text import as_html, count, decimal, html_table, text_table

if TYPE_CHECKING:
    from .trace import Trace

REASONS = {
    "zero_error": "the vote gets every training point right",
    "max_rounds": "that is as many as were asked for",
    "perfect": "the last classifier settles every point, so it alone decides",
    "no_edge": "the weak learner found nothing better than chance, with e below ½",
}


def why_it_stopped(trace: "Trace") -> str:
    return f"Stopped after {count(len(trace), 'round')}: {REASONS[trace.stop_reason]}."


def summary_text(trace: "Trace") -> str:
    return (text_table(_rows(trace)) + "\n") * bool(trace) + why_it_stopped(trace)


def summary_html(trace: "Trace") -> str:
    table = html_table(_rows(trace)) * bool(trace)
    return f"{table}<p>{as_html(why_it_stopped(trace))}</p>"


def _rows(trace: "Trace") -> list[list[str]]:
    fractions = {m: r.error for m, r in enumerate(exact_rounds(trace), 1)}
    long = len(trace) > 20
    rows = [["round", "weak classifier G", "error e", "say α", "Z", "vote's mistakes"]]
    for r in trace.rounds[:10] + trace.rounds[-5:] if long else trace.rounds:
        e = fractions.get(r.number, r.error)
        error = equals(e)[2:] if is_short(e) else decimal(r.error)
        numbers = [error, decimal(r.alpha), decimal(r.Z), str(r.mistakes)]
        rows.append([str(r.number), str(r.stump), *numbers])
    if long:
        rows.insert(11, ["…"] * 6)
    return rows
