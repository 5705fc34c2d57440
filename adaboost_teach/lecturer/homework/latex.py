"""A question and its key as LaTeX, for an exam paper."""

import re
import unicodedata
from pathlib import Path
from typing import Any

from ...core.dataset import Dataset
from ...jupyter.files import show_file, write_new
from ...practice.problems import Problem
from ...practice.squared_paper import rulings
from ...words.formats import width
from ...words.language import _
from ...words.markup import Table
from .sheet import Box, Key, point_boxes, round_boxes, rules, statement

SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
MATHS = {
    **{"−": "-", "≤": r"\le", "≥": r"\ge", "≠": r"\ne", "≈": r"\approx", "∞": r"\infty"},
    **{"×": r"\times", "✗": r"\times", "·": r"\cdot", "½": r"\frac{1}{2}", "Σ": r"\sum"},
    **{sign: sign for sign in "+=<>|"},
}
TEXT = {
    **{sign: "\\" + sign for sign in "#$%&_{}"},
    **{"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"},
    # After a row's \\, LaTeX would take [ or * as its own; and it joins -- into a dash.
    **{sign: "{" + sign + "}" for sign in "[]*-`"},
}
GREEK = "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΦΨΩ"


def latex(question: Any, folder: str | Path, *, formulas: bool = True) -> tuple[Path, Path]:
    """Write question.tex and key.tex for a small trace or a problem; return their paths.

    Each compiles by itself, with pdflatex; or with xelatex, if it has any Chinese.
    With `formulas=False`, the question does not say how e, α, Z, D and the vote are found.
    """
    task, folder = Problem.of(question), Path(folder).expanduser()
    files = {folder / "question.tex": _question(task, formulas), folder / "key.tex": _key(task)}
    write_new({path: _document(parts) for path, parts in files.items()})
    for path in files:
        show_file(path)
    return folder / "question.tex", folder / "key.tex"


def _question(task: Problem, formulas: bool) -> list[str]:
    trace = task.trace
    items = "\n".join(rf"\item {tex(rule)}" for rule in rules(trace, formulas))
    return [
        _heading(_("AdaBoost")),
        tex(statement(task)),
        _picture(task.data),
        r"\begin{itemize}\setlength{\itemsep}{-0.6ex}" + f"\n{items}\n" + r"\end{itemize}",
        _table(
            round_boxes(trace),
            r"|>{\centering}p{2.1cm}|>{\centering}p{7cm}|*{3}{>{\centering}X|}",
        ),
        *map(_point_table, point_boxes(trace)),
    ]


def _key(task: Problem) -> list[str]:
    key = Key(task.trace)
    rounds = (
        rf"\textbf{{{tex(title)}}}" + "".join(f"\\\\\n{tex(formula)}" for formula in formulas)
        for title, formulas in key.working.items()
    )
    return [
        _heading(_("Key")),
        *rounds,
        *(_point_table(block, r"\scriptsize") for block in key.points),
    ]


def _heading(title: str) -> str:
    return rf"\subsection*{{{tex(title)}}}"


def _point_table(rows: Table, size: str = r"\small") -> str:
    return _table(
        rows, rf"|>{{\centering}}p{{2.1cm}}|*{{{len(rows[0]) - 1}}}{{>{{\centering}}X|}}", size
    )


def _table(rows: Table, columns: str, size: str = r"\small") -> str:
    def line(row: Any) -> str:
        room = r"\rule[-2mm]{0pt}{7mm}" if any(isinstance(cell, Box) for cell in row) else ""
        return (
            room
            + " & ".join([_breakable(row[0]), *map(tex, row[1:])])
            + r" \tabularnewline \hline"
        )

    begin = rf"{{{size}\setlength{{\tabcolsep}}{{1.5pt}}\renewcommand{{\arraystretch}}{{1.25}}"
    table = rf"\begin{{xltabular}}{{\linewidth}}{{{columns}}} \hline"
    return "\n".join([begin, table, *map(line, rows), r"\end{xltabular}}"])


