"""A file of each kind that `inspect` is meant to know. All are model-written."""

import json
import struct
import textwrap

from inspect_examples import (
    ROWS,
    Example,
    amount,
    city,
    clock,
    day,
    each,
    letters,
    person,
    phrase,
    sentence,
    sometimes,
)

TRACE = "java.io.IOException: closed\n\tat shop.Store.write(Store.java:88)\n\tat shop.Main.run(Main.java:3)\n"
BREAK = "\nsecond line"
NULL = "\\N"
QUOTED = 'say \\"hi\\", twice'
OBJECTS = [{"id": i, "who": {"name": person(i)}, "tags": ["a", "b"], "total": amount(i)} for i in range(ROWS)]


def table(sep, end="\n", header=True, note=phrase):
    names = sep.join(["id", "name", "city", "total", "note"]) + end if header else ""
    return names + each(lambda i: sep.join([str(i), person(i), city(i), amount(i), note(i)]) + end)


def long_note(i):
    return phrase(i) + sometimes(i, BREAK)


def log(start):
    return each(lambda i: f"{start(i)} {sentence(i)}\n{sometimes(i, TRACE)}")


def elements(make, root="list"):
    return f'<?xml version="1.0"?>\n<{root}>\n{each(make)}</{root}>\n'


TABLES = [
    Example("commas", table(","), "--csv --sep ,"),
    Example("no header", table(",", header=False), "--csv --sep , --no-header"),
    Example("tabs", table("\t"), r"--csv --sep '\t'"),
    Example("pipes", table("|"), "--csv --sep |"),
    Example("CRLF and a mark", "\ufeff" + table(",", "\r\n"), "--csv --sep ,"),
    Example("lone CR", table(",", "\r"), "--csv --sep ,"),
    Example("UTF-16", table("\t", "\r\n").encode("utf-16"), r"--csv --sep '\t'"),
    Example(
        "quoted line ends",
        table(",", note=lambda i: f'"{sentence(i)}{sometimes(i, BREAK)}"'),
        "--csv --sep ,",
    ),
    Example("decimal commas", each(lambda i: f"{i},5;{i * 3},25;{i % 7},0\n"), "--csv --sep ; --no-header"),
    Example("a sep line", "sep=;\n" + table(";"), "--csv --sep ;"),
    Example("a title", "Orders of March\n\n" + table(","), "--csv --sep , --skip 2"),
    Example("a padded title", "Orders,,,,\n,,,,\n" + table(","), "--csv --sep , --skip 2"),
    Example("comments", "# made by a tool\n# it's \"fine\n" + table(","), "--csv --sep , --comment #"),
    Example("a marked header", "#" + table("\t"), r"--csv --sep '\t'"),
    Example("rows that start with #", "id,name\n" + each(lambda i: f"#{i},{person(i)}\n"), "--csv --sep ,"),
    Example(
        "escaped quotes",
        table(",", note=lambda i: f'"{sometimes(i, QUOTED, "x")}"'),
        "--csv --sep , --quote-escape \\\\",
    ),
    Example("single quotes", table(",", note=lambda i: f"'{sentence(i)}'"), """--csv --sep , --quote "'" """),
    Example(
        "stray quotes",
        table("\t", note=lambda i: sometimes(i, '"Big" box', "box")),
        r"--csv --sep '\t' --quote ''",
    ),
    Example(
        "a dump",
        table("\t", header=False, note=lambda i: sometimes(i, NULL, "one\\ntwo")),
        r"--csv --sep '\t' --no-header --quote '' --unescape",
    ),
    Example("NULL", table(",", note=lambda i: sometimes(i, "NULL", "x")), "--csv --sep , --null NULL"),
    Example("a row end", table("|", "|-|\n", False, long_note), r"--record-delimiter '|-|\n' --sep |"),
    Example("a row end on each line", table("|", "|-|\n"), r"--record-delimiter '|-|\n' --sep | --header"),
    Example("a long separator", table("~@~"), "--csv --sep ~@~"),
    Example("doubled pipes", table("||", note=lambda i: sometimes(i, "a|b", "c")), "--csv --sep ||"),
    Example(
        "both long", table("~@~", "#@#\r\n", note=long_note), r"--record-delimiter '#@#\n' --sep ~@~ --header"
    ),
    Example("no line ends", table("|", "~@~"), "--record-delimiter ~@~ --sep | --header"),
    Example("SOH", table("\x01", header=False), r"--csv --sep '\x01' --no-header"),
    Example(
        "SOH and STX", table("\x01", "\x02\n", False, long_note), r"--record-delimiter '\x02\n' --sep '\x01'"
    ),
    Example(
        "ASCII separators",
        table("\x1f", "\x1e", note=long_note),
        r"--record-delimiter '\x1e' --sep '\x1f' --header",
    ),
    Example("all text", "name,city\n" + each(lambda i: f"{person(i)},{city(i)}\n"), "--csv --sep ,"),
    Example(
        "times first", each(lambda i: f"{day(i)} {clock(i)},{amount(i)},ok\n"), "--csv --sep , --no-header"
    ),
    Example(
        "years above",
        "country,2001,2002,2003\n" + each(lambda i: f"{city(i)},{i},{amount(i)},7\n"),
        "--csv --sep ,",
    ),
    Example(
        "ragged",
        "id,name,city,total\n" + each(lambda i: f"{i},{person(i)}{',x' * (i % 3)}\n"),
        "--csv --sep ,",
    ),
    Example("spaces", "x y label\n" + each(lambda i: f"{i} {amount(i)} k{i % 3}\n"), "--csv --sep ' '"),
    Example("colons", each(lambda i: f"u{i}:x:{i}:{i}:{person(i)}:/bin/sh\n"), "--csv --sep : --no-header"),
    Example(
        "GBK",
        ("编号|城市|备注|-|\n" + each(lambda i: f"{i}|北京|{'億' * (i % 4)}好{sometimes(i, BREAK)}|-|\n")),
        r"--record-delimiter '|-|\n' --sep | --header",
        encoding="gbk",
    ),
    Example(
        "Latin-1",
        ("id|name|n\n" + each(lambda i: f"{i}|{sometimes(i, 'José', 'Ann')}|1\n")),
        "--csv --sep |",
        encoding="latin1",
    ),
]

