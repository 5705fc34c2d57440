"""Split a text file into cells, with pandas' parser."""

import csv
import io
import logging
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any, NamedTuple

import pandas as pd
from bs4 import UnicodeDammit
from pandas.errors import DtypeWarning, ParserError

from ..words.language import N_, _
from .source import HEAD_ROWS, Question, Reading, check_cells
from .values import decimal_mark, loose_key

ENCODINGS = {
    "utf-8": "Unicode",
    "gb18030": "简体中文",
    "big5": "繁體中文",
    "cp1252": N_("Western"),
    "cp1251": N_("Cyrillic"),
    "cp932": "日本語",
    "cp949": "한국어",
}
WESTERN = "windows-1252"
HIGH = r"[\xa0-\u2122]"  # what it makes of a byte that is not ASCII
# The same bytes can be Chinese or Western. Each of these is a reason to ask.
GARBLED = re.compile(
    rf"""
    [\u4e00-\u9fff](?<=[a-z].)[a-z]  # Gr鲞e, for Größe
    | {HIGH}{{3}}  # ÐÕÃû, for 姓名
    | {HIGH}(?<![a-zA-Z].)({HIGH}|[@-~]{HIGH}({HIGH}|[@-~]))(?![a-zA-Z])  # †´ and ²tÍû
    | \0.\0[^\0]  # UTF-16 with no BOM
    """,
    re.VERBOSE,
)
STRAY_CHARACTERS = {"\r\n": "\n", "\r": "\n", "\0": "", "\ufeff": "", "\x1a": ""}
SEPARATORS = ("\t", ";", ",", "|", " ")  # a tie goes to the first
ONE_CELL = re.compile(r'"[^"]*"|(?<![^\s;|])-?[\d.]+,\d+(?![^\s;|])')  # "a, b" and 1,5
WRAPPED = re.compile(r'^"((?:[^"\n]|"")++)" *$', re.MULTILINE)  # a line that is one cell
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # a Question replaces its warning


class Guess(NamedTuple):
    text: str
    encoding: str
    is_lossy: bool  # some bytes fitted no character


def guess_encoding(data: bytes, first: list[str]) -> Guess:
    """Decode by the encodings in `first`, then by chardet's answer, and then as cp1252."""
    read = UnicodeDammit(data, user_encodings=first)
    encoding = (read.original_encoding or "utf-8").lower()
    return Guess(read.unicode_markup or "", encoding, read.contains_replacement_characters)


def decode(data: bytes, encoding: str | None, notes: list[str]) -> str:
    """Return the file's text. A guessed encoding gets a note, and an unclear one a Question."""
    if encoding:
        try:
            return data.decode(encoding)
        except (LookupError, UnicodeError) as error:
            message = _("encoding={name!r} does not fit: {error}.", name=encoding, error=error)
            raise ValueError(message) from None
    # chardet alone misses GB2312 that has few characters, or that stands among English words.
    text, used, is_lossy = guess_encoding(data, first=["utf-8", "gb2312"])
    if not used.startswith(("utf", "gb")):  # on few words, chardet takes año for Polish or Big5
        used = WESTERN
        text = data.decode(WESTERN, "replace")
        is_lossy = "\ufffd" in text
    is_unicode = used.startswith("utf")
    if is_lossy or (not is_unicode and GARBLED.search(text)):
        raise Question(_("The file's text encoding is unclear."), encoding_readings())
    if not is_unicode:
        notes.append(
            _('Read as {name}. If names look wrong, give encoding="gbk" or another.', name=used)
        )
    return text


def encoding_readings() -> list[Reading]:
    return [Reading(_(words), {"encoding": name}) for name, words in ENCODINGS.items()]


