"""`recut check`: every problem, with its place, in the order of the input."""

import json
import random

from configs import every_config

EXPORT = ["-d", r"|-|\n", "--sep", "|"]


def report(done):
    return done.stdout.decode().splitlines()


@every_config
def test_it_agrees_with_a_plain_reading(recut, config):
    rng = random.Random(1)
    expected = []
    firsts = {}
    for name in ("a", "b"):
        text = ""
        line = 1
        for number in range(1, 2501):
            fields = [
                str(rng.randrange(6000)),
                *rng.choices(["x", "y\nz"], k=rng.choice([2] * 9 + [1, 3])),
            ]
            place = f"line {line} (byte {len(text)})"
            if len(fields) != 3:
                expected.append(f"{name}: {place}: record {number} has {len(fields)} fields, not 3")
            file, first, first_place = firsts.setdefault(fields[0], (name, number, place))
            if (file, first) != (name, number):
                other = f"record {first}{'' if file == name else ' in ' + file}, at {first_place}"
                expected.append(f"{name}: {place}: record {number} repeats the key '{fields[0]}' of {other}")
            record = "|".join(fields) + "|-|\n"
            text += record
            line += record.count("\n")
        recut.write(name, text)
    duplicates = 5000 - len(firsts)
    counts = f"{len(expected) - duplicates} wrong field counts, {duplicates} duplicates"
    done = recut("check", *EXPORT, "--columns", "3", "--unique", "1", "a", "b", *config, status=1)
    assert report(done) == [*expected, f"5000 records, 0 bad records, {counts}, 0 warnings"]


def test_a_clean_input_gives_the_totals_alone(recut):
    assert report(recut("check", "--json", stdin="{}")) == ["1 record, 0 bad records, 0 warnings"]


@every_config
def test_bad_records_stand_among_the_other_problems(recut, config):
    recut.write("in.jsonl", '{"k":1}\n{"k":1}\n{"k":}\n{}\n{}\n' * 50)
    done = recut("check", "--unique", "/k", "--rejects", "bad", "in.jsonl", *config, status=1)
    *problems, totals = report(done)
    assert [int(line.split()[2]) for line in problems] == [n for n in range(2, 251) if n % 5 in (1, 2, 3)]
    assert totals == "200 records, 50 bad records, 99 duplicates, 0 warnings"
    assert [json.loads(row)["line"] for row in recut.read("bad").splitlines()] == list(range(3, 251, 5))


def test_rows_must_have_the_fields_of_the_header(recut):
    recut.write("in.csv", 'a,b\n1,"x,\ny"\n2\n3,4,5\n')
    assert report(recut("check", "in.csv", status=1)) == [
        "in.csv: line 4 (byte 13): record 2 has 1 field, not 2",
        "in.csv: line 5 (byte 15): record 3 has 3 fields, not 2",
        "3 records, 0 bad records, 2 wrong field counts, 0 warnings",
    ]
    assert (
        report(recut("check", "--columns", "3", "in.csv", status=1))[0]
        == "in.csv: the header has 2 fields, not 3"
    )


def test_warnings_are_listed_even_if_quiet(recut):
    done = recut("check", "-d", "@@", "--quiet", stdin="a\nb\n", status=1)
    assert report(done)[0].startswith("warning: ")
    assert "@@" in report(done)[0]
    assert (report(done)[-1], done.stderr) == ("1 record, 0 bad records, 1 warning", b"")


def test_keys_cannot_drive_the_terminal(recut):
    done = recut("check", "--sep", "|", "--unique", "1", stdin="\x1b[2J\n\x1b[2J\n", status=1)
    assert report(done)[0].startswith(r"standard input: line 2 (byte 5): record 2 repeats the key '\x1b[2J'")


@every_config
def test_problems_before_a_fatal_one_are_listed(recut, config):
    recut.write("in.jsonl", '{"k":}\n{}\n"' + "x" * 5000 + '"\n')
    done = recut("check", "--max-record", "1K", "in.jsonl", *config, status=2)
    assert [line.split(": ")[1] for line in report(done)] == ["line 1 (byte 0)"]
    assert b"--max-record" in done.stderr


def test_the_report_may_go_to_a_file(recut):
    recut("check", "--json", "-o", "report", stdin="{", status=1)
    assert recut.read("report").endswith(b"0 records, 1 bad record, 0 warnings\n")


def test_columns_need_fields(recut):
    assert b"--sep" in recut("check", "--columns", "2", stdin="a,b\n", status=2).stderr