JSON = [
    Example("an array", json.dumps(OBJECTS, indent=2), "--json"),
    Example("an array on a line", json.dumps(OBJECTS), "--json"),
    Example("JSON Lines", each(lambda i: json.dumps(OBJECTS[i]) + "\n"), "--json"),
    Example("indented values", each(lambda i: json.dumps(OBJECTS[i], indent=1)), "--json"),
    Example("an array on each line", each(lambda i: json.dumps([i, city(i)]) + "\n"), "--json-values"),
    Example("a wrapper", json.dumps({"ok": True, "result": {"orders": OBJECTS}}), "--path /result/orders"),
    Example("odd keys", json.dumps({"a/b": {"~'$x": OBJECTS}}), """--path "/a~1b/~0'$x" """),
    Example("after a heading", json.dumps([{"page": 1}, OBJECTS]), "--path /1"),
    Example("under a comment", "// made by a tool\n" + json.dumps(OBJECTS, indent=1), "--json --skip 1"),
    Example("NaN", json.dumps([{"x": float("nan")}] * ROWS), "--json --allow-nan"),
    Example(
        "settings", json.dumps({"name": "shop", "files": ["a", "b"], "build": {"fast": True}}), "--json", 1
    ),
]

XML = [
    Example(
        "elements",
        elements(lambda i: f"<item id='{i}'><name>{person(i)}</name><t>a</t><t>b</t></item>\n"),
        "--xml item",
    ),
    Example("attributes", elements(lambda i: f'<row Id="{i}" Body="&lt;p&gt;" />\n'), "--xml row"),
    Example("prefixes", elements(lambda i: f"<a:rec><a:n>{i}</a:n></a:rec>", "a:all"), "--xml a:rec"),
    Example("fragments", each(lambda i: f"<doc id='{i}'>\n{sentence(i)}\n</doc>\n"), "--xml doc"),
    Example(
        "two names",
        elements(lambda i: f"<{(n := sometimes(i, 'book', 'paper'))} key='{i}'><t>x</t></{n}>"),
        "--xml paper,book",
    ),
    Example(
        "folders",
        "<all>" + 2 * f"<folder>{each(lambda i: f'<mark><n>{i}</n></mark>', 20)}</folder>" + "</all>",
        "--xml mark",
    ),
]

