"""--widths: fields by their places in a record."""

import json
import random

import pytest
from configs import every_config, every_kernel

LETTERS = "abcXYZ019-.,\"'\\"
FOREIGN = "éß€城市ｱ🙂"


def rows(recut, *args, **options):
    return [json.loads(line) for line in recut("cat", "--as", "json", *args, **options).stdout.splitlines()]


def random_value(chance, width, letters):
    return "".join(chance.choices(letters + "  ", k=chance.randint(0, width))).strip()


def random_table(seed, letters):
    """The option, the lines and what slicing makes of them."""
    chance = random.Random(seed)
    fields = [
        (f"c{i}" if i == 1 or chance.random() < 0.8 else "", chance.choice([1, 2, 7, 63, 64, 65, 150]))
        for i in range(8)
    ]
    lines, expected = [], []
    while len(lines) < 150:
        line = "".join(
            chance.choice([str.ljust, str.rjust, str.center])(
                random_value(chance, width, letters), width, chance.choice("  \t")
            )
            for _, width in fields
        )
        line = chance.choice([line, line, line + "  ", line.rstrip(), line[: chance.randrange(len(line))]])
        lines.append(line)
        row, at = {}, 0
        for name, width in fields:
            row[name] = line[at : at + width].strip() if at < len(line) else None
            at += width
        row.pop("", None)
        expected += [row] * bool(line.strip())
    return ",".join(f"{name}:{width}" for name, width in fields), lines, expected


@every_kernel
@pytest.mark.parametrize("letters", [LETTERS, LETTERS + FOREIGN], ids=["ascii", "foreign"])
@pytest.mark.parametrize("seed", range(3))
def test_fields_are_slices_of_characters(recut, kernel, letters, seed):
    widths, lines, expected = random_table(seed, letters)
    recut.write("in", ["\n", "\r\n", "\r"][seed].join(lines))
    assert rows(recut, "--widths", widths, "in", env=kernel) == expected
    assert rows(recut, "--widths", widths, "--split-size", "300", "in", env=kernel) == expected
    assert rows(recut, "--widths", widths, "--fields", "c1", "in", env=kernel) == [
        {"c1": row["c1"]} for row in expected
    ]


@every_config
@pytest.mark.parametrize(
    ("encoding", "letters"),
    [
        ("cp037", LETTERS + "éß"),
        ("gbk", LETTERS + "城市東"),
        ("cp932", LETTERS + "ｱ表ソ"),
        ("utf-8", LETTERS + FOREIGN),
    ],
)
def test_bytes_are_cut_and_then_decoded(recut, config, encoding, letters):
    chance = random.Random(encoding)
    expected = [{name: random_value(chance, 5, letters) for name in "ab"} for _ in range(80)]
    space = " ".encode(encoding)
    stored = (
        row["a"].encode(encoding).ljust(20, space) + b"\xff\x81" + row["b"].encode(encoding).rjust(20, space)
        for row in expected
    )
    recut.write("in", b"".join(stored))
    assert (
        rows(recut, "--bytes", "42", "--widths", "a:20,:2,b:20", "--encoding", encoding, *config, "in")
        == expected
    )


@pytest.mark.parametrize(
    ("args", "content", "expected"),
    [
        ("2,3", "abcde\n", "ab,cde\n"),
        ("2,:1,2", "abcde\n", "ab,de\n"),
        ("a:2,1,b:2", "abcde\n", "a,b\nab,de\n"),
        ("a:2 --widths b:*", "abcd e \n", "a,b\nab,cd e\n"),
        ("a:2,:*", "abcde\n", "a\nab\n"),
        ("a:1,b:1", "", "a,b\n"),
        ("a:1,b:1", "\ufeff12\r\n\r\n  \r\n34\r\n\x1a", "a,b\n1,2\n3,4\n"),
        ("a:1,b:1 --skip 1", "title\n12\n", "a,b\n1,2\n"),
        ("a:1,b:1 --header", "xy\n12\n", "a,b\n1,2\n"),
        ("3,2 --header", "\nid name\n1  ab\n", "id,name\n1,ab\n"),
        ("3,2 --header", "", ""),
        ("3,2 --header", "=====\nid n\n-- --\n1  ab\n\n\fid n\n-- --\n2  cd\n", "id,n\n1,ab\n2,cd\n"),
        ("2,2 --header", "a b\n- -\n", "a,b\n-,-\n"),
        ("2,2 --header --as raw", "a b\n1 2\n", "a b\n1 2\n"),
        ("a:2,b:2 --as raw", "1 2\n", "1 2\n"),
        ("a:2,b:2 --as tsv --null NA", "NA 2\n1\n", "a\tb\n\\N\t2\n1\t\\N\n"),
        ("2,2 --header --record-delimiter ;", "a b;1\n2;", "a,b\n1,2\n"),
        ("2,2 --bytes 4", "a b 1 2 \r\n", "a,b\n1,2\n"),
        ("2,2 --bytes 6", "a b \r\n1 2 ", "a,b\n1,2\n"),
        ("2,2 --header --skip-after-header 1", "a b\nm kg\n- --\n1 2\n", "a,b\n1,2\n"),
        ("a:2,b:2 --footer 1", "1 2\nthe end of it\n\n", "a,b\n1,2\n"),
        (r"a:2 --trailer ^T(?<count>\d)(?<total>\d)", "1\n\n2\nT23\n", "a\n1\n2\n"),
        (r"2 --header --trailer ^T(?<count>\d)(?<total>\d)", "a\n--\n1\nT14\n", "a\n1\n"),
        ("2,2 --header --bytes 5", "a b \n1 2\0\n", "a,b\n1,2\n"),
    ],
)
def test_layouts(recut, args, content, expected):
    recut.write("in.csv", content)
    done = recut("cat", "--widths", *args.split(), "in.csv")
    assert (done.stdout.decode(), done.stderr) == (expected, b"")


