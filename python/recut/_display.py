"""A table's columns and first rows, as text and as HTML."""

import contextlib
import datetime
import decimal
import html
import struct
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from recut._native import _Type, _Value

ROWS_SHOWN = 5
COLUMNS_SHOWN = 100
VALUE_WIDTH = 40
LINE_WIDTH = 110
EPOCH = datetime.datetime(1970, 1, 1)


def clipped(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 1] + "…"


def printable(text: str) -> str:
    return "".join(character if character.isprintable() else repr(character)[1:-1] for character in text)


def moment_text(arrow_format: str, count: int) -> str:
    nanoseconds = count * {"D": 86400 * 10**9, "u": 1000, "n": 1}[arrow_format[2]]
    seconds, fraction = divmod(nanoseconds, 10**9)
    # An offset can move a time out of the years that Python has.
    with contextlib.suppress(OverflowError):
        day, time = (EPOCH + datetime.timedelta(seconds=seconds)).isoformat().split("T")
        time += f".{fraction:09}".rstrip("0.") + ("Z" if arrow_format.endswith("UTC") else "")
        return {"d": day, "t": time, "s": f"{day} {time}"}[arrow_format[1]]
    return str(count)


def scalar_text(arrow_format: str, stored: bytes) -> str:
    if arrow_format in ("u", "json", "z"):
        return repr(stored if arrow_format == "z" else stored.decode("utf-8", "replace"))
    if arrow_format in ("f", "g"):
        return (
            f"{struct.unpack('f', stored)[0]:.7g}"
            if arrow_format == "f"
            else repr(*struct.unpack("d", stored))
        )
    count = int.from_bytes(stored, sys.byteorder, signed=True)
    if arrow_format.startswith("d:"):
        return format(decimal.Decimal(f"{count}e-{arrow_format.split(',')[1]}"), "f")
    return moment_text(arrow_format, count) if arrow_format.startswith("t") else str(count)


def value_text(described: "_Type", value: "_Value") -> str:
    arrow_format, _, children = described
    if isinstance(value, bytes):
        return scalar_text(arrow_format, value)
    if not isinstance(value, list):
        return repr(value)
    if arrow_format == "+l":
        return f"[{', '.join(value_text(children[0], item) for item in value)}]"
    if arrow_format == "+s":
        pairs = [
            f"{child[1]!r}: {value_text(child, member)}"
            for child, member in zip(children, value, strict=True)
        ]
    else:
        pairs = [
            ": ".join(map(value_text, children[0][2], entry)) for entry in value if isinstance(entry, list)
        ]
    return "{" + ", ".join(pairs) + "}"


def row_texts(columns: "Sequence[_Type]", row: "Sequence[_Value]") -> list[str]:
    return [clipped(text, VALUE_WIDTH) for text in map(value_text, columns, row)]


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def html_row(tag: str, texts: Iterable[str]) -> str:
    return "<tr>" + "".join(f"<{tag}>{html.escape(text)}</{tag}>" for text in texts) + "</tr>"


@dataclass
class Preview:
    schema: Mapping[str, str] = field(default_factory=dict)
    rows: list[list[str]] | None = None  # with one more than is shown, if there are more
    note: str = ""

    def _title(self) -> str:
        if self.rows is None:
            return f"recut.Table: {counted(len(self.schema), 'column')}" if self.schema else "recut.Table"
        rows = f"first {ROWS_SHOWN} rows" if len(self.rows) > ROWS_SHOWN else counted(len(self.rows), "row")
        return f"recut.Table: {counted(len(self.schema), 'column')}, {rows}"

    def _columns(self) -> list[list[str]]:
        """For each, its name, its type and its values."""
        return [
            [clipped(printable(text), VALUE_WIDTH) for text in column]
            + [row[i] for row in (self.rows or [])[:ROWS_SHOWN]]
            for i, column in zip(range(COLUMNS_SHOWN), self.schema.items(), strict=False)
        ]

    def _notes(self) -> list[str]:
        left = len(self.schema) - COLUMNS_SHOWN
        return [f"and {counted(left, 'more column')}"] * (left > 0) + [
            *map(printable, self.note.splitlines())
        ]

    def as_text(self) -> str:
        """A line for each column, since a table is often too wide to lie across a terminal."""
        columns = self._columns()
        widths = [max((len(column[i]) for column in columns), default=0) for i in range(2)]
        lines = (
            clipped(f"  {name:{widths[0]}}  {kind:{widths[1]}}  {', '.join(values)}".rstrip(), LINE_WIDTH)
            for name, kind, *values in columns
        )
        return "\n".join([self._title(), *lines, *self._notes()])

    def as_html(self) -> str:
        rows = list(zip(*self._columns(), strict=True))
        head = "".join(map(html_row, ("th", "td"), rows))
        body = "".join(html_row("td", row) for row in rows[2:])
        notes = "".join(f"<p>{html.escape(note)}</p>" for note in self._notes())
        # The classes keep a notebook from setting what lies between two dollar signs as mathematics.
        return (
            f'<div class="tex2jax_ignore mathjax_ignore"><p>{self._title()}</p>'
            f"<table><thead>{head}</thead><tbody>{body}</tbody></table>{notes}</div>"
        )
