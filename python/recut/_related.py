"""A nested pyarrow table as related flat ones. They share its memory, except for their ids."""

from collections.abc import Mapping, Sequence
from typing import Any

import pyarrow
import pyarrow.compute

# For each table and column, the children that lead to it; see recut_table_related_layout.
Layout = Mapping[str, Mapping[str, Sequence[int]]]


def _child(array: Any, index: int) -> Any:
    """The library's batches are no slices, and all is null below a null."""
    return array.field(index) if pyarrow.types.is_struct(array.type) else array.values


def _along(batch: Any, path: Sequence[int]) -> Any:
    found = batch.column(path[0]) if path else batch
    for index in path[1:]:
        found = _child(found, index)
    return found


def _ids(batches: Sequence[Any], path: Sequence[int]) -> Any:
    count = sum(len(_along(batch, path)) for batch in batches)
    return pyarrow.compute.cumulative_sum(pyarrow.repeat(1, count))


def _parents(batches: Sequence[Any], path: Sequence[int]) -> Any:
    chunks = []
    first = 1
    for batch in batches:
        lists = _along(batch, path[:-1])
        if pyarrow.types.is_map(lists.type):
            lists = pyarrow.ListArray.from_arrays(lists.offsets, lists.values)
        chunks.append(pyarrow.compute.add(pyarrow.compute.list_parent_indices(lists), first))
        first += len(lists)
    return pyarrow.chunked_array(chunks, pyarrow.int64())


def _field(schema: Any, path: Sequence[int]) -> Any:
    field = schema.field(path[0])
    for index in path[1:]:
        field = field.type.field(index)
    return field


def _table(schema: Any, batches: Sequence[Any], paths: Mapping[str, Sequence[int]]) -> Any:
    fields, columns = [], []
    for name, path in paths.items():
        if number := {"_id": _ids, "_parent": _parents}.get(name):
            fields.append(pyarrow.field(name, pyarrow.int64()))
            columns.append(number(batches, path))
        else:
            fields.append(_field(schema, path).with_name(name).with_nullable(True))
            columns.append(pyarrow.chunked_array([_along(batch, path) for batch in batches], fields[-1].type))
    return pyarrow.table(columns, schema=pyarrow.schema(fields))


def related_tables(reader: Any, layout: Layout) -> dict[str, Any]:
    batches = list(reader)
    return {name: _table(reader.schema, batches, paths) for name, paths in layout.items()}
