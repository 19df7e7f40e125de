"""Typed tables, through the Arrow PyCapsule interface."""

import copy
import json
import operator
import os
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from recut import _display, _native
from recut._errors import Error
from recut._options import quoted, spell_options
from recut._session import Session
from recut._source import Inputs, Source

if TYPE_CHECKING:
    from recut._native import _Selections, _Type

Result = TypeVar("Result")
Opening = Literal["open", "spool", "load"]

TYPE_NAMES = {
    "u": "string",
    "json": "json",
    "z": "binary",
    "b": "bool",
    "c": "int8",
    "s": "int16",
    "i": "int32",
    "l": "int64",
    "f": "float32",
    "g": "float64",
    "tdD": "date32",
    "tsu:": "timestamp[us]",
    "tsu:UTC": "timestamp[us,UTC]",
    "tsn:": "timestamp[ns]",
    "tsn:UTC": "timestamp[ns,UTC]",
    "ttu": "time[us]",
}


def type_name(described: "_Type") -> str:
    arrow_format, _, children = described
    if arrow_format == "+l":
        return f"list<{type_name(children[0])}>"
    if arrow_format == "+m":
        return f"map<string,{type_name(children[0][2][1])}>"
    if arrow_format == "+s":
        members = (
            f"{child[1] if child[1].isidentifier() else quoted(child[1])}:{type_name(child)}"
            for child in children
        )
        return f"struct<{','.join(members)}>"
    return f"decimal({arrow_format[2:]})" if arrow_format.startswith("d:") else TYPE_NAMES[arrow_format]


class Schema(Mapping[str, str]):
    """The columns' names, in order, with their types as `types` spells them. pyarrow.schema takes it."""

    def __init__(self, session: Session, selections: "_Selections") -> None:
        self._selections = selections
        self._session = session
        _, _, columns = session.call(session.native.table_type, selections)
        self._types = {column[1]: type_name(column) for column in columns}

    @property
    def names(self) -> list[str]:
        return list(self)

    @property
    def text(self) -> str:
        """The schema file that pins these columns, with their spellings."""
        return self._session.call(self._session.native.table_schema_text, self._selections)

    def __getitem__(self, name: str) -> str:
        return self._types[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._types)

    def __len__(self) -> int:
        return len(self._types)

    def __repr__(self) -> str:
        return f"Schema({self._types})"

    def __arrow_c_schema__(self) -> object:
        return self._session.call(self._session.native.table_schema, self._selections)


@dataclass
class Batch:
    """Two capsules, for one consumer."""

    schema: object
    array: object

    def __arrow_c_array__(self, requested_schema: object = None) -> tuple[object, object]:
        return self.schema, self.array


class Stream:
    """One reading of a table. It keeps the exception of which a consumer gets only the text."""

    def __init__(self, session: Session, selections: "_Selections") -> None:
        self._selections = selections
        self.exception: BaseException | None = None
        self._session = session

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self._session.call(self._session.native.table_stream, self._selections, self._listen)

    def consumed_by(self, consumer: Callable[["Stream"], Result]) -> Result:
        """Raises a failure among the rows as itself, and not as the consumer's."""
        try:
            return consumer(self)
        except Exception:
            if self.exception is None:
                raise
        raise self.exception

    def batches(self) -> Iterator[Batch]:
        capsule = self.__arrow_c_stream__()
        while (array := self.consumed_by(lambda _: _native.next_batch(capsule))) is not None:
            yield Batch(self._session.call(self._session.native.table_schema, self._selections), array)

    def _listen(self, cause: BaseException | None) -> bytes | None:
        try:
            self._session.warn()
        except Exception as raised:
            cause = cause or raised
        if cause is None:
            return None
        self.exception = self._session.exception_for(cause) if isinstance(cause, _native.Failure) else cause
        text = str(self.exception) if isinstance(self.exception, Error) else repr(self.exception)
        return text.encode("utf-8", "replace")


