"""Footers and trailers, through each way to read."""

import gzip
import io

import pyarrow as pa
import pytest

import recut

OPTIONS = {"csv": True, "trailer": r"^TRL,(?<count>\d+)"}
ROWS = b"id,n\n" + b"".join(b"%d,7\n" % i for i in range(1, 301))


class Pipe(io.BytesIO):
    def seekable(self):
        return False


READINGS = {
    "records": lambda source: len(list(recut.records(source, **OPTIONS))),
    "table": lambda source: len(recut.read(source, **OPTIONS).to_arrow()),
    "stream": lambda source: len(pa.table(recut.read(source, **OPTIONS))),
}
SOURCES = {"file": io.BytesIO, "pipe": Pipe, "gzip": lambda text: io.BytesIO(gzip.compress(text))}


@pytest.mark.parametrize("count", READINGS.values(), ids=READINGS)
@pytest.mark.parametrize("source", SOURCES.values(), ids=SOURCES)
def test_a_trailer_is_dropped_and_heeded(count, source):
    assert count(source(ROWS + b"TRL,300\n")) == 300
    with pytest.raises((recut.Error, pa.ArrowException, OSError), match="count of 301, but the file has 300"):
        count(source(ROWS + b"TRL,301\n"))


def test_a_total_is_warned_of_in_keywords():
    text = ROWS + b"Total,2100\n"
    with pytest.warns(recut.ReadWarning, match="footer=1"):
        recut.read(io.BytesIO(text), csv=True).to_arrow()
    table = recut.read(io.BytesIO(text), csv=True, footer=1).to_arrow()
    assert table["id"].to_pylist() == list(range(1, 301))


def test_the_first_rows_need_no_trailer_yet():
    assert len(recut.read(io.BytesIO(ROWS + b"TRL,300\n"), **OPTIONS).head(2).to_arrow()) == 2
