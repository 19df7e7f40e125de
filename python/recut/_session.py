"""The extension's failures and warnings, turned into Python's."""

import atexit
import errno
import os
import re
import sys
import warnings
from collections.abc import Callable
from typing import TypeVar

from recut import _native
from recut._errors import BadRecord, Error, ReadWarning
from recut._source import Inputs

Result = TypeVar("Result")
ESCAPE = re.compile(rb"\\(?:[nrt]|x[0-9a-f]{2})")


atexit.register(_native.refuse_foreign_threads)


def decoded(text: bytes) -> str:
    return text.decode("utf-8", "replace")


def caller_level() -> int:
    """The stack level, for the function that asks, of the first caller outside this package."""
    level, frame = 1, sys._getframe(1)
    while frame.f_back is not None and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    return level


class Session:
    def __init__(self, inputs: Inputs, options: tuple[tuple[str, bytes], ...]) -> None:
        self._inputs = inputs
        self.native = self.call(_native.Session, options, inputs.described)

    def call(self, function: Callable[..., Result], *arguments: object) -> Result:
        try:
            return function(*arguments)
        except _native.Failure as failure:
            exception = self.exception_for(failure)
        raise exception

    def call_and_warn(self, function: Callable[[], Result]) -> Result:
        try:
            return self.call(function)
        finally:
            self.warn()

    def warn(self) -> None:
        for text in self.native.take_warnings():
            warnings.warn(decoded(text), ReadWarning, stacklevel=caller_level())

    def exception_for(self, failure: _native.Failure) -> Exception:
        code, os_errno, offset, line, text = failure.args
        for file in self._inputs.files if os_errno == errno.EIO else ():
            if file.failure is not None:
                exception = file.failure
                file.failure = exception if file.is_read_once else None
                return exception
        if code != _native.BAD_RECORD:
            error = Error(decoded(text))
            error.errno = os_errno or None
            return error
        bad = BadRecord(decoded(text))
        place = b": line %d (byte %d): " % (line, offset) if line else b": byte %d: " % offset
        bad.file, bad.line, bad.offset = self._file_shown_as(text.partition(place)[0]), line, offset
        return bad

    def _file_shown_as(self, shown: bytes) -> str:
        """A recut_error names its file only in its text, with control codes and invalid UTF-8 escaped."""
        names = {name for name, _, _ in self._inputs.described}
        if shown == b"standard input" and b"-" in names:
            return "-"
        if shown not in names and not os.path.lexists(shown):
            shown = ESCAPE.sub(lambda found: found[0].decode("unicode_escape").encode("latin-1"), shown)
        return os.fsdecode(shown)
