"""What can be read: paths, bytes and file objects."""

import contextlib
import io
import mmap
import os
import threading
import weakref
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias

from recut._errors import Error

if TYPE_CHECKING:
    from collections.abc import Sequence

    from recut._native import _Input


class BinaryFile(Protocol):
    def read(self, size: int, /) -> bytes | None: ...


OneSource: TypeAlias = str | os.PathLike[Any] | bytes | bytearray | memoryview | BinaryFile
Source: TypeAlias = "OneSource | Sequence[OneSource]"

# Both know a file object by its id, since it need not be hashable. A fork may copy a lock that is held, so
# each process has its own.
LOCKS: "weakref.WeakValueDictionary[tuple[int, int], threading.RLock]" = weakref.WeakValueDictionary()
BEGUN_PIPES: "weakref.WeakValueDictionary[int, object]" = weakref.WeakValueDictionary()


def position_if_seekable(file: Any) -> int | None:
    """It tries a seek, since a streamed download says that it can seek and then refuses."""
    try:
        if not file.seekable():
            return None
        position: int = file.tell()
        file.seek(position + 1)
    except (AttributeError, OSError, ValueError):
        return None
    file.seek(position)
    return position


def has_moved(file: Any) -> bool:
    try:
        return bool(file.tell() > 0)
    except (AttributeError, OSError, ValueError):
        return False


def is_plain_file(file: Any) -> bool:
    """Whether its bytes are those of its descriptor, with no write waiting in a buffer."""
    return type(file.raw if type(file) is io.BufferedReader else file) is io.FileIO


class FileObject:
    """Reads a file object in order, from where it stood: seeks are slow in a download or a decompressor."""

    def __init__(self, file: Any) -> None:
        if isinstance(file, io.TextIOBase):
            raise TypeError("the file must be opened in binary mode, as with open(path, 'rb')")
        names = (getattr(file, attribute, None) for attribute in ("name", "path"))
        self.name = next(
            (os.fsencode(name) for name in names if name and isinstance(name, str | bytes | os.PathLike)),
            b"file object",
        )
        if id(file) in BEGUN_PIPES:
            raise Error("the file cannot seek, and recut has already taken its first bytes: open it again")
        self.failure: Exception | None = None
        self._file = file
        self._locks = {os.getpid(): LOCKS.setdefault((id(file), os.getpid()), threading.RLock())}
        self._start = position_if_seekable(file)
        self._has_moved = has_moved(file)
        self.is_read_once = self._start is None
        # On a pipe, read would wait until it had all that was asked for.
        buffered = self.is_read_once and isinstance(file, io.BufferedReader)
        self._read = file.read1 if buffered else file.read

    def read(self, offset: int, size: int) -> bytes | None:
        """A failure is kept until the reading comes to it, so the records before it are still given."""
        with self._locks.setdefault(os.getpid(), threading.RLock()):
            if self.is_read_once and self.failure is not None:
                return None
            try:
                return self._read_at(offset, size)
            except Exception as failure:
                self.failure = failure
                return None

    def undo_inspection(self) -> None:
        if self._start is not None:
            self._file.seek(self._start)

    def _read_at(self, offset: int, size: int) -> bytes:
        data = self._take(offset, size)
        if offset == 0 and self._has_moved and data == b"":
            raise Error(
                f"{os.fsdecode(self.name)}: the file is already at its end: seek(0), or open it again"
            )
        if not isinstance(data, bytes | bytearray | memoryview):
            raise TypeError(f"read() gave {type(data).__name__}: the file must be binary, and must block")
        if len(data := bytes(data)) > size:
            raise ValueError(f"read({size}) gave {len(data)} bytes")
        return data

    def _take(self, offset: int, size: int) -> object:
        if self._start is None:
            # Or another reading would take the rest of it for the whole.
            with contextlib.suppress(TypeError):
                BEGUN_PIPES[id(self._file)] = self._file
        elif is_plain_file(self._file):
            # Processes that a fork has made share its position, and would move it under one another.
            return os.pread(self._file.fileno(), size, self._start + offset)
        elif self._file.tell() != self._start + offset:
            self._file.seek(self._start + offset)
        return self._read(size)


class Inputs:
    """A source, as the extension takes it."""

    def __init__(self, source: Source) -> None:
        self.files: list[FileObject] = []
        self.directory = b""  # of relative paths, which are read later, when the current one may be another
        self.described = tuple(map(self._describe, source if isinstance(source, list | tuple) else [source]))
        if not self.described:
            raise Error("the list of sources is empty")
        self.is_read_once = any(once for _, _, once in self.described)

    def _describe(self, item: Any) -> "_Input":
        if isinstance(item, bytes | bytearray | memoryview | mmap.mmap):
            return b"memory", memoryview(item), False
        if isinstance(item, str | os.PathLike) and not isinstance(item, io.IOBase):
            path = os.fsencode(item)
            if path != b"-" and not os.path.isabs(path):
                self.directory = os.getcwdb()
            is_pipe = os.path.exists(path) and not os.path.isfile(path) and not os.path.isdir(path)
            return path, None, path == b"-" or is_pipe
        if not hasattr(item, "read"):
            raise TypeError(
                f"a source is a path, bytes, a binary file or a list of them, not {type(item).__name__}"
            )
        file = FileObject(item)
        self.files.append(file)
        return file.name, file.read, file.is_read_once