LOGS = [
    Example("ISO stamps", log(lambda i: f"{day(i)}T{clock(i)}Z INFO"), "--start ..."),
    Example(
        "stamps with commas", each(lambda i: f"{day(i)} {clock(i)},123 INFO {phrase(i)}\n"), "--start ..."
    ),
    Example("stamps in brackets", log(lambda i: f"[{day(i)} {clock(i)}] [warn]"), "--start ..."),
    Example(
        "levels first",
        log(lambda i: f"{sometimes(i, 'ERROR', 'INFO ')} [{day(i)} {clock(i)}]"),
        "--start ...",
    ),
    Example(
        "colours", log(lambda i: f"\x1b[2m{day(i)} {clock(i)}\x1b[0m \x1b[32mINFO\x1b[0m"), "--start ..."
    ),
    Example("syslog", log(lambda i: f"Mar {i % 28 + 1:2} {clock(i)} host cron[{i}]:"), "--start ..."),
    Example("levels alone", log(lambda i: f"{sometimes(i, 'ERROR', 'INFO')}:root:"), "--start ..."),
    Example(
        "a banner", "Starting the shop\n" + log(lambda i: f"{clock(i)}.120 [main]"), "--start ...", ROWS + 1
    ),
]

OTHERS = [
    Example(
        "FASTQ",
        each(lambda i: f"@r{i}\n{letters(i, 'ACGT', 30)}\n+\n{letters(i, '@+,;FI', 30)}\n"),
        "--fastq",
    ),
    Example("FASTA", each(lambda i: f">s{i} a, b\n{letters(i, 'ACGT', 60)}\nACG\n"), "--fasta"),
    Example(
        "stanzas",
        each(lambda i: f"Package: p{i}\nSize: {i}\n{sometimes(i, 'Tag: x' + chr(10))}\n"),
        r"--record-delimiter '\n\n'",
    ),
    Example(
        "marker lines",
        each(lambda i: f"{sentence(i)}{sometimes(i, BREAK)}\n%%\n"),
        r"--record-delimiter '\n%%\n'",
    ),
    Example("NULs", each(lambda i: f"./folder/{person(i)}{'/x' * (i % 3)}\0"), r"--record-delimiter '\x00'"),
    Example("groups", each(lambda i: f"{person(i)}\n{i}\nu{i}@example.org\n"), "--lines 3"),
    Example("fixed text", each(lambda i: f"{i:06}{person(i):14}{city(i):12}"), "--bytes 32"),
    Example(
        "fixed binary",
        b"".join(struct.pack("<Iq8s", i + 1, 1000 + i, b"abc") for i in range(ROWS)),
        "--bytes 20",
    ),
    Example(
        "prose",
        each(lambda i: textwrap.fill(" ".join(map(sentence, range(i, i + 5)))) + "\n\n"),
        "--lines 1",
        None,
    ),
    Example("verse", each(lambda i: f"{phrase(i)[:-1]}, {phrase(i + 50).lower()}\n"), "--lines 1"),
    Example("words", each(lambda i: letters(i, "abcde", 3 + i % 5) + "\n"), "--lines 1"),
    Example("numbers", each(lambda i: amount(i) + "\n"), "--lines 1"),
    Example("counters in brackets", each(lambda i: f"[{i}] {sentence(i)}\n"), "--lines 1"),
    Example("a chat", each(lambda i: f"<{city(i)[:3]}> {sentence(i)}\n"), "--lines 1"),
    Example("nothing", "", "--lines 1", 0),
]

KINDS = TABLES + JSON + XML + LOGS + OTHERS
