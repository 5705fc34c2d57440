"""A question and its key as LaTeX, for an exam paper."""

import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path

from ...core.dataset import Dataset
from ...core.trace import Trace
from ...jupyter.files import missing, show_file, write_together
from ...practice.problems import Problem
from ...practice.squared_paper import Ruling, rulings
from ...words.formats import width
from ...words.language import _
from ...words.markup import Box, Table
from .privacy import refuse_while_building_a_site
from .sheet import Solution, point_boxes, round_boxes, rules, statement

SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
MATHS_SIGNS = {
    **{"−": "-", "≤": r"\le", "≥": r"\ge", "≠": r"\ne", "≈": r"\approx", "∞": r"\infty"},
    **{"×": r"\times", "✗": r"\times", "·": r"\cdot", "½": r"\frac{1}{2}", "Σ": r"\sum"},
    **{sign: sign for sign in "+=<>|"},
}
TEXT_SIGNS = {
    **{sign: "\\" + sign for sign in "#$%&_{}"},
    **{"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"},
    # After a row's \\, LaTeX would take [ or * as its own; and it joins -- into a dash.
    **{sign: "{" + sign + "}" for sign in "[]*-`"},
}
GREEK = "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΦΨΩ"


def latex(
    question: Trace | Problem, folder: str | Path, *, formulas: bool = True
) -> tuple[Path, Path]:
    """Write a question and its key as LaTeX, for an exam paper.

    Each compiles by itself, with pdflatex; or with xelatex, if it has any Chinese.

    Args:
        question: A small trace, or a problem from `ab.problem`.
        folder: Where to write. No file there is overwritten.
        formulas: Whether the question says how e, α, Z, D and the vote are found.

    Returns:
        The paths of question.tex and key.tex.

    Example:
        >>> [path.name for path in ab.latex(ab.problem(1), "exam")]
        ['question.tex', 'key.tex']
    """
    refuse_while_building_a_site()
    task = Problem.of(question)
    folder = Path(folder).expanduser()
    files = {folder / "question.tex": _question(task, formulas), folder / "key.tex": _key(task)}
    write_together(missing({path: _document(parts) for path, parts in files.items()}))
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
    key = Solution(task.trace)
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
    points = len(rows[0]) - 1
    columns = rf"|>{{\centering}}p{{2.1cm}}|*{{{points}}}{{>{{\centering}}X|}}"
    return _table(rows, columns, size)


def _table(rows: Table, columns: str, size: str = r"\small") -> str:
    begin = rf"{{{size}\setlength{{\tabcolsep}}{{1.5pt}}\renewcommand{{\arraystretch}}{{1.25}}"
    table = rf"\begin{{xltabular}}{{\linewidth}}{{{columns}}} \hline"
    return "\n".join([begin, table, *map(_row, rows), r"\end{xltabular}}"])


def _row(row: Sequence[str]) -> str:
    has_boxes = any(isinstance(cell, Box) for cell in row)
    room_to_write = r"\rule[-2mm]{0pt}{7mm}" if has_boxes else ""
    cells = " & ".join([_breakable(row[0]), *map(tex, row[1:])])
    return rf"{room_to_write}{cells} \tabularnewline \hline"


def _breakable(name: str) -> str:
    """The name as LaTeX that can wrap inside its cell, even in a long word."""
    is_long = max(map(len, name.split()), default=0) > 10
    return r"\allowbreak{}".join(map(tex, name)) if is_long else tex(name)


def _picture(data: Dataset) -> str:
    """The points on squared paper, in TikZ."""
    axes = rulings(data)
    if not axes:
        return ""
    across = axes[0]
    up = axes[1] if len(axes) == 2 else None
    right = len(across.labels)
    top = len(up.labels) if up else 1
    lines = _grid(across, up, right, top)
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


def _grid(across: Ruling, up: Ruling | None, right: int, top: int) -> list[str]:
    lines = [rf"\draw (0,{top + 0.5 if up else 0}) |- ({right + 0.5},0);"]
    for i, label in enumerate(across.labels, 1):
        lines.append(_ruled_line(f"({i},{top + 0.5}) -- ({i},0)", "below", label))
    lines.append(rf"\node[right] at ({right + 0.5},0) {{{tex(across.name)}}};")
    if up:
        for j, label in enumerate(up.labels, 1):
            lines.append(_ruled_line(f"({right + 0.5},{j}) -- (0,{j})", "left", label))
        lines.append(rf"\node[above] at (0,{top + 0.5}) {{{tex(up.name)}}};")
    return lines


def _ruled_line(path: str, side: str, label: str) -> str:
    return rf"\draw[black!20] {path} node[{side},black] {{{tex(label)}}};"


def tex(text: str) -> str:
    """The text as LaTeX. Nothing in a name can become a command."""
    pieces = re.findall(r"[₀-₉]+|\s+|.", unicodedata.normalize("NFC", text))
    return "".join(map(_piece, pieces))


def _piece(piece: str) -> str:
    if piece.isspace():
        return " "
    if piece[0] in "₀₁₂₃₄₅₆₇₈₉":
        return rf"\textsubscript{{{piece.translate(SUBSCRIPTS)}}}"
    if piece in MATHS_SIGNS:
        return rf"\({MATHS_SIGNS[piece]}\)"
    if piece in GREEK:
        name = unicodedata.name(piece).split()[-1].replace("LAMDA", "LAMBDA")
        return rf"\(\{name.lower() if piece.islower() else name.title()}\)"
    is_western = piece < "ƀ" or piece in "“”‘’–—…€"  # Latin letters end before ƀ
    if not (piece.isprintable() and (is_western or _is_chinese(piece))):
        raise ValueError(_("LaTeX has no {sign!r}. Leave it out of the names.", sign=piece))
    return TEXT_SIGNS.get(piece, piece)


def _is_chinese(letter: str) -> bool:
    return width(letter) == 2 and letter <= "\uffff" and unicodedata.category(letter) != "So"


def _document(parts: list[str]) -> bytes:
    body = "\n\n".join(filter(None, parts))
    program = "pdflatex"
    fonts = r"\usepackage[T1]{fontenc}\usepackage{lmodern}"
    if any(map(_is_chinese, body)):
        program = "xelatex"
        fonts = r"\usepackage[UTF8]{ctex}"
    lines = [
        f"% !TeX program = {program}",
        r"\documentclass[a4paper]{article}",
        fonts,
        r"\usepackage[margin=16mm]{geometry}",
        r"\usepackage{tikz,xltabular}",
        r"\pagestyle{empty}\setlength{\parindent}{0pt}\setlength{\parskip}{1ex}\raggedright",
        r"\begin{document}",
        body,
        r"\end{document}",
    ]
    return "\n".join([*lines, ""]).encode()
