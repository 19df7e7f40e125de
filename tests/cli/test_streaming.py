"""`recut streaming`. What it shares with Hadoop is in streaming_cases.py; here is also what is its own."""

import json
import os
import signal

import pytest
from streaming_cases import CASES, COMPARATOR, COPY, IO, LIB, N_LINE, Case


def run(recut, case, **options):
    case.lay_out(recut.folder)
    done = recut("streaming", *case.arguments, status=case.status, **options)
    assert case.says in done.stderr.decode()
    if case.status == 0:
        assert case.written(recut.folder) == case.expected(recut.folder)
    else:
        assert done.stderr.endswith(b"\nStreaming Command Failed!\n")
        assert not list(recut.folder.glob("out/*"))
    return done


@pytest.mark.parametrize("name", CASES)
def test_as_hadoop(recut, name):
    run(recut, CASES[name])


def test_keys_land_where_hadoop_puts_them(recut, root):
    rows = map(json.loads, (root / "tests/data/hadoop-partitions.jsonl").read_text().splitlines())
    places = {bytes.fromhex(row["key_hex"]): row["partition_of_7"] for row in rows}
    keys = sorted(key for key in places if b"\n" not in key and b"\r" not in key)
    assert len(keys) > 35
    parts = [b"".join(key + b"\n" for key in keys if places[key] == part) for part in range(7)]
    run(
        recut,
        Case(f"-D stream.map.output=keyonlytext {IO} -mapper cat -numReduceTasks 7", b"\n".join(keys), parts),
    )


@pytest.mark.parametrize(
    "line",
    [
        f"-archives a.zip {COPY}",
        f"-conf site.xml {COPY}",
        f"-libjars a.jar {COPY}",
        f"-fs hdfs://example.invalid {COPY}",
        f"-jt example.invalid:8021 {COPY}",
        f"-background -verbose {COPY}",
        f"-cacheArchive a.zip {COPY}",
        f"-mapdebug script {COPY}",
        f"-inputreader StreamXmlRecordReader,begin=a,end=b {COPY}",
        f"-inputformat SequenceFileAsTextInputFormat {COPY}",
        f"-outputformat org.apache.hadoop.mapred.SequenceFileOutputFormat {COPY}",
        f"-partitioner {LIB}.TotalOrderPartitioner {COPY}",
        f"-io typedbytes {COPY}",
        f"-mapper {LIB}.InverseMapper {IO}",
        f"-reducer com.example.Sum -mapper cat {IO}",
        "-input s3a://bucket/in -output out -mapper cat",
        "-output hdfs:///out -input in -mapper cat",
        f"-D mapreduce.job.output.key.comparator.class=com.example.Order {COPY}",
        f"-D mapreduce.job.output.group.comparator.class={LIB}.KeyFieldBasedComparator {COPY}",
        f"-D mapreduce.output.fileoutputformat.compress.codec=com.hadoop.compression.lzo.LzoCodec {COPY}",
        f"-D mapreduce.input.linerecordreader.line.maxlength=10 {COPY}",
        f"-D mapreduce.input.pathFilter.class=com.example.Filter {COPY}",
        f"-D recut.reducers=2 {COPY}",
        f"-D recut.jsno=true {COPY}",
    ],
)
def test_refused_by_name(recut, line):
    option, value = line.split()[:2]
    name = (
        value.split("=")[0] if option == "-D" else option if option == "-background" else f"{option} {value}"
    )
    run(recut, Case(line, status=1, says=name))


def test_file_uris(recut):
    run(
        recut,
        Case(
            f"-input file://{recut.folder}/i? -output file:{recut.folder}/out -mapper cat", "a\n", ["a\t\n"]
        ),
    )


def test_a_codec_that_cannot_be_read_is_refused(recut):
    run(recut, Case(COPY, {"in/part-00000.snappy": "x"}, status=1, says=".snappy files"))


