"""The exceptions and the category of warnings."""


class Error(Exception):
    """A failure of recut's. Its text is the message that the command would print."""

    __module__ = "recut"

    errno: int | None = None
    """The system's reason, if a system call failed."""


class BadRecord(Error):
    """A damaged record, or a value that does not fit its column. The option `rejects` sets these aside."""

    __module__ = "recut"

    file: str
    line: int
    """From 1."""
    offset: int
    """From 0, in the file's decompressed and decoded bytes."""


class ReadWarning(UserWarning):
    """What the command would print as a warning."""

    __module__ = "recut"
