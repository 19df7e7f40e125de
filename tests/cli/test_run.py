"""What `recut run` computes, against a model of the job written here."""

import bz2
import gzip
import json
import os
import random
import re
import resource
import subprocess

import pytest

SPLITS = [[], ["-j", 1, "--split-size", 64], ["-j", 3, "--split-size", 7], ["-j", 4, "--split-size", 1]]


def counters(done):
    found = re.findall(r"^\t\t(.*)=(-?\d+)$", done.stderr.decode(), re.MULTILINE)
    return {name: int(value) for name, value in found}


def key_of(line):
    return line.split(b"\t")[0]


def hadoop_partition(key, count):
    value = 1
    for byte in key:
        value = 31 * value + (byte - 256 if byte > 127 else byte)
    return (value & 0x7FFFFFFF) % count


def joined(lines):
    return b"".join(line + b"\n" for line in lines)


def expected_parts(lines, count):
    ordered = sorted(lines, key=key_of)
    return [joined(x for x in ordered if hadoop_partition(key_of(x), count) == n) for n in range(count)]


def parts(recut, folder="out"):
    return [recut.read(f"{folder}/{name}") for name in recut.names(folder) if name.startswith("part-")]


def random_lines(seed, count):
    rng = random.Random(seed)
    keys = [bytes(rng.choices(b"ab\x00\x01\xff ", k=rng.randrange(4))) for _ in range(12)]
    return [rng.choice(keys) + (b"\t%d" % n if rng.random() < 0.9 else b"") for n in range(count)]


@pytest.mark.parametrize("split", SPLITS)
def test_the_reference_jobs(recut, root, split):
    data = root / "examples/data"
    done = recut("run", "--lines", 5, "--join", "", data / "people.txt", "-o", "out", *split)
    assert recut.names() == ["out"]
    assert recut.names("out") == ["_SUCCESS", "part-r-00000"]
    lines = (data / "people.txt").read_bytes().splitlines()
    assert parts(recut) == [joined(sorted(b"".join(lines[at : at + 5]) for at in range(0, 30, 5)))]
    assert counters(done)["Map input records"] == 6
    assert recut("run", "--json", data / "people.txt", *split).stdout == parts(recut)[0]
    done = recut("run", "-d", r"|-|\n", *split, stdin="2|b\nb|-|\n1|a|-|\n")
    assert done.stdout == b"1|a\n2|b\\nb\n"


@pytest.mark.parametrize("split", SPLITS)
@pytest.mark.parametrize("source", ["file", "pipe", "gzip", "folder"])
@pytest.mark.parametrize("steps", [[], ["--map", "cat"], ["--combine", "cat", "--reduce", "cat"]])
def test_every_path_gives_the_stable_sort(recut, split, source, steps):
    # NULs in a row show that so few binary keys are no UTF-16.
    lines = [b"\0\0\0" + line if n in (0, 9) else line for n, line in enumerate(random_lines(1, 24))]
    recut.write("file", joined(lines))
    recut.write("gzip", gzip.compress(joined(lines)))
    recut.write("folder/a", joined(lines[:9]))
    recut.write("folder/b", "")
    recut.write("folder/c", joined(lines[9:]))
    name = "-" if source == "pipe" else source
    done = recut("run", *steps, *split, "--reducers", 3, name, stdin=joined(lines))
    assert done.stdout == b"".join(expected_parts(lines, 3))
    counted = counters(done)
    for counter in ("Map input", "Map output", "Reduce input", "Reduce output"):
        assert counted[f"{counter} records"] == 24
    assert counted["Reduce input groups"] == len(set(map(key_of, lines)))
    assert counted["Bytes Read"] == counted["Bytes Written"] == len(joined(lines))


@pytest.mark.parametrize("steps", [[], ["--map", "cat", "--combine", "cat", "--reduce", "cat"]])
@pytest.mark.parametrize("name", ["in", "-"])
def test_a_job_larger_than_its_memory_spills_and_stays_stable(recut, steps, name):
    lines = [line + b"." * 60 * (b"\t" in line) for line in random_lines(2, 100_000)]
    recut.write("in", joined(lines))
    sizes = ["--memory", "1M", "--split-size", "2M", "--reducers", 2]
    done = recut("run", *steps, *sizes, name, "-o", "out", stdin=joined(lines))
    assert parts(recut) == expected_parts(lines, 2)
    assert counters(done)["Spilled Records"] >= len(lines) / 2


