"""The benchmark's files, made when first needed and kept for later runs."""

import subprocess
from collections.abc import Callable
from functools import partial
from pathlib import Path

from real_inputs import SAMPLES

FULL_SIZE = 512 << 20
GROWTH = 10
SMALL_FILES = 100_000
GENERATOR_SOURCES = Path(__file__).parent / "generator"

# What each is made from, and by which tool at its defaults. The slow codecs get a smaller input.
COMPRESSED = {
    "orders.json.gz": ("orders.json", "gzip"),
    "orders.json.bgz": ("orders.json", "bgzip -@2"),
    "orders.json.zst": ("orders.json", "pzstd -q -p2"),
    "posts.json.gz": ("posts.json", "gzip"),
    "posts.json.zst": ("posts.json", "pzstd -q -p2"),
    "quarter.dat.bz2": ("quarter.dat", "bzip2"),
    "quarter.json.bz2": ("quarter.json", "bzip2"),
    "quarter.json.xz": ("quarter.json", "xz -T2"),
}

# Inputs that repeat one text, and the records in each repetition.
ELEMENT = '{"id":12,"ok":true}'
REPEATED = {
    "empty-rows.csv": (",,\n", 1),
    "short-rows.csv": ("1,,\n", 1),
    "small-documents.json": (f'{{"a":[{ELEMENT},{ELEMENT}]}}\n', 2),
    "large-documents.json": (f'{{"a":[{",".join([ELEMENT] * 5000)}]}}\n', 5000),
    "empty-lines.log": ("2026-01-01 started\n" + "\n" * 60, 1),
    "short-entries.log": ("2026-01-01 started\n" + "x" * 59 + "\n", 1),
    "bad-lines.json": ('{"id":12,"name":"Ana","city":Lisbon,"ok":true}\n', 0),
    "good-lines.json": ('{"id":12,"name":"Ana","city":"Faro","ok":true}\n', 1),
}

# Syllables of the generated prose, and the characters that stand for them. In GBK the last ends in a "|".
SYLLABLES = {"an": "安", "in": "因", "er": "而", "es": "是", "ch": "城", "st": "市", "on": "文", "ou": "東"}


