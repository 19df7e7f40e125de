"""Runs the `recut` command, which lies beside the extension."""

import os
import signal
import sys

from recut import _native


def main() -> None:
    # Python ignores these, and so would the command and its children.
    for ignored in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored, signal.SIG_DFL)
    os.execv(os.path.join(os.path.dirname(_native.__file__), "recut"), ["recut", *sys.argv[1:]])


if __name__ == "__main__":
    main()