@pytest.mark.parametrize("mapper", ["cat", "tac"])
def test_keys_land_where_hadoop_puts_them(recut, root, mapper):
    rows = [json.loads(row) for row in (root / "tests/data/hadoop-partitions.jsonl").read_text().splitlines()]
    places = {bytes.fromhex(row["key_hex"]): row["partition_of_7"] for row in rows}
    places = {key: place for key, place in places.items() if b"\t" not in key and b"\n" not in key}
    assert len(places) > 35
    recut.write("in", joined(key + b"\tv" for key in places))
    recut("run", "-d", r"\n", "--exact", "--as", "raw", "--map", mapper, "--reducers", 7, "in", "-o", "out")
    landed = {key_of(x): n for n, part in enumerate(parts(recut)) for x in part.split(b"\n")[:-1]}
    assert landed == places


@pytest.mark.parametrize("name", ["in", "-"])
@pytest.mark.parametrize("size", [1, 4, 5, 9, 1000])
def test_a_record_goes_to_the_mapper_of_its_first_byte(recut, name, size):
    records = ["a", "bbbbbbbbbbbbbb", "c", "", "ddd", "e"]
    text = "".join(f"{record}\n" for record in records)
    splits = {}
    for index, record in enumerate(records):
        splits.setdefault(sum(len(r) + 1 for r in records[:index]) // size, []).append(record)
    recut.write("in", text)
    job = ["run", "--split-size", size, "-j", 3, name]
    done = recut(*job, "--map", "paste -sd,", "--reducers", 0, "-o", "out", stdin=text)
    assert recut.names("out") == ["_SUCCESS", *(f"part-m-{n:05}" for n in range(len(splits)))]
    assert parts(recut) == [",".join(split).encode() + b"\n" for split in splits.values()]
    assert counters(done)["Launched map tasks"] == len(splits)
    assert counters(recut(*job, stdin=text))["Launched map tasks"] == len(splits)


@pytest.mark.parametrize("name", ["in", "-"])
def test_map_only_output_is_in_input_order_though_the_first_mapper_ends_last(recut, name):
    text = joined(b"%07d" % n for n in range(200_000))
    recut.write("in", text)
    mapper = """if [ $mapreduce_task_partition = 0 ]; then until [ -e done2 ]; do sleep 0.01; done; fi
                cat; touch done$mapreduce_task_partition"""
    done = recut("run", "--map", mapper, "--reducers", 0, "--split-size", "400K", "-j", 2, name, stdin=text)
    assert done.stdout == text
    assert counters(done)["Map output records"] == 200_000


def test_reducers_run_side_by_side_and_print_in_order(recut):
    reducer = """if [ $mapreduce_task_partition = 0 ]; then until [ -e 1 ]; do sleep 0.01; done; fi
                 echo $mapreduce_task_partition; cat; touch $mapreduce_task_partition"""
    done = recut("run", "--reduce", reducer, "--reducers", 3, "-j", 2, stdin="a\nb\n")
    assert done.stdout == b"0\nb\n1\n2\na\n"


def test_a_combiner_sees_each_mappers_output_sorted(recut):
    add = """awk -F'\t' '$1 != key { if (NR > 1) print key "\t" sum; key = $1; sum = 0 }
                         { sum += $2 } END { print key "\t" sum }'"""
    job = ["run", "--map", "sed 's/$/\t1/'", "--combine", add, "--split-size", 8]
    text = "b\na\nb\na\nb\nb\nb\nc\n"
    done = recut(*job, stdin=text)
    assert done.stdout == b"a\t2\nb\t2\nb\t3\nc\t1\n"
    counted = counters(done)
    assert [counted[f"{x} records"] for x in ("Map output", "Combine input", "Combine output")] == [8, 8, 4]
    assert recut(*job, "--reduce", add, stdin=text).stdout == b"a\t2\nb\t5\nc\t1\n"


def test_lines_go_on_as_written_and_a_last_one_gets_its_end(recut):
    mapper = r"cat >/dev/null; printf 'b\r\n\na\tx\ty\r\nb'"
    assert recut("run", "--map", mapper, stdin="x\n").stdout == b"\na\tx\ty\r\nb\nb\r\n"
    assert recut("run", "--reduce", "tr -d '\\n'", stdin="b\na\n").stdout == b"ab\n"


def test_tasks_know_who_they_are(recut):
    recut.write("a $(b).txt", "1234\n5678\n9\n")
    names = "mapreduce_task_partition mapreduce_map_input_file map_input_file mapreduce_map_input_start "
    names += "mapreduce_map_input_length mapreduce_task_ismap mapreduce_job_reduces KEPT"
    mapper = f"cat >/dev/null; printenv {names} | paste -sd,"
    reducer = "cat; echo $mapreduce_task_ismap $mapreduce_task_partition ${mapred_task_id#*_0001_}"
    stale = {"KEPT": "yes", "mapreduce_task_partition": "stale"}
    done = recut("run", "--map", mapper, "--reduce", reducer, "--split-size", 8, "a $(b).txt", env=stale)
    assert done.stdout.decode().splitlines() == [
        "0,a $(b).txt,a $(b).txt,0,8,true,1,yes",
        "1,a $(b).txt,a $(b).txt,8,4,true,1,yes",
        "false 0 r_000000_0",
    ]


def test_reporter_lines_add_up_and_bad_ones_are_named(recut):
    good = ["G,Seen,2", " G,Seen,+3 \r", "A,Down,-4", "G,\x1b[31m,1"]
    bad = ["G,Seen", "G,Seen, 1", "G,Seen,1,1", "G,Seen,9223372036854775808", "G,Seen,-"]
    said = [f"reporter:counter:{text}\n" for text in good + bad]
    recut.write("said", "".join(said) + "reporter:status:halfway\nreporter:counter:G,Last,1")
    done = recut("run", "--map", "cat; cat said >&2", "--split-size", 2, stdin="a\nb\n")
    counted = counters(done)
    assert (counted["Seen"], counted["Down"], counted["Last"]) == (10, -8, 2)
    assert done.stderr.count(b"a reporter line that is neither") == 2 * len(bad)
    assert b"\x1b" not in done.stderr
    assert b"halfway" not in done.stderr
    assert done.stderr.startswith(b"recut: ")
    assert f"Counters: {len(counted)}\n".encode() in done.stderr


def test_a_job_that_ships_a_file_runs_here_too(recut):
    script = recut.write("upper.sh", "tr a-z A-Z")
    assert recut("run", "--file", script, "--map", "sh upper.sh", stdin="a\n").stdout == b"A\n"


@pytest.mark.parametrize("name", ["in.csv", "-"])
def test_a_csv_header_goes_to_each_mapper_and_is_never_sorted(recut, name):
    text = "id;name\n2;b\n1;a\n"
    recut.write("in.csv", text)
    job = ["run", "--csv", "--as", "csv", "--split-size", 1, name]
    assert recut(*job, "--map", "cat", "--reducers", 0, stdin=text).stdout == b"id,name\n2,b\nid,name\n1,a\n"
    assert recut(*job, "--reducers", 0, stdin=text).stdout == b"id,name\n2,b\n1,a\n"
    assert recut(*job, stdin=text).stdout == b"1,a\n2,b\n"
    recut(*job, "--reducers", 0, "-o", "out", stdin=text)
    assert parts(recut) == [b"id,name\n2,b\n", b"id,name\n1,a\n"]


@pytest.mark.parametrize("split", SPLITS)
@pytest.mark.parametrize("name", ["in", "-"])
def test_mappers_get_what_cat_prints_with_bad_records_set_aside_once(recut, split, name):
    text = '\ufeff{"a":\r\n1}\r\n{"b":oops}\n{"c":\r3}{"d":4}\n{"e":"\n{"f":6}'
    recut.write("in", text)
    how = ["--json", "--with", "file,number,line,offset", *split, name]
    printed = recut("cat", *how, "--rejects", "expected", stdin=text).stdout
    assert printed.count(b"\n") == 4
    done = recut("run", *how, "--map", "cat", "--reducers", 0, "--rejects", "bad", stdin=text)
    assert done.stdout == printed
    assert recut.read("bad") == recut.read("expected")


@pytest.mark.parametrize("split", SPLITS)
def test_a_bad_record_leaves_no_output_but_what_was_printed_before_it(recut, split):
    recut.write("in.json", '{"a":1}\n{"b":2}\n{"c":}\n{"d":4}\n')
    for steps in ([], ["--map", "cat"], ["--reducers", 0]):
        assert b"in.json: line 3" in recut("run", *steps, *split, "in.json", "-o", "out", status=2).stderr
        assert recut.names() == ["in.json"]
    done = recut("run", "--map", "cat", "--reducers", 0, *split, "in.json", status=2)
    assert done.stdout == b'{"a":1}\n{"b":2}\n'


def test_empty_input_starts_no_mapper_but_every_reducer(recut):
    recut("run", "--map", "exit 1", "--reduce", "wc -l", "--reducers", 2, "-o", "out")
    assert parts(recut) == [b"0\n", b"0\n"]
    recut("run", "--reducers", 0, "-o", "new/parents/none/")
    assert recut.names("new/parents/none") == ["_SUCCESS"]


@pytest.mark.parametrize(("codec", "suffix", "module"), [("gzip", "gz", gzip), ("bzip2", "bz2", bz2)])
def test_parts_are_compressed_even_when_empty(recut, codec, suffix, module):
    recut("run", "--compress", codec, "--reducers", 2, "-o", "out", stdin="a\n")
    assert recut.names("out") == ["_SUCCESS", f"part-r-00000.{suffix}", f"part-r-00001.{suffix}"]
    assert [module.decompress(part) for part in parts(recut) if part] == [b"a\n", b""]
    assert recut("cat", "out").stdout == b"a\n"


def test_the_output_has_the_modes_that_the_umask_gives(recut):
    recut("run", "-o", "out", stdin="a\n", umask=0o027)
    assert [os.stat(recut.folder / x).st_mode & 0o777 for x in ("out", "out/part-r-00000")] == [0o750, 0o640]


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["--reducers", 0, "--reduce", "cat"], b"--reduce"),
        (["--reducers", 0, "--combine", "cat"], b"--combine"),
        (["--compress", "gzip"], b"-o"),
        (["--compress", "rar", "-o", "out"], b"rar"),
        (["--as", "nul"], b"do not end in LF"),
        (["-d", "||", "--as", "raw"], b"do not end in LF"),
        (["--engine", "spark"], b"local or hadoop"),
        (["--file", "missing.py"], b"No such file"),
        (["--file", "/bin/sh"], b"current directory"),
        (["missing", "-o", "out"], b"missing"),
    ],
)
def test_a_job_that_cannot_work_is_refused(recut, args, words):
    assert words in recut("run", *args, stdin="a\n", status=2).stderr
    assert recut.names() == []


@pytest.mark.parametrize(
    "steps", [["--reducers", 1000], ["--reducers", 40, "--map", "cat", "--reduce", "cat"]]
)
def test_many_reducers_and_threads_fit_few_descriptors(recut, steps):
    def few_descriptors():
        resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))

    lines = [b"%d" % n for n in range(3000)]
    sizes = ["-j", 200, "--memory", "4G", "--split-size", 300]
    recut("run", *steps, *sizes, "-o", "out", stdin=joined(lines), preexec_fn=few_descriptors)
    found = parts(recut)
    assert len(found) == steps[1]
    assert sorted(b"".join(found).split()) == sorted(lines)
    assert all(hadoop_partition(key, steps[1]) == n for n, part in enumerate(found) for key in part.split())


def test_a_closed_output_pipe_ends_the_job_quietly(recut):
    with recut.start("run", "--map", "yes", "--reducers", 0, stdin=subprocess.PIPE) as job:
        job.stdin.write(b"a\n")
        job.stdin.close()
        assert job.stdout.read(2) == b"y\n"
        job.stdout.close()
        assert job.stderr.read() == b""
