"""The passages of a cell that a reader reads: paragraphs, and in code, text and comments."""

import ast
import io
import re
import tokenize
from collections.abc import Callable, Iterator

Translate = Callable[[str], str]
WORD = re.compile(r"[A-Za-z]{2,}")
SHOWN = {"label", "title", "xlabel", "ylabel"}  # other keywords take names, such as step="vote"
# Names of colours, files and encodings, as in "tab:blue", "#2b83d6" and "data/penguins.csv".
NAME = re.compile(r"""["'](#\w+|tab:\w+|[\w/-]+[./][\w.-]+|ko|black|grey|Greys)["']""")


def in_markdown(source: str, translate: Translate) -> str:
    """The checks, which are in comments, stay with the English."""
    parts = re.split(
        r"(?s)(?<=```python\n)(.*?)(?=```)", re.sub(r"(?s)\n*<!--.*?-->", "", source)
    )
    for k, part in enumerate(parts):
        if k % 2:
            parts[k] = in_code(part, translate)
        else:
            parts[k] = "\n\n".join(_paragraph(text, translate) for text in part.split("\n\n"))
    return "".join(parts).strip()


def _paragraph(text: str, translate: Translate) -> str:
    outside_formulas = re.sub(r"(?s)\$.*?\$|```\w*|</?\w+>", "", text.replace("$$", "$"))
    return translate(text) if WORD.search(outside_formulas) or r"\text{" in text else text


def in_code(source: str, translate: Translate) -> str:
    """A translation takes the place of a whole literal, quotes and all."""
    content = source.encode()  # ast counts columns in bytes
    starts = [0, *(line.end() for line in re.finditer(b"\n", content))]
    spans = [(starts[r1 - 1] + c1, starts[r2 - 1] + c2) for r1, c1, r2, c2 in _places(source)]
    pieces, done = [], 0
    for start, end in sorted(spans):
        text = content[start:end].decode()
        if WORD.search(re.sub(r"\{.*?\}|^f|\\n", "", text)) and not NAME.fullmatch(text):
            pieces += [content[done:start].decode(), translate(text)]
            done = end
    return "".join([*pieces, content[done:].decode()])


def _places(source: str) -> Iterator[tuple[int, int, int, int]]:
    for node in _literals(ast.parse(source)):
        yield node.lineno, node.col_offset, node.end_lineno or 0, node.end_col_offset or 0
    for kind, _text, (row, start), (_row, end), line in tokenize.generate_tokens(
        io.StringIO(source).readline
    ):
        if kind == tokenize.COMMENT:
            yield row, len(line[:start].encode()), row, len(line[:end].encode())


def _literals(node: ast.AST) -> Iterator[ast.expr]:
    match node:
        case ast.JoinedStr() | ast.Constant(str()):
            yield node
        case ast.keyword(name) if name not in SHOWN:
            return
        case ast.Call(ast.Attribute(ast.Name("ab"), name)) if name != "slider":
            return
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _literals(child)
