"""The extension's failures and warnings, turned into Python's."""

import atexit
import errno
import os
import sys
import warnings
from collections.abc import Callable
from typing import TypeVar

from recut import _native
from recut._errors import BadRecord, Error, ReadWarning
from recut._options import keyword_of
from recut._source import Inputs

Result = TypeVar("Result")
Kind = TypeVar("Kind", bound=Error | ReadWarning)


atexit.register(_native.refuse_foreign_threads)


def decoded(text: bytes) -> str:
    return text.decode("utf-8", "replace")


def described(kind: type[Kind], diagnostic: "_native._Diagnostic") -> Kind:
    code, option, file, _, _, text = diagnostic
    made = kind(decoded(text))
    made.code = code
    made.option = None if option is None else keyword_of(option)
    made.file = None if file is None else os.fsdecode(file)
    return made


def caller_level() -> int:
    """The stack level, for the function that asks, of the first caller outside this package."""
    level, frame = 1, sys._getframe(1)
    while frame.f_back is not None and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    return level


class Session:
    def __init__(self, inputs: Inputs, options: tuple[tuple[str, bytes], ...]) -> None:
        self._inputs = inputs
        self.native = self.call(_native.Session, options, inputs.described, inputs.directory)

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
        for warning in self.native.take_warnings():
            warnings.warn(described(ReadWarning, warning), stacklevel=caller_level())

    def exception_for(self, failure: _native.Failure) -> Exception:
        status, os_errno, diagnostic = failure.args
        for file in self._inputs.files if os_errno == errno.EIO else ():
            if file.failure is not None:
                exception = file.failure
                file.failure = exception if file.is_read_once else None
                return exception
        if status != _native.BAD_RECORD:
            error = described(Error, diagnostic)
            error.errno = os_errno or None
            return error
        bad = described(BadRecord, diagnostic)
        bad.offset, bad.line = diagnostic[3:5]
        return bad
