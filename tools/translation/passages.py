"""The passages of a cell that a reader reads: paragraphs, and in code, text and comments."""

import ast
import io
import re
import tokenize
from collections.abc import Callable, Iterator

Translate = Callable[[str], str]
WORD = re.compile(r"[A-Za-z]{2,}")
FENCED_PYTHON = re.compile(r"(?s)(?<=```python\n)(.*?)(?=```)")
# Other keywords take names, such as step="vote".
SHOWN = {"label", "title", "xlabel", "ylabel", "alt"}
# Names of colours, files and encodings, as in "tab:blue", "#2b83d6" and "data/penguins.csv".
NAME = re.compile(r"""["'](#\w+|tab:\w+|[\w/-]+[./][\w.-]+|ko|black|grey|Greys)["']""")


def in_markdown(source: str, translate: Translate) -> str:
    """Translate a text cell. Its comments, which hold checks, stay with the English."""
    uncommented = re.sub(r"(?s)\n*<!--.*?-->", "", source)
    translated = []
    for k, part in enumerate(FENCED_PYTHON.split(uncommented)):
        is_code = k % 2 == 1  # the split gives text and code by turns
        if is_code:
            translated.append(in_code(part, translate))
        else:
            paragraphs = [_paragraph(text, translate) for text in part.split("\n\n")]
            translated.append("\n\n".join(paragraphs))
    return "".join(translated).strip()


def _paragraph(text: str, translate: Translate) -> str:
    outside_formulas = re.sub(r"(?s)\$.*?\$|```\w*|</?\w+>", "", text.replace("$$", "$"))
    return translate(text) if WORD.search(outside_formulas) or r"\text{" in text else text


def in_code(source: str, translate: Translate) -> str:
    """Translate a code cell. A translation replaces a whole literal, with its quotes."""
    content = source.encode()
    pieces = []
    done = 0
    for start, end in sorted(_spans(source)):
        text = content[start:end].decode()
        outside_fields = re.sub(r"\{.*?\}|^f|\\n", "", text)
        if WORD.search(outside_fields) and not NAME.fullmatch(text):
            pieces += [content[done:start].decode(), translate(text)]
            done = end
    return "".join([*pieces, content[done:].decode()])


def _spans(source: str) -> Iterator[tuple[int, int]]:
    """Where each literal and comment starts and ends. It is counted in bytes, as ast counts."""
    line_starts = [0, *(line.end() for line in re.finditer(b"\n", source.encode()))]

    def offset(row: int, column: int) -> int:
        return line_starts[row - 1] + column

    for node in _literals(ast.parse(source)):
        start = offset(node.lineno, node.col_offset)
        yield start, offset(node.end_lineno or 0, node.end_col_offset or 0)
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        if token.type == tokenize.COMMENT:
            row, letters = token.start
            start = offset(row, len(token.line[:letters].encode()))
            yield start, start + len(token.string.encode())


def _literals(node: ast.AST) -> Iterator[ast.expr]:
    """The strings that a reader may see, and not those that the package takes as names."""
    match node:
        case ast.JoinedStr() | ast.Constant(str()):
            yield node
        case ast.keyword(name) if name not in SHOWN:
            return
        case ast.Call(ast.Attribute(ast.Name("ab"), name)) if name not in ("slider", "picture"):
            return
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _literals(child)