class Inference:
    """Opens a table at its first use, for it and for all that are selected from it."""

    def __init__(self, source: Source, options: Mapping[str, Any]) -> None:
        self._options = spell_options(options)
        self._inputs = Inputs(source)
        self._reset()

    def __getstate__(self) -> tuple[tuple[tuple[str, bytes], ...], Inputs]:
        if self._inputs.is_read_once or any(content is not None for _, content, _ in self._inputs.described):
            raise TypeError("a table can be pickled only if its source is the paths of files")
        return self._options, self._inputs

    def __setstate__(self, state: tuple[tuple[tuple[str, bytes], ...], Inputs]) -> None:
        self._options, self._inputs = state
        self._reset()

    @property
    def is_read_once(self) -> bool:
        return self._inputs.is_read_once

    @property
    def has_begun(self) -> bool:
        return self._state != "new"

    def _reset(self) -> None:
        # One for each process, since a fork may copy a lock that is held.
        self._locks: dict[int, threading.RLock] = {}
        self._session = Session(self._inputs, self._options)
        self._state: Literal["new", "open", "failed"] = "new"
        self._failure: Exception = Error("the source can be read only once, and that reading was interrupted")

    def _infer(self, how: Opening) -> None:
        if self._state != "new" or not self._session.native.is_usable():
            # What is left in a pipe would be taken for the whole.
            if self._inputs.is_read_once:
                raise self._failure
            self._session = Session(self._inputs, self._options)
        self._state = "failed"
        try:
            self._session.call(self._session.native.open_table, how)
        except Exception as failure:
            if self._inputs.is_read_once:
                self._failure = failure
            raise
        self._state = "open"

    def open(self, how: Opening = "open") -> Session:
        """With "load", the rows may be built as the types are inferred, and wait for the next stream.

        With "spool", a pipe is kept whole and typed from every value. Neither affects a table that is open.
        """
        try:
            with self._locks.setdefault(os.getpid(), threading.RLock()):
                if self._state != "open" or not self._session.native.is_usable():
                    self._infer(how)
                return self._session
        finally:
            # Outside the lock, since a handler of warnings may wait for a thread that uses this table.
            self._session.warn()

    def for_one_reading(self) -> Session:
        """A session that has opened no table, unless one is open already. It uses up a pipe."""
        with self._locks.setdefault(os.getpid(), threading.RLock()):
            if self._state == "new" and self._inputs.is_read_once:
                self._state = "failed"
                self._failure = Error("the source can be read only once, and has been")
                return self._session
            if self._state != "open" and not self._inputs.is_read_once:
                return Session(self._inputs, self._options)
        return self.open()