class TextFile:
    """Separated text. Its first rows are split at once, and its `body` when asked for."""

    def __init__(
        self, text: str, sep: str | None, quotes: bool | None, names: Sequence[object]
    ) -> None:
        for stray, mended in STRAY_CHARACTERS.items():
            if stray[0] in text:  # to look for one character is quicker than to replace
                text = text.replace(stray, mended)
        if quotes is not False and '"' in text:
            text = _unwrapped(text, names)
        self.data = text.encode()
        top = [line.decode() for line in islice(io.BytesIO(self.data), HEAD_ROWS)]
        plain = ONE_CELL.sub("0", "".join(top))  # so that only separators are counted
        lines = [line for line in plain.split("\n") if line.strip()]
        if not lines:
            raise ValueError(_("The file has only empty lines. Save the table again."))
        self.sep = _checked(sep) if sep else _separator(lines)
        self.width = _usual_width(lines, self.sep).cells
        self.quoting: Any = csv.QUOTE_NONE if quotes is False else csv.QUOTE_MINIMAL
        if quotes is not False and '"' in text:
            self._check_quotes(trusted=bool(quotes))

        # The csv module splits these rows, as pandas cannot say how many cells a row had.
        self.head = {}
        self.last_lines = [0]  # the line on which each row ends, by the row's number
        reader = self._split(top)
        for row, cells in enumerate(reader, 1):
            if self.sep == " " and cells[:1] == ["#"]:  # NumPy writes its header as a comment
                del cells[0]
            self.head[row] = [cell.strip() for cell in cells]
            self.last_lines.append(reader.line_num)
        self.mark = decimal_mark(cell for cells in self.head.values() for cell in cells)

    def _split(self, lines: Iterable[str]) -> Any:
        """Return a csv.reader of these lines."""
        if self.sep == " ":
            lines = (line.replace("\t", " ").strip() for line in lines)
        return csv.reader(
            lines, delimiter=self.sep, quoting=self.quoting, skipinitialspace=True
        )

    def _check_quotes(self, trusted: bool) -> None:
        """Ask about a stray quotation mark, whose cell would swallow the rows below it."""
        sep = self.sep.encode()
        opening = rb'"(?<![^%b\s]")' % re.escape(sep)  # at the start of a cell
        for cell in re.finditer(opening + rb'([^"]*+(?:""[^"]*+)*+)("?)', self.data):
            inside, closing = cell.groups()
            holds_a_row = b"\n" in inside and inside.count(sep) >= self.width - 1
            if closing and (trusted or not holds_a_row):
                continue
            readings = [Reading(_("quotation marks are ordinary text"), {"quotes": False})]
            if closing:
                readings.append(Reading(_("it is one cell of several lines"), {"quotes": True}))
            line = self.data.count(b"\n", 0, cell.start()) + 1
            cause = _("A quotation mark on line {line} is not closed there.", line=line)
            raise Question(cause, readings)

    def body(self, header: int, typed: bool) -> pd.DataFrame:
        """Return the rows below the header. If `typed`, pandas converts plain numbers."""
        lines_above = islice(io.BytesIO(self.data), self.last_lines[header])
        start = sum(map(len, lines_above))
        if not self.mark and self.sep != ",":  # 1.234 may be a thousand
            typed = False
        try:
            with warnings.catch_warnings(action="error", category=DtypeWarning):
                cells = self._parse(start, max(map(len, self.head.values())), typed)
        except (DtypeWarning, ParserError):  # further down is a word, or a longer row
            rows = self._split(line.decode() for line in io.BytesIO(self.data))
            cells = self._parse(start, max(map(len, rows)), typed=False)
        numbers = (column.to_numpy() for _name, column in cells.select_dtypes("number").items())
        if any((abs(x) >= 2**53).any() for x in numbers):  # a float would lose some digits
            return self.body(header, typed=False)
        return cells.set_axis(range(header + 1, header + 1 + len(cells)))

    def _parse(self, start: int, width: int, typed: bool) -> pd.DataFrame:
        check_cells(self.data.count(b"\n", start), width)
        file = io.BytesIO(self.data)
        file.seek(start)
        cells = pd.read_csv(
            file,
            sep=r"\s+" if self.sep == " " else self.sep,
            names=range(width + 1),  # pandas would cut a long row short, if it began a chunk
            dtype=None if typed else object,
            decimal=self.mark or ".",
            quoting=self.quoting,
            keep_default_na=False,
            na_values=[""],
            skip_blank_lines=False,
            skipinitialspace=True,
        )
        return cells if cells[width].notna().any() else cells.drop(columns=width)

    def check_widths(self, cells: pd.DataFrame, usual: int) -> None:
        """Refuse a row whose cells may have slid into the wrong columns."""
        wrong = cells.iloc[:, usual:].notna().any(axis=1)
        if self.sep == " ":  # here an empty cell leaves no trace, wherever it was
            wrong |= cells.count(axis=1).between(2, usual - 1)
        for row, first in cells.loc[wrong].iloc[:, 0].items():
            is_comment = str(first).split()[:1] == ["#"]  # which may have any length
            if not is_comment:
                raise ValueError(
                    _(
                        "Row {row} has {n} cells where {usual} were expected, with {sep!r} as "
                        "the separator. Put quotes around a cell that contains it, "
                        "write NA for an empty one, or give sep= or header=.",
                        row=row,
                        n=cells.loc[[row]].count().sum(),
                        usual=usual,
                        sep=self.sep,
                    )
                )


def _unwrapped(text: str, names: Sequence[object]) -> str:
    """Take off the quotes that Excel puts round each row of a file it read as one column."""
    top = [line for line in text.split("\n", HEAD_ROWS)[:HEAD_ROWS] if line.strip()]
    wrapped = [row[1] for row in map(WRAPPED.fullmatch, top) if row]
    if not wrapped:
        return text
    if loose_key(top[0].strip('"')) in {loose_key(str(name)) for name in names}:
        return text  # a file to predict may truly have one column
    # Where commas are ordinary text to it, Excel wraps only the rows that hold quotes.
    if len(wrapped) > len(top) / 2 or any(re.search(',""|"",', row) for row in wrapped):
        return WRAPPED.sub(lambda row: row[1].replace('""', '"'), text)
    return text


class UsualWidth(NamedTuple):
    cells: int
    lines: int  # how many have that many cells


def _usual_width(lines: list[str], sep: str) -> UsualWidth:
    """Find the commonest number of cells above one, if `sep` splits most of the lines."""
    rows = (line.split(None if sep == " " else sep) for line in lines)
    widths = Counter(len(cells) for cells in rows if len(cells) > 1)
    if widths.total() <= len(lines) / 2:
        return UsualWidth(cells=1, lines=0)
    return UsualWidth(*widths.most_common(1)[0])


def _separator(lines: list[str]) -> str:
    """Return the separator that splits the most lines alike."""
    agreeing = {sep: _usual_width(lines, sep).lines for sep in SEPARATORS}
    if any(agreeing[sep] for sep in ";,|"):  # then spaces are inside cells
        del agreeing[" "]
    best = max(agreeing, key=lambda sep: agreeing[sep])
    return best if agreeing[best] else ","


def _checked(sep: str) -> str:
    if sep == r"\s+":  # as pandas spells a run of spaces
        return " "
    if len(sep.encode()) != 1:
        raise ValueError(_('sep is one character, such as ";" or " ", not {sep!r}.', sep=sep))
    return sep
