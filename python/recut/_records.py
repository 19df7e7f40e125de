"""Records, one at a time."""

import builtins
from collections.abc import Generator
from functools import partial
from typing import Any, NamedTuple

from recut._options import spell_options
from recut._session import Session
from recut._source import Inputs, Source


class Record(NamedTuple):
    """A record and its place. The offset counts decoded bytes from 0; number and line count from 1."""

    bytes: builtins.bytes
    file: str
    offset: int
    number: int
    line: int

    @property
    def text(self) -> str:
        """The bytes as UTF-8, which the option `encoding` makes them. Any others raise UnicodeDecodeError."""
        return self.bytes.decode()


def generate(session: Session) -> Generator[Record, None, None]:
    # Unlike Record's own constructor, this runs no Python code.
    as_record = partial(tuple.__new__, Record)
    try:
        while (batch := session.call_and_warn(session.native.next_records)) is not None:
            yield from map(as_record, batch)
    finally:
        session.native.close_records()


def records(source: Source, /, **options: Any) -> Generator[Record, None, None]:
    """The records in order: their own bytes, unless `form`, `fields`, `join` or `with_` is given.

    Other threads read ahead. They stop when the generator ends, is closed or is dropped.
    """
    session = Session(Inputs(source), spell_options(options))
    session.call_and_warn(session.native.open_records)
    return generate(session)