class Table:
    """The fields of records as typed columns. For pyarrow, Polars, DuckDB or any other reader of Arrow.

    Nothing is read until it is used. The types are then inferred, once, and each use reads the rows afresh.
    """

    def __init__(self, source: Source, /, **options: Any) -> None:
        self._inference = Inference(source, options)
        self._selections: _Selections = ()

    def select(self, *columns: str | Iterable[str]) -> "Table":
        """The columns of these names, in this order. No other is built, and no type is inferred again."""
        names = [name for given in columns for name in ([given] if isinstance(given, str) else given)]
        return self._narrowed(tuple(map(str.encode, names)))

    def head(self, n: int = 5) -> "Table":
        """The first n rows. Once the types are known, its readings stop there."""
        if operator.index(n) < 0:
            raise ValueError("the number of rows cannot be negative")
        return self._narrowed(min(operator.index(n), 2**63))

    def _narrowed(self, selection: tuple[bytes, ...] | int) -> "Table":
        narrowed = copy.copy(self)
        narrowed._selections += (selection,)
        return narrowed

    def _stream(self, *, holds_all: bool = False) -> Stream:
        how: Opening = "open"
        if holds_all and self._inference.is_read_once:
            how = self._opening_for_all_rows()
        elif holds_all and not self._selections:
            how = "load"
        return Stream(self._inference.open(how), self._selections)

    def _opening_for_all_rows(self) -> Opening:
        """A head must not wait for the end of a pipe, which may have none."""
        return "open" if any(isinstance(selection, int) for selection in self._selections) else "spool"

    @property
    def schema(self) -> Schema:
        return Schema(self._inference.open(), self._selections)

    def __arrow_c_schema__(self) -> object:
        session = self._inference.open()
        return session.call(session.native.table_schema, self._selections)

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        """The interface lets a producer ignore the requested schema. The option `types` chooses types."""
        return self._stream().__arrow_c_stream__()

    def to_arrow(self) -> Any:
        """A pyarrow.Table. Unlike pyarrow.table(), it raises a failure among the rows as itself."""
        import pyarrow

        stream = self._stream(holds_all=True)
        return stream.consumed_by(lambda rows: pyarrow.RecordBatchReader.from_stream(rows).read_all())

    def to_tables(self) -> dict[str, Any]:
        """Related flat pyarrow tables, by name: "main" for the records, and one for each list or map."""
        import pyarrow

        from recut._related import related_tables

        stream = self._stream(holds_all=True)
        session = self._inference.open()
        layout = json.loads(session.call(session.native.related_layout, self._selections))
        return stream.consumed_by(
            lambda rows: related_tables(pyarrow.RecordBatchReader.from_stream(rows), layout)
        )

    def to_polars(self) -> Any:
        """A polars.DataFrame. It too raises a failure as itself, and needs no pyarrow."""
        import polars

        return self._stream(holds_all=True).consumed_by(polars.DataFrame)

    def lazy(self) -> Any:
        """A polars.LazyFrame. It infers the types now, and a query builds only the columns that it uses."""
        import polars
        from polars.io.plugins import register_io_source

        def scan(columns: list[str] | None, predicate: Any, rows: int | None, _: int | None) -> Iterator[Any]:
            table = self if columns is None else self.select(columns)
            # Polars counts the rows before they are filtered.
            for batch in (table if rows is None else table.head(rows))._stream().batches():
                frame = polars.DataFrame(batch)
                yield frame if predicate is None else frame.filter(predicate)

        return register_io_source(scan, schema=self.head(0).to_polars().schema)

    def to_parquet(self, path: str | bytes | os.PathLike[Any], *, compression: str | None = "zstd") -> None:
        """Writes a file, which appears only when it is complete. `compression` may also be "gzip" or None."""
        if self._selections:
            session = self._inference.open(self._opening_for_all_rows())
        else:
            session = self._inference.for_one_reading()
        arguments = self._selections, os.fsencode(path), compression or "none"
        session.call_and_warn(lambda: session.native.write_parquet(*arguments))

    def to_pandas(self) -> Any:
        """A pandas.DataFrame, by way of pyarrow. Its integers stay exact beside missing values."""
        import pyarrow

        table = self.to_arrow()
        frame = table.to_pandas(integer_object_nulls=True)
        for name, column in zip(table.column_names, table.columns, strict=True):
            if column.null_count > 0 and pyarrow.types.is_integer(column.type):
                frame[name] = frame[name].astype(f"Int{column.type.bit_width}")
        return frame

    def _first_rows(self) -> list[list[str]]:
        session = self._inference.open()
        _, _, columns = session.call(session.native.table_type, self._selections)
        batches = self.head(_display.ROWS_SHOWN + 1)._stream().batches()
        rows = (row for batch in batches for row in _native.batch_rows(batch.schema, batch.array))
        return [_display.row_texts(columns, row) for row in rows]

    def _preview(self) -> _display.Preview:
        """It takes nothing from a pipe, and shows a failure where a debugger would not expect one."""
        preview = _display.Preview()
        try:
            if self._inference.has_begun or not self._inference.is_read_once:
                preview.schema = self.schema
            if self._inference.is_read_once:
                preview.note = "Its source can be read only once, so no rows are shown."
            else:
                preview.rows = self.select(list(preview.schema)[: _display.COLUMNS_SHOWN])._first_rows()
        except Error as failure:
            preview.note = str(failure)
        return preview

    def __repr__(self) -> str:
        return self._preview().as_text()

    def _repr_html_(self) -> str:
        return self._preview().as_html()


def read(source: Source, /, **options: Any) -> Table:
    """The source as a table, which reads nothing until it is used."""
    return Table(source, **options)