def _breakable(name: str) -> str:
    """A long word must wrap inside its cell."""
    is_long = max(map(len, name.split()), default=0) > 10
    return r"\allowbreak{}".join(map(tex, name)) if is_long else tex(name)


def _picture(data: Dataset) -> str:
    if not (axes := rulings(data)):
        return ""
    across, up = axes[0], axes[1] if axes[1:] else None
    right, top = len(across.labels), len(up.labels) if up else 1
    lines = [rf"\draw (0,{top + 0.5 if up else 0}) |- ({right + 0.5},0);"]
    for i, label in enumerate(across.labels, 1):
        lines.append(_ruled_line(f"({i},{top + 0.5}) -- ({i},0)", "below", label))
    lines.append(rf"\node[right] at ({right + 0.5},0) {{{tex(across.name)}}};")
    if up:
        for j, label in enumerate(up.labels, 1):
            lines.append(_ruled_line(f"({right + 0.5},{j}) -- (0,{j})", "left", label))
        lines.append(rf"\node[above] at (0,{top + 0.5}) {{{tex(up.name)}}};")
    shapes = {1: "circle,fill=black!70,text=white", -1: "draw,fill=white"}
    marker = "minimum size=4.4mm,inner sep=0"
    heights = up.places if up else [0] * len(data)
    for row, i, j, y in zip(data.rows, across.places, heights, data.y, strict=True):
        lines.append(rf"\node[{marker},{shapes[y]}] at ({i + 1},{j + 1}) {{{row}}};")
    for y, below in ((1, 0), (-1, 0.9)):
        place = f"({right + 1.5},{max(top, 2) - below})"
        lines.append(rf"\node[{marker},{shapes[y]},label=right:{{$y={y:+}$}}] at {place} {{}};")
    begin = r"\begin{center}\begin{tikzpicture}[x=8mm,y=6.5mm,font=\footnotesize]"
    return "\n".join([begin, *lines, r"\end{tikzpicture}\end{center}"])


def _ruled_line(path: str, side: str, label: str) -> str:
    return rf"\draw[black!20] {path} node[{side},black] {{{tex(label)}}};"


def tex(text: str) -> str:
    """Text stays text: nothing in a name can become a command."""
    pieces = re.findall(r"[₀-₉]+|\s+|.", unicodedata.normalize("NFC", text))
    return "".join(map(_piece, pieces))


def _piece(piece: str) -> str:
    if piece.isspace():
        return " "
    if piece[0] in "₀₁₂₃₄₅₆₇₈₉":
        return rf"\textsubscript{{{piece.translate(SUBSCRIPTS)}}}"
    if piece in MATHS:
        return rf"\({MATHS[piece]}\)"
    if piece in GREEK:
        name = unicodedata.name(piece).split()[-1].replace("LAMDA", "LAMBDA")
        return rf"\(\{name.lower() if piece.islower() else name.title()}\)"
    if not (piece.isprintable() and (piece < "ƀ" or piece in "“”‘’–—…€" or _is_chinese(piece))):
        raise ValueError(_("LaTeX has no {sign!r}. Leave it out of the names.", sign=piece))
    return TEXT.get(piece, piece)


def _is_chinese(letter: str) -> bool:
    return width(letter) == 2 and letter <= "\uffff" and unicodedata.category(letter) != "So"


def _document(parts: list[str]) -> bytes:
    body = "\n\n".join(filter(None, parts))
    chinese = any(map(_is_chinese, body))
    lines = [
        f"% !TeX program = {'xelatex' if chinese else 'pdflatex'}",
        r"\documentclass[a4paper]{article}",
        r"\usepackage[UTF8]{ctex}"
        if chinese
        else r"\usepackage[T1]{fontenc}\usepackage{lmodern}",
        r"\usepackage[margin=16mm]{geometry}",
        r"\usepackage{tikz,xltabular}",
        r"\pagestyle{empty}\setlength{\parindent}{0pt}\setlength{\parskip}{1ex}\raggedright",
        r"\begin{document}",
        body,
        r"\end{document}",
    ]
    return "\n".join([*lines, ""]).encode()
