"""Keywords, spelled as recut_options_set takes them."""

import datetime
import operator
import os
import re
from collections.abc import Iterable, Mapping
from typing import Any

NAMES = {"form": "as", "with_": "with"}
PATTERN = re.compile(r"([^=,\[]+=)?~")
ATTRIBUTE_TEST = re.compile(r"""\[@[^=]+=('[^']*'|"[^"]*"|[^]]*)]""")
PATHS = {"rejects", "tmp", "dtd", "schema"}
REPEATED = {"null", "date-format"}
# A C string cannot hold a NUL, but these have an escape for it.
READ_ESCAPES = {"record-delimiter", "sep", "quote", "escape", "quote-escape", "comment", "join", "start"}
PYTHON_TYPES = {
    str: "string",
    bytes: "binary",
    bool: "bool",
    int: "int64",
    float: "float64",
    datetime.date: "date32",
    datetime.datetime: "timestamp[us]",
}


def keyword_of(option: str) -> str:
    return next((keyword for keyword, name in NAMES.items() if name == option), option.replace("-", "_"))


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def spell_type(kind: object) -> object:
    return PYTHON_TYPES.get(kind, kind) if isinstance(kind, type) else kind


def spell_types(types: Mapping[str, object]) -> str:
    return ",".join(f"{quoted(str(name))}:{spell_type(kind)}" for name, kind in types.items())


def spell_schema(schema: Any) -> Any:
    """A table's schema, pyarrow's or a dict of types, as a schema file; anything else as it is."""
    if isinstance(schema, Mapping):
        if hasattr(schema, "text"):
            return schema.text
        columns: Iterable[tuple[object, object]] = schema.items()
    elif hasattr(schema, "names") and hasattr(schema, "types"):
        columns = zip(schema.names, schema.types, strict=True)
    else:
        return schema
    names = str.maketrans({"\\": "\\\\", "\n": "\\n", "\r": "\\r"})
    lines = (f"{quoted(str(name).translate(names))}: {spell_type(kind)}\n" for name, kind in columns)
    return "recut schema 1\n" + "".join(lines)


def spell_list(name: str, items: Iterable[object]) -> str:
    texts: list[str] = []
    for item in items:
        if texts and PATTERN.match(texts[-1]):
            raise ValueError(f"in {name}, a pattern must come last")
        text = str(item)
        if "," in ATTRIBUTE_TEST.sub("", text) and not PATTERN.match(text):
            text = text.replace(",", "\\,")
        # Only an int is a field number: "2024" is a name.
        texts.append(
            f"name:{text}" if name == "fields" and isinstance(item, str) and text.isdigit() else text
        )
    return ",".join(texts)


def spell_widths(widths: Mapping[object, object] | Iterable[object]) -> str:
    items = widths.items() if isinstance(widths, Mapping) else widths
    return ",".join(
        f"{item[0] or ''}:{item[1]}" if isinstance(item, list | tuple) else str(item) for item in items
    )


def spell(name: str, value: Any) -> bytes:
    if isinstance(value, bool):
        return b"true" if value else b"false"
    if name == "schema" and isinstance(value := spell_schema(value), str) and "\n" in value:
        return value.encode("utf-8", "surrogateescape")
    if name in PATHS and isinstance(value, str | bytes | os.PathLike):
        path = os.fsencode(value)
        # It is used later, when the current directory may be another.
        return path if path in (b"", b"-") or os.path.isabs(path) else os.path.join(os.getcwdb(), path)
    if name == "types" and isinstance(value, Mapping):
        value = spell_types(value)
    elif name in ("fields", "with", "xml") and isinstance(value, list | tuple):
        value = spell_list(name, value)
    elif name == "widths" and isinstance(value, Mapping | list | tuple):
        value = spell_widths(value)
    elif hasattr(value, "__index__"):
        value = str(operator.index(value))
    if isinstance(value, str):
        value = value.encode("utf-8", "surrogateescape")
    if not isinstance(value, bytes):
        raise TypeError(f"{name.replace('-', '_')} cannot be a {type(value).__name__}")
    return value.replace(b"\0", rb"\x00") if name in READ_ESCAPES else value


def spell_options(keywords: Mapping[str, Any]) -> tuple[tuple[str, bytes], ...]:
    options = {NAMES.get(keyword, keyword).replace("_", "-"): value for keyword, value in keywords.items()}
    # To pandas, None means that there is no header and 0 that there is one, so neither is taken for False.
    if options.get("header", True) not in ("true", "false") and not isinstance(
        options.get("header", True), bool
    ):
        raise TypeError("header is True or False; `skip` drops the lines above it")
    return tuple(
        (name, spell(name, item))
        for name, value in options.items()
        if value is not None
        for item in (value if name in REPEATED and isinstance(value, list | tuple) else [value])
    )
