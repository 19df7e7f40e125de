"""Exact, parallel reading of files whose records span several lines.

Each function takes a source and options. The source is a path, bytes, a binary file object, or a list of
them; paths do not mix with the other two. The options are the long flags of the `recut` command, with _ for
-, `form` for --as and `with_` for --with.
"""

from recut import _native
from recut._errors import BadRecord, Error, ReadWarning
from recut._inspect import inspect
from recut._records import Record, records
from recut._table import Schema, Table, read

__all__ = ["BadRecord", "Error", "ReadWarning", "Record", "Schema", "Table", "inspect", "read", "records"]
__version__ = _native.VERSION
