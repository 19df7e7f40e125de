"""One row of the benchmark: a command of recut's, its peer and its goals."""

import shlex
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from measure import Command, Prints

ROOT = Path(__file__).resolve().parents[1]
TOOLS = ROOT / "build" / "bench"
PEERS = ROOT / "bench" / "peers"


class Agreement(Enum):
    """Unless it filters them, recut must also find as many records as were generated."""

    SAME = auto()  # the peer prints the same bytes, or the same count
    FILTERED = auto()  # likewise, but its lines are not one for each record
    TENFOLD = auto()  # the peer reads a tenth of the records
    COMPARED = auto()  # the peer compares its values with recut's, and prints its count
    YARDSTICK = auto()  # the peer does not find records at all


@dataclass(frozen=True)
class Row:
    name: str
    input: str
    ours: Command
    peer: Command | None = None
    agreement: Agreement = Agreement.SAME
    least_ratio: float | None = None  # of our speed to the peer's
    most_megabytes: int | None = None
    most_seconds: float | None = None
    most_ordered: float | None = None  # the share of our CPU time that one thread at a time spends
    most_size: float | None = None  # of the file that we leave, over the peer's
    also_reads: str | None = None  # an input of the peer's own

    def peer_input(self) -> str:
        return "orders.json" if self.agreement is Agreement.TENFOLD else self.input

    def commands(self) -> list[Command]:
        return [self.ours, self.peer] if self.peer else [self.ours]


def quoted(path: Path) -> str:
    return shlex.quote(str(path))


def recut(name: str, arguments: str, file: str) -> Row:
    prints = Prints.COUNT if arguments.startswith("count") else Prints.RECORDS
    return Row(name, file, Command(f"`{arguments}`", f"recut {arguments} {file}", prints))