OWN = {
    "JSON": Case(f"-D recut.json=true {COPY}", '[{"a":\n 1},\n 2]', ['{"a":1}\t\n2\t\n']),
    "line ends are escaped": Case(f"-D 'recut.record-delimiter=|\\n' {COPY}", "a\nb|\nc", ["a\\nb\t\nc\t\n"]),
    "an empty join": Case(f"-D recut.lines=2 -D \"recut.join=''\" {COPY}", "a\nb\nc\nd\n", ["ab\t\ncd\t\n"]),
    "a form": Case(
        f"-D recut.csv=true -D recut.as=json {IO} -reducer NONE",
        'a,b\n1,"x\ny"\n',
        ['4\t{"a":"1","b":"x\\ny"}\n'],
    ),
    "the extension chooses nothing": Case(
        "-input in.json -output out -mapper cat -reducer NONE", {"in.json": "[1,\n2]"}, ["[1,\t\n2]\t\n"]
    ),
    "the cluster's input format": Case(
        f"-libjars recut.jar -D recut.lines=2 -D recut.key=line {COPY} "
        "-inputformat recut.hadoop.mapred.RecutInputFormat",
        "a\nb\nc\nd\n",
        ["1\ta\nb\t\n3\tc\nd\t\n"],
    ),
    "N records": Case(
        f"-D recut.json=true {COPY} {N_LINE}", "[1,\n222,\n3]", ["4\t222\n", "1\t1\n", "9\t3\n"]
    ),
    "a split size": Case(
        f"-D recut.lines=1 -D recut.split-size=4 {COPY}", "a\nb\nc\nd\n", ["a\t\nb\t\n", "c\t\nd\t\n"]
    ),
    "a bad record": Case(f"-D recut.json=true {COPY}", "[1,\n}", status=1, says="line 2"),
    "no delimiter is missed at the edge of a buffer": Case(
        f"-D 'textinputformat.record.delimiter=|-|\n' {IO} -mapper 'tr -d x' -reducer NONE",
        "x" * 4093 + "|-|-|\ny",
        ["|-\t\ny\t\n"],
    ),
    "keys that compare equal keep their order": Case(
        f"{COMPARATOR} -D mapred.text.key.comparator.options=-k1.1,1.1 {IO} -mapper cat",
        "b\naz\naa\n",
        ["az\t\naa\t\nb\t\n"],
    ),
    "a circle of references": Case(
        f"-D 'a=${{b}}' -D 'b=${{c}}' -D 'c=${{b}}' {COPY}", status=1, says="references"
    ),
    "two files of one name": Case(
        f"-files a/f,b/f {COPY}", {"a/f": "", "b/f": ""}, status=1, says="f is taken"
    ),
    "verbose": Case(f"-D a=b {COPY} -verbose", "", [""], says="STREAM: a=b\n"),
}


@pytest.mark.parametrize("name", OWN)
def test_own(recut, name):
    run(recut, OWN[name])


def test_counters_and_messages(recut):
    script = "cat; echo say:counter:G,C,2 >&2; printf 'note \\033[0m\\n' >&2"
    case = Case(
        f"-D stream.stderr.reporter.prefix=say: {IO} -mapper m -reducer aggregate",
        {"in": "UniqValueCount:a\tx\nUniqValueCount:a\ty\n", "m": script},
        ["a\t2\n"],
    )
    said = run(recut, case).stderr.decode()
    for line in ("Map input records=2", "Reduce input groups=1", "Reduce output records=1", "\tG\n\t\tC=2"):
        assert line + "\n" in said
    assert "note " in said
    assert "\033" not in said


def test_aggregates_more_than_fits_in_memory(recut):
    pairs = "".join(
        f"UniqValueCount:u\t{i % 150000}\nValueHistogram:h\t{i % 100000}\n" for i in range(200000)
    )
    case = Case(
        f"-D recut.memory=2M {IO} -mapper cat -reducer aggregate",
        pairs,
        ["u\t150000\nh\t100000\t2\t2\t2\t2.0\t0.0\n"],
    )
    assert b"Spilled Records=0" not in run(recut, case).stderr


def test_shipping_changes_and_leaves_nothing(recut):
    files = {"in": "", "lib/m": "#!/bin/sh\necho hi\n", "tmp/": ""}
    run(recut, Case(f"-files lib/m {IO} -mapper m", files, ["hi\t\n"]), env={"TMPDIR": "tmp"})
    assert not os.access(recut.folder / "lib/m", os.X_OK)
    assert (recut.names(), recut.names("tmp")) == (["in", "lib", "out", "tmp"], [])


def test_an_interrupt_leaves_nothing(recut):
    case = Case(
        f"-files lib/m -D recut.tmp=tmp {IO} -mapper m",
        {"in": "", "lib/m": "echo up >&2; exec sleep 30", "tmp/": ""},
    )
    case.lay_out(recut.folder)
    with recut.start("streaming", *case.arguments) as job:
        assert job.stderr.readline() == b"up\n"
        job.send_signal(signal.SIGINT)
        assert job.wait(timeout=20) == -signal.SIGINT
    assert (recut.names(), recut.names("tmp")) == (["in", "lib", "tmp"], [])


@pytest.mark.parametrize("flag", ["-help", "-info", "--help"])
def test_help(recut, flag):
    assert b"-numReduceTasks" in recut("streaming", flag).stdout
