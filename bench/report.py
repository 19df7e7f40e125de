"""Judges a row's results, and writes them as Markdown."""

from dataclasses import dataclass

from inputs import FULL_SIZE, GROWTH
from measure import BenchmarkError, Prints, Result
from row import Agreement, Row

MEGABYTE = 1 << 20
LEAST_SHARE = 0.002  # the clock cannot tell smaller ones apart


@dataclass(frozen=True)
class Outcome:
    row: Row
    input_bytes: int
    ours: Result
    peer: Result | None
    ordered_share: float | None = None  # of our CPU time

    def check_agreement(self, records: int) -> None:
        agreement = self.row.agreement
        if agreement is Agreement.COMPARED:
            if self.peer is None or self.peer.count != records:
                raise BenchmarkError(f"the peer did not compare all {records} records")
            return
        if agreement is not Agreement.FILTERED and self.ours.count != records:
            raise BenchmarkError(f"recut found {self.ours.count} of {records} records")
        if self.peer is None or agreement is Agreement.YARDSTICK:
            return
        if self.ours.count != self.peer.count * self._scale():
            raise BenchmarkError(f"recut gave {self.ours.count}, and its peer {self.peer.count}")
        compares_bytes = self.row.ours.prints is not Prints.COUNT and agreement is not Agreement.TENFOLD
        if compares_bytes and self.ours.digest != self.peer.digest:
            raise BenchmarkError("recut and its peer printed different bytes")

    def ratio(self) -> float | None:
        """Our speed over the peer's, in bytes a second."""
        return None if self.peer is None else self._scale() * self.peer.seconds / self.ours.seconds

    def size_ratio(self) -> float | None:
        """The size of our file over that of the peer's."""
        return self.ours.left_bytes / self.peer.left_bytes if self.peer and self.peer.left_bytes else None

    def goals(self) -> list[tuple[str, bool]]:
        """Each goal, and whether it is met."""
        row, ratio = self.row, self.ratio()
        goals = []
        if row.least_ratio is not None and ratio is not None:
            goals.append((f"{row.least_ratio:.2g}×", ratio >= row.least_ratio))
        if row.most_megabytes is not None:
            goals.append((f"{row.most_megabytes} MB", self.ours.peak_bytes <= row.most_megabytes * MEGABYTE))
        if row.most_size is not None and (size := self.size_ratio()) is not None:
            goals.append((f"{row.most_size:.2g}× the size", size <= row.most_size))
        if row.most_seconds is not None:
            goals.append((_time(row.most_seconds), self.ours.seconds <= row.most_seconds))
        if row.most_ordered is not None and self.ordered_share is not None:
            goals.append((f"{row.most_ordered:.0%} ordered", self.ordered_share <= row.most_ordered))
        return goals

    def cells(self) -> dict[str, str]:
        ratio, size, share = self.ratio(), self.size_ratio(), self.ordered_share
        in_the_jvm = self.row.ours.prints is Prints.COUNT_AND_SECONDS
        is_full = abs(self.input_bytes / FULL_SIZE - 1) < 0.05
        return {
            "Work": self.row.ours.label,
            "Input": self.row.input if is_full else f"{self.row.input}, {_size(self.input_bytes)}",
            "Time": _time(self.ours.seconds),
            "Peak memory": "" if in_the_jvm else _size(self.ours.peak_bytes),
            "Peer": self.row.peer.label if self.row.peer else "",
            "Its time": _time(self.peer.seconds) if self.peer else "",
            "Speed ratio": "" if ratio is None else f"{ratio:.2f}×",
            "Size ratio": "" if size is None else f"{size:.2f}×",
            "Ordered": "" if share is None else f"{share:.1%}",
            "Ceiling": "" if share is None else f"{1 / max(share, LEAST_SHARE):.3g}×",
            "Goal": "; ".join(f"{goal} {'met' if met else '**missed**'}" for goal, met in self.goals()),
        }

    def _scale(self) -> int:
        return GROWTH if self.row.agreement is Agreement.TENFOLD else 1


def _time(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.2f} s"


def _size(size: int) -> str:
    return f"{size / MEGABYTE:,.0f} MB" if size >= MEGABYTE else f"{size:,} bytes"


def table(title: str, outcomes: list[Outcome], left_out: tuple[str, ...] = ()) -> str:
    """Columns that would be empty are left out too."""
    rows = [outcome.cells() for outcome in outcomes]
    columns = [name for name in rows[0] if name not in left_out and any(row[name] for row in rows)]
    lines = [columns, ["---"] * len(columns), *([row[name] for name in columns] for row in rows)]
    text = "".join("| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |\n" for line in lines)
    return f"### {title}\n\n{text}"
