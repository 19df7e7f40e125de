"""What the files for the tests of `inspect` are made of."""

import random
import shlex
from dataclasses import dataclass

ROWS = 40
NAMES = ["Ana Silva", "Bo Chen", "Dina Haddad", "Emil Novak", "Farah Khan", "Gus Olsen", "Hana Sato"]
CITIES = ["Lisbon", "Porto", "Oslo", "New York", "Kyoto", "Cape Town"]
TEXT = "the a parcel door bell was left at by river slow morning, quiet after rain and nobody came"


@dataclass
class Example:
    """A file, the flags that read it, and its number of records. A value of ... stands for any."""

    name: str
    content: bytes | str
    flags: str
    records: int | None = ROWS
    encoding: str = "utf-8"

    def stored(self):
        return self.content.encode(self.encoding) if isinstance(self.content, str) else self.content

    def options(self):
        words = shlex.split(self.flags)
        following = [*words[1:], "--end"]
        return {
            word[2:]: "true" if is_flag(value) else value
            for word, value in zip(words, following, strict=True)
            if is_flag(word)
        }


def is_flag(word):
    return word.startswith("--") and word[2:3].isalpha()


def each(make, count=ROWS):
    """Joins what MAKE gives for each number."""
    return "".join(map(make, range(count)))


def person(i):
    return NAMES[i * 5 % len(NAMES)]


def city(i):
    return CITIES[i * i % len(CITIES)]


def amount(i):
    return f"{i * 7919 % 1000}.{i * 31 % 100:02}"


def day(i):
    return f"2024-{i % 12 + 1:02}-{i % 28 + 1:02}"


def clock(i):
    return f"{i // 60 % 24:02}:{i % 60:02}:{i * 17 % 60:02}"


def sentence(i, least=4):
    chance = random.Random(i)
    return (
        " ".join(chance.choices(TEXT.split(), k=chance.randint(least, least + 8))).capitalize().rstrip(",")
        + "."
    )


def phrase(i):
    """A sentence without commas."""
    return sentence(i).replace(",", "")


def letters(i, alphabet, length):
    return "".join(random.Random(i).choices(alphabet, k=length))


def sometimes(i, text, otherwise=""):
    return text if i % 5 == 2 else otherwise
