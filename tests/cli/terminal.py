"""A pseudo-terminal for a child to use."""

import os
import re
import select


class Terminal:
    def __enter__(self):
        self._screen, self.device = os.openpty()
        self.shown = b""
        return self

    def __exit__(self, *_):
        os.close(self._screen)
        os.close(self.device)

    def type(self, text):
        os.write(self._screen, text.encode())

    def read(self, patience=0.0):
        """Adds to `shown`. Returns whether anything came in time."""
        ready = select.select([self._screen], [], [], patience)[0]
        if ready:
            self.shown += os.read(self._screen, 1 << 16)
        return bool(ready)

    def expect(self, pattern):
        """Waits for what is shown to match, and forgets it up to the end of the match."""
        while not (match := re.search(pattern, self.shown)):
            assert self.read(patience=30), f"no {pattern} in {self.shown}"
        self.shown = self.shown[match.end() :]
        return match
