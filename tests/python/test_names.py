"""Pins what users build on. Names may be added here, but none may leave once it is released."""

import collections.abc
import inspect

import pytest

import recut


def public_names(thing, base=object):
    return sorted(name for name in set(dir(thing)) - set(dir(base)) if not name.startswith("_"))


def test_the_package():
    names = ["BadRecord", "Error", "ReadWarning", "Record", "Schema", "Table", "inspect", "read", "records"]
    assert public_names(recut) == sorted(recut.__all__) == names
    assert recut.__version__.count(".") == 2


@pytest.mark.parametrize("function", [recut.inspect, recut.read, recut.records])
def test_a_function_takes_a_source_and_keywords(function):
    kinds = [parameter.kind for parameter in inspect.signature(function).parameters.values()]
    assert kinds == [inspect.Parameter.POSITIONAL_ONLY, inspect.Parameter.VAR_KEYWORD]


def test_a_table_and_its_schema():
    table = recut.read(b"a\n1\n", csv=True)
    assert type(table) is recut.Table
    conversions = ["to_arrow", "to_pandas", "to_parquet", "to_polars", "to_tables"]
    assert public_names(table) == ["head", "lazy", "schema", "select", *conversions]
    assert {"__arrow_c_schema__", "__arrow_c_stream__", "_repr_html_"} <= set(dir(table))
    assert type(table.schema) is recut.Schema
    assert isinstance(table.schema, collections.abc.Mapping)
    assert public_names(table.schema, collections.abc.Mapping) == ["names", "text"]
    assert "__arrow_c_schema__" in dir(table.schema)


def test_a_record():
    record = next(recut.records(b"a\n"))
    assert type(record) is recut.Record
    assert public_names(record, tuple) == ["bytes", "file", "line", "number", "offset", "text"]
    assert record._fields == ("bytes", "file", "offset", "number", "line")


def test_errors_and_warnings():
    assert recut.Error.__bases__ == (Exception,)
    assert recut.BadRecord.__bases__ == (recut.Error,)
    assert recut.ReadWarning.__bases__ == (UserWarning,)
    with pytest.raises(recut.Error) as missing:
        recut.records("missing")
    assert public_names(missing.value, Exception) == ["code", "errno", "file", "option"]
    assert missing.value.errno == 2
    with pytest.raises(recut.BadRecord) as bad:
        list(recut.records(b"{", json=True))
    assert public_names(bad.value, Exception) == ["code", "errno", "file", "line", "offset", "option"]
