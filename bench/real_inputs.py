"""Real files from Debian's packages. Their records are repeated to any size."""

import csv
import gzip
import io
import json
import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Sample:
    head: bytes
    body: bytes
    records: int
    between: bytes = b""
    tail: bytes = b""

    def repeat(self, path: Path, size: int) -> int:
        """Says how many records it wrote."""
        times = max(1, round(size / len(self.body)))
        with path.open("wb") as file:
            file.writelines([self.head, self.body, *[self.between + self.body] * (times - 1), self.tail])
        return times * self.records


def _vendors() -> Sample:
    head, end, body = Path("/usr/share/ieee-data/oui.csv").read_bytes().partition(b"\n")
    return Sample(head + end, body, sum(1 for _ in csv.reader(io.StringIO(body.decode(), newline=""))))


def _languages(indent: str, head: bytes, between: bytes, tail: bytes) -> Sample:
    """They are laid out as in the package, without the object around their array."""
    records = json.loads(Path("/usr/share/iso-codes/json/iso_639-3.json").read_bytes())["639-3"]
    texts = (textwrap.indent(json.dumps(record, indent=2, ensure_ascii=False), indent) for record in records)
    return Sample(head, between.join(text.encode() for text in texts), len(records), between, tail)


def _kanji() -> Sample:
    text = gzip.decompress(Path("/usr/share/edict/kanjidic2.xml.gz").read_bytes())
    body = text[text.index(b"\n<character>") : text.rindex(b"</kanjidic2>")]
    return Sample(b"<kanjidic2>", body, body.count(b"</character>"), tail=b"</kanjidic2>\n")


SAMPLES: dict[str, Callable[[], Sample]] = {
    "vendors.csv": _vendors,
    "languages-array.json": lambda: _languages("  ", b"[\n", b",\n", b"\n]\n"),
    "languages.json": lambda: _languages("", b"", b"\n", b"\n"),
    "kanji.xml": _kanji,
}