@pytest.mark.parametrize(("given", "end"), [(8, "\r\n"), (7, "\n"), (9, "\n")])
def test_lines_of_another_length_stop_the_run_and_the_advice_works(recut, given, end):
    recut.write("in", f"001Ada {end}002Bo  {end}")
    done = recut("cat", "--widths", "3,4", "--bytes", given, "in", status=2)
    assert done.stdout == b""
    assert (
        recut("cat", "--widths", "3,4", *done.stderr.decode().split()[-2:], "in").stdout
        == b"001,Ada\n002,Bo\n"
    )


def test_a_code_page_keeps_its_places_unnamed(recut):
    assert recut("cat", "--widths", "4,1", stdin=b"25\xb0Cx\n").stdout == b"25\xb0C,x\n"


@pytest.mark.parametrize(
    ("args", "content", "code"),
    [
        ("--widths 2,2", b"abcde\n", "row-width"),
        ("--widths 2,2", "ééééé\n".encode(), "row-width"),
        ("--widths 2 --bytes 3 --encoding cp037", "abc".encode("cp037"), "row-width"),
        ("--widths 1,3 --bytes 4 --encoding gbk", "城市".encode("gbk"), "encoding"),
        ("--widths 1,1 --bytes 2 --as json", "é".encode(), "encoding"),
        ("--widths 2,2 --header", b"a b\n1 2\na b\n", "header-repeated"),
        ("--widths 2,2 --bytes 5", b"a b \n1 2", "cut-off"),
        ("--widths 2,2 --bytes 3", b"", "usage"),
        ("--widths 2 --bytes 2 --encoding utf-16le", b"", "usage"),
        ("--widths 2 --lines 2", b"", "unused-option"),
        *((f"--widths {bad}", b"", "usage") for bad in ["0", "a", "1,,1", "*,1", ":1", "a:-1", "9" * 30]),
        *(
            (f"--widths 1 {other}", b"", "usage")
            for other in ["--csv", "--sep ,", "--logfmt", "--lines 1 --logfmt"]
        ),
    ],
)
def test_refusals(recut, args, content, code):
    assert recut.codes("cat", *args.split(), stdin=content, status=2)[-1] == code


@every_config
@pytest.mark.parametrize("stored", ["lines", "ebcdic"])
def test_every_verb(recut, config, stored):
    records = ["fig  12", "lime  3", "plum  7 !", "fig  NA"]
    reading = ["--widths", "name:4,n:3", "--null", "NA", *config, "in"]
    if stored == "lines":
        recut.write("in", "\n".join(records))
    else:
        recut.write("in", "".join(record.ljust(9) for record in records).encode("cp037"))
        reading += ["--bytes", "9", "--encoding", "cp037"]
    assert b"3 records, 1 bad record" in recut("check", *reading, status=1).stdout
    reading += ["--rejects", "bad"]

    def printed(*args):
        return recut(*args, *reading).stdout.decode()

    assert printed("count") == "3\n"
    assert printed("count", "--by", "name") == "fig\t2\nlime\t1\n"
    assert printed("grep", "lime") == printed("grep", "--key", "n", "^3$") == "name,n\nlime,3\n"
    assert printed("sort", "--key", "n", "-n") == "name,n\nfig,\nlime,3\nfig,12\n"
    assert printed("cat", "--fields", "n,first=~^.") == "n,first\n12,f\n3,l\n,f\n"
    assert printed("schema") == "recut schema 1\nname: string\nn: int64\n"
    printed("cat", "-o", "out.jsonl")
    assert json.loads(recut.read("out.jsonl").splitlines()[2]) == {"name": "fig", "n": None}
    printed("cat", "-o", "out.parquet")
    assert recut.read("out.parquet").startswith(b"PAR1")


def test_an_index_of_plain_lines_does_not_number_rows(recut):
    recut.write("in", "".join(f"{i:4}\n\n" for i in range(1, 400)))
    for indexed in (["--lines", "1"], ["--widths", "4"]):
        recut("index", *indexed, "--split-size", "100", "in")
        assert recut("cat", "--widths", "4", "--range", "300", "in").stdout == b"300\n"


def test_parts_keep_the_heading(recut):
    recut.write("in.txt", "id n\n-- --\n1  a\n2  b\n")
    recut("split", "--widths", "3,2", "--header", "--records", "1", "in.txt", "-o", "parts")
    assert recut("cat", "--widths", "3,2", "--header", "parts").stdout == b"id,n\n1,a\n2,b\n"


def test_inspect_takes_no_packed_record_for_a_header(recut):
    lines = [
        "101 011000015 0110000152401311200A094101first bank             shop                           ",
        "5225shop                                ident     PPDPAYMENT   000003240131   1011000010000001",
        "62701100001554321            0000002500abcd           Silva Ana             DD0011000010000001",
        "82250000010001100001000000002500000000000000ident                              011000010000001",
        "9000001000001000000010001100001000000002500000000000000                                       ",
    ]
    assert b"--header" not in recut("inspect", stdin="\n".join(lines)).stdout