class Inputs:
    """The files of one size. Beside each is a note of how many records it holds, written last."""

    def __init__(self, folder: Path, size: int, generator: Path, recut: Path) -> None:
        self.folder = folder
        self.size = size
        self.generator = generator
        self.recut = recut
        folder.mkdir(parents=True, exist_ok=True)

    def records(self, name: str) -> int:
        """Makes the file if it is missing or older than the generator's source."""
        note = self.folder / f"{name}.records"
        changed = max(source.stat().st_mtime for source in GENERATOR_SOURCES.iterdir())
        if not note.exists() or note.stat().st_mtime < changed:
            note.write_text(str(self._make(name)))
            self._shell("sync")  # or writing back would take CPU time from the first rows
        return int(note.read_text())

    def length(self, name: str) -> int:
        path = self.folder / name
        return sum(file.stat().st_size for file in (path.iterdir() if path.is_dir() else [path]))

    def _make(self, name: str) -> int:
        derived: dict[str, Callable[[], int]] = {
            **{packed: partial(self._compressed, packed, *how) for packed, how in COMPRESSED.items()},
            **{repeated: partial(self._repeated, repeated, *how) for repeated, how in REPEATED.items()},
            **{real: lambda: SAMPLES[name]().repeat(self.folder / name, self.size) for real in SAMPLES},
            "indexed.json.gz": self._indexed_gzip,
            "prices.json": self._prices,
            "export-gbk.dat": self._gbk,
            "quarter.dat": lambda: self._generate("export.dat", self.size // 4, name),
            "quarter.json": lambda: self._generate("orders.json", self.size // 4, name),
            "tenfold.json": self._tenfold,
            "small-files": self._small_files,
            "one-record.json": self._one_record,
            "sampled.json": self._sampled,
            "tenth.json": lambda: self._generate("orders.json", self.size // 10, name),
            "keyed-orders.json": partial(self._keyed, name, "orders.json"),
            "keyed-posts.json": partial(self._keyed, name, "posts.json"),
            **{f"trailed-{kind}": partial(self._trailed, kind) for kind in ("export.dat", "notes.csv")},
            "tiny.json": lambda: self._generate("orders.json", 1, name),
        }
        return derived[name]() if name in derived else self._generate(name, self.size, name)

    def _generate(self, kind: str, size: int, name: str) -> int:
        with (self.folder / name).open("wb") as file:
            command = [str(self.generator), kind, str(size)]
            return int(subprocess.run(command, stdout=file, stderr=subprocess.PIPE, check=True).stderr)

    def _shell(self, command: str) -> None:
        subprocess.run(command, shell=True, cwd=self.folder, check=True)

    def _scaled(self, amount: int) -> int:
        return max(1, amount * self.size // FULL_SIZE)

    def _compressed(self, name: str, plain: str, tool: str) -> int:
        records = self.records(plain)
        self._shell(f"{tool} -c <{plain} >{name}")
        return records

    def _repeated(self, name: str, text: str, records: int) -> int:
        times = self.size // 8 // len(text)
        (self.folder / name).write_text(text * times)
        return times * records

    def _indexed_gzip(self) -> int:
        records = self.records("orders.json.gz")
        self._shell("cp orders.json.gz indexed.json.gz")
        subprocess.run([self.recut, "index", "--json", "indexed.json.gz"], cwd=self.folder, check=True)
        return records

    def _gbk(self) -> int:
        records = self.records("export.dat")
        with (
            (self.folder / "export.dat").open("rb") as plain,
            (self.folder / "export-gbk.dat").open("wb") as gbk,
        ):
            while piece := plain.read(1 << 20) + plain.readline():
                text = piece.decode()
                for syllable, character in SYLLABLES.items():
                    text = text.replace(syllable, character)
                gbk.write(text.encode("gbk", "replace"))
        return records

    def _keyed(self, name: str, values: str) -> int:
        """The same values as members of an object in a wrapper. Only their first lines start with a brace."""
        records = self.records(values)
        with (self.folder / values).open("rb") as plain, (self.folder / name).open("wb") as keyed:
            count = 0
            for line in plain:
                if line.startswith(b"{"):
                    keyed.write(b'%s"id%d":' % (b"," if count else b'{"all":{', count))
                    count += 1
                keyed.write(line)
            keyed.write(b'},"version":1}\n')
        return records

    def _prices(self) -> int:
        """The prices count, and not the billing codes that hold them."""
        self._generate("prices.json", self.size, "prices.json")
        with (self.folder / "prices.json").open("rb") as file:
            return sum(line.count(b'"negotiated_rate":') for line in file)

    def _trailed(self, plain: str) -> int:
        records = self.records(plain)
        self._shell(f"(cat {plain}; echo TRL {records}) >trailed-{plain}")
        return records

    def _tenfold(self) -> int:
        records = self.records("orders.json")
        self._shell(f"cat {'orders.json ' * GROWTH} >tenfold.json")
        return GROWTH * records

    def _small_files(self) -> int:
        each = 10
        records = min(self.records("people.txt"), each * self._scaled(SMALL_FILES))
        self._shell("rm -rf small-files && mkdir small-files")
        self._shell(f"head -n {5 * records} people.txt | split -a 6 -l {5 * each} - small-files/")
        return records

    def _sampled(self) -> int:
        """Beside it stands as much of its start as `inspect` reads."""
        records = self.records("array.json")
        self._shell("ln -f array.json sampled.json && head -c 16M array.json >sample.json")
        return records

    def _one_record(self) -> int:
        self._generate("array.json", self._scaled(60 << 20), "one-record.json")
        return 1
