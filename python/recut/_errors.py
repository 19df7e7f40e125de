"""The exceptions and the category of warnings."""


class Error(Exception):
    """A failure of recut's."""

    __module__ = "recut"

    code: str = "usage"
    """Such as "row-width". It keeps its meaning in every release, as the text may not."""
    option: str | None = None
    """The keyword that is most likely to settle it."""
    file: str | None = None
    errno: int | None = None
    """The system's reason, if a system call failed."""


class BadRecord(Error):
    """A damaged record, or a value that does not fit its column. The option `rejects` sets these aside."""

    __module__ = "recut"

    line: int
    """From 1."""
    offset: int
    """From 0, in the file's decompressed and decoded bytes."""


class ReadWarning(UserWarning):
    """Something that is true of the input, but may surprise. Its attributes are as an Error's."""

    __module__ = "recut"

    code: str
    option: str | None = None
    file: str | None = None
