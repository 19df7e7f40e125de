"""Streaming command lines, with what Hadoop 3.4.2 makes of them.

test_streaming.py holds recut to this table, and tests/hadoop holds Hadoop's local runner to it.
"""

import bz2
import gzip
import itertools
import shlex
import zlib
from dataclasses import dataclass, field

LIB = "org.apache.hadoop.mapred.lib"
BY_FIELDS = f"-partitioner {LIB}.KeyFieldBasedPartitioner"
COMPARATOR = f"-D mapreduce.job.output.key.comparator.class={LIB}.KeyFieldBasedComparator"
N_LINE = f"-inputformat {LIB}.NLineInputFormat"
IO = "-input in -output out"
COPY = f"{IO} -mapper cat -reducer NONE"
WORDS = "pear\t2\napple\t1\nfig\n"
COUNT = "#!/bin/sh\nawk -F'\\t' '{n[$1] += $2} END {for (k in n) print k FS n[k]}' | sort\n"
COMPRESS = "-D mapreduce.output.fileoutputformat.compress=true"
CODEC = "-D mapred.output.compress=TRUE -D mapred.output.compression.codec=org.apache.hadoop.io.compress"
UNPACK = {".gz": gzip.decompress, ".bz2": bz2.decompress, ".deflate": zlib.decompress}


@dataclass
class Case:
    line: str
    files: object = WORDS  # the content of `in`, or contents by name; a name that ends in / is a folder
    parts: object = ()  # contents of part-00000 and on, or contents by name
    status: int = 0
    ties: bool = False  # lines with one first field may come in any order
    says: str = ""  # on recut's standard error
    marks: list = field(default_factory=lambda: ["_SUCCESS"])

    @property
    def arguments(self):
        return shlex.split(self.line)

    def lay_out(self, folder):
        files = self.files if isinstance(self.files, dict) else {"in": self.files}
        for name, content in files.items():
            path = folder / name
            (path if name.endswith("/") else path.parent).mkdir(parents=True, exist_ok=True)
            if not name.endswith("/"):
                path.write_bytes(as_bytes(content))

    def expected(self, folder):
        parts = self.parts
        if not isinstance(parts, dict):
            parts = {f"part-{number:05}": part for number, part in enumerate(parts)}
        files = parts | dict.fromkeys(self.marks, "")
        return {
            name: self.settled(as_bytes(text).replace(b"$HERE", bytes(folder)))
            for name, text in files.items()
        }

    def written(self, folder):
        """What `out` holds, decompressed, less the checksum files of Hadoop's local file system."""
        paths = [path for path in (folder / "out").iterdir() if path.suffix != ".crc"]
        return {path.name: self.settled(UNPACK.get(path.suffix, bytes)(path.read_bytes())) for path in paths}

    def settled(self, text):
        if not self.ties:
            return text
        runs = itertools.groupby(text.splitlines(keepends=True), lambda line: line.split(b"\t")[0])
        return b"".join(line for _, run in runs for line in sorted(run))


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def lines(words, end="\n"):
    return "".join(word + end for word in words.split("|"))


def sorted_by(options, keys, order, more=""):
    """Sorts keys whose fields are divided by commas."""
    separator = "-D mapreduce.map.output.key.field.separator=,"
    line = f"{COMPARATOR} {separator} {more} -D mapreduce.partition.keycomparator.options='{options}' {IO}"
    return Case(f"{line} -mapper cat", lines(keys), [lines(order, "\t\n")])


def aggregated(pairs, results, status=0, says=""):
    return Case(f"{IO} -mapper cat -reducer aggregate", lines(pairs), [lines(results)], status, says=says)


def printed(variables):
    return f"-mapper 'printenv {variables}'"


LINES = {
    "sorts, and a line without a tab gains one": Case(
        f"{IO} -mapper cat", parts=["apple\t1\nfig\t\npear\t2\n"]
    ),
    "a reducer reads that tab": Case(
        f"{IO} -mapper cat -reducer \"tr '\t' _\"", parts=["apple_1\t\nfig_\t\npear_2\t\n"]
    ),
    "NONE beats numReduceTasks": Case(f"{COPY} -numReduceTasks 3", parts=["pear\t2\napple\t1\nfig\t\n"]),
    "zero reducers ignore the reducer": Case(
        f"-D mapred.reduce.tasks=0 {IO} -mapper cat -reducer false -combiner false", "b\na\n", ["b\t\na\t\n"]
    ),
    "hash partitions": Case(
        f"{IO} -mapper cat -numReduceTasks 4", "a\nb\né\n\nd\n", ["a\t\n", "\t\nb\t\n", "", "d\t\né\t\n"]
    ),
    "values of one key": Case(f"{IO} -mapper cat", "k\t2\nj\t0\nk\t1\n", ["j\t0\nk\t1\nk\t2\n"], ties=True),
    "bytes pass undecoded": Case(
        f"{IO} -mapper cat", b"\xff\x00\t\x80\n\x01\n", [b"\x01\t\n\xff\x00\t\x80\n"]
    ),
    "every line end, in and out": Case(
        f"{IO} -reducer NONE -mapper 'tr xy \\r\\n'",
        "\ufeffa\r\nbxc\rdxyexxy",
        ["a\t\nb\t\nc\t\nd\t\ne\t\n\t\n\t\n"],
    ),
    "separators and key fields": Case(
        "-D stream.map.output.field.separator=:: -D stream.num.map.output.key.fields=2 "
        "-D stream.reduce.input.field.separator== -D stream.reduce.output.field.separator=:: "
        f"-D mapred.textoutputformat.separator=, {IO} -mapper cat -reducer cat",
        "b::1::x::y\na::2\nc\n",
        ["a,2=\nb,1=x::y\nc=,\n"],
    ),
    "an empty property is unset": Case(
        f"-D mapreduce.output.textoutputformat.separator= {COPY}", "a\tb\n", ["a\tb\n"]
    ),
    "keyonlytext from the reducer": Case(
        f"-D stream.reduce.output=KeyOnlyText -D stream.reduce.input=keyonlytext {IO} "
        "-mapper cat -reducer cat",
        parts=["apple\nfig\npear\n"],
    ),
    "keyonlytext from the mapper": Case(
        f"-D stream.map.output=keyonlytext {IO} -mapper cat", parts=["apple\t1\nfig\npear\t2\n"]
    ),
    "a null value is spelled out": Case(
        f"-D stream.map.output=keyonlytext {IO} -mapper cat -reducer cat", "a\n", ["a\t(null)\n"]
    ),
    "keyonlytext gives a mapper offsets": Case(f"{COPY} -io keyonlytext", parts=["0\n7\n15\n"]),
    "an unknown io is text": Case(f"{COPY} -io fancy", "a\n", ["a\t\n"], says="fancy"),
}

INPUTS = {
    "no mapper gives offsets in order": Case(
        f"{IO} -numReduceTasks 2", "\ufeffabcde\nb\n\nc\n", ["0\tabcde\n12\tc\n", "9\tb\n11\t\n"]
    ),
    "identity classes": Case(
        f"{IO} -mapper {LIB}.IdentityMapper -reducer {LIB}.IdentityReducer", "b\na\n", ["0\tb\n2\ta\n"]
    ),
    "offsets cannot reach a reducer command": Case(f"{IO} -reducer cat", status=1, says="add -mapper cat"),
    "ignoreKey": Case(
        f"-D stream.map.input.ignoreKey=false -D stream.map.input.field.separator=: {COPY}",
        "a\nb\n",
        ["0:a\t\n2:b\t\n"],
    ),
    "a delimiter is literal and exact": Case(
        f"-D 'textinputformat.record.delimiter=\\n' {COPY}", "a\\nb\nc\\n\n", ["a\t\nb\t\nc\t\n\t\n\t\n"]
    ),
    "a delimiter with a line end": Case(
        f"-D 'textinputformat.record.delimiter=|-|\n' {IO} -reducer NONE",
        "a\nb|-|\nc|-|\r\nd",
        ["0\ta\nb\n7\tc|-|\r\nd\n"],
    ),
    "key and value": Case(
        f"-D key.value.separator.in.input.line=,x -D textinputformat.record.delimiter=, {COPY} "
        "-inputformat KeyValueTextInputFormat",
        "a,b,c\nd\n",
        ["a\tb,c\nd\t\n"],
    ),
    "key and value with no mapper": Case(
        f"{IO} -inputformat KeyValueTextInputFormat -reducer cat", parts=["apple\t1\nfig\t\npear\t2\n"]
    ),
    "key and value with no command at all": Case(f"{IO} -inputformat KeyValueTextInputFormat", status=1),
    "N lines, largest split first": Case(
        f"-D mapred.line.input.format.linespermap=2 {COPY} {N_LINE}",
        {"in/a": "a\nb\nlong\nlines\nend\n", "in/empty": ""},
        ["4\tlong\n9\tlines\n", "15\tend\n", "0\ta\n2\tb\n"],
    ),
    "N lines tell their bounds": Case(
        f"{IO} {N_LINE} -reducer NONE {printed('map_input_start map_input_length')}",
        "abcdef\r\nb\n",
        ["0\t\n7\t\n", "7\t\n2\t\n"],
    ),
    "a mapper for each file, largest first": Case(
        COPY,
        {"in/a": "a\n", "in/b": "", "in/c": "ccc\n", "in/_x": "x\n", "in/.y": "y\n"},
        ["ccc\t\n", "a\t\n", ""],
    ),
    "blocks": Case(
        f"-D fs.file.impl.disable.cache=true -D fs.local.block.size=4 {COPY}",
        "a\nb\nc\nd\ne\nf\n",
        ["a\t\nb\t\nc\t\n", "d\t\ne\t\n", "f\t\n"],
    ),
    "a mapper with no input is heard": Case(f"{IO} -mapper 'echo hi'", "", ["hi\t\n"]),
    "an empty directory": Case(f"{IO} -mapper 'echo hi' -numReduceTasks 2", {"in/": ""}, ["", ""]),
    "an empty directory and no reducer": Case(COPY, {"in/": ""}, []),
    "globs and lists": Case(
        "-input 'd/[^b]?,d/{b1,e/*}' d/a1 -input 'd/*/[x-y]' -output out -mapper cat",
        {"d/a1": "a\n", "d/b1": "b\n", "d/b2": "no\n", "d/e/f": "f\n", "d/_h/x": "x\n", "d/e/_g": "no\n"},
        [lines("a|a|b|f|x", "\t\n")],
    ),
    "wildcards reach into hidden directories": Case(
        "-input 'd/*/*/' -input d/../d/v/../v//f -output out -mapper cat",
        {"d/.h/f": "h\n", "d/[{,/f": "o\n", "d/v/f": "v\n", "d/v/.f": "no\n", "d/f": "no\n"},
        [lines("h|o|v|v", "\t\n")],
    ),
    "compressed input": Case(
        f"{IO} -mapper cat",
        {"in/a.gz": gzip.compress(b"a\n"), "in/b.bz2": bz2.compress(b"b\n")},
        ["a\t\nb\t\n"],
    ),
    "a subdirectory": Case(COPY, {"in/a": "a\n", "in/d/b": "b\n"}, status=5, says="in/d: not a file"),
    "recursive": Case(
        f"-D mapred.input.dir.recursive=true {IO} -mapper cat",
        {"in/a": "a\n", "in/d/e/b": "b\n", "in/_d/c": "c\n"},
        ["a\t\nb\t\n"],
    ),
    "subdirectories ignored": Case(
        f"-D mapreduce.input.fileinputformat.input.dir.nonrecursive.ignore.subdirs=true {COPY}",
        {"in/a": "a\n", "in/d/b": "b\n"},
        ["a\t\n"],
    ),
    "a missing input": Case(f"{COPY} -input gone", status=5, says="does not exist: gone"),
    "a glob with no match": Case("-input 'x*' -output out -mapper cat", status=5, says="x*"),
    "a hidden input": Case("-input _in -output out -mapper cat", {"_in": "a\n"}, status=5, says="hides"),
}

KEYS = {
    "partition by the first field": Case(
        "-D stream.map.output.field.separator=. -D stream.num.map.output.key.fields=2 "
        f"-D map.output.key.field.separator=. -D mapred.text.key.partitioner.options=-k1,1 {IO} "
        f"-mapper cat -numReduceTasks 3 {BY_FIELDS}",
        "a.2.x\nb.1.y\na.1.z\nc.9\n",
        ["c.9\t\n", "a.1\tz\na.2\tx\n", "b.1\ty\n"],
    ),
    "num.key.fields.for.partition wins": Case(
        "-D stream.num.map.output.key.fields=2 -D num.key.fields.for.partition=1 "
        f"-D mapreduce.partition.keypartitioner.options=-k2,2 {IO} -mapper cat -numReduceTasks 2 {BY_FIELDS}",
        "a\ta\na\tb\nb\ta\n",
        ["b\ta\t\n", "a\ta\t\na\tb\t\n"],
    ),
    "with no spec, the hash of a String": Case(
        f"{IO} -mapper cat -numReduceTasks 3 {BY_FIELDS}",
        "a\né\n😀\n".encode() + b"\xff\n",
        ["", "a\t\n😀\t\n".encode() + b"\xff\t\n", "é\t\n"],
    ),
    "numbers as Hadoop orders them": sorted_by(
        "-n", "10|abc|1e3|7|-3|1.5|+5|007| 7|9|0|-10|-3.5", "-10|-3.5|-3| 7|+5|0|abc|1e3|1.5|007|7|9|10"
    ),
    "two specs": sorted_by("-k2,2nr -k1,1", "b,2|a,10|a,2|c,-1", "a,10|a,2|b,2|c,-1"),
    "global flags reach specs without any": sorted_by("-r -k1,1n -k 2", "2,a|10,a|2,b", "2,b|2,a|10,a"),
    "bytes within a field": sorted_by("-k1.2,1.3", "azz|bya|cxq", "cxq|bya|azz"),
    "a spec that ends before it begins": sorted_by("-k1.3,1", "abc,x|ab,x|,xx|a,x", ",xx|a,x|ab,x|abc,x"),
    "a missing field is first": sorted_by("-k2,2", "a,2|z|b,1", "z|b,1|a,2"),
    "or last when reversed": sorted_by("-k2,2r", "a,2|z,|b,1", "a,2|b,1|z,"),
    "-rn is no flag": sorted_by("-rn", "9|10", "10|9"),
    "keys that compare equal stay apart": Case(
        f"{COMPARATOR} -D mapred.text.key.comparator.options=-n {IO} -mapper cat -reducer sort "
        "-jobconf stream.reduce.output=keyonlytext",
        "1.5\ta\n2\tc\n01.5\tb\n",
        ["01.5\tb\n1.5\ta\n2\tc\n"],
    ),
    "a bad spec": Case(
        f"{COMPARATOR} -D mapred.text.key.comparator.options=-k1,x {IO} -mapper cat", status=1, says="-k1,x"
    ),
}

AGGREGATES = {
    "longs": aggregated(
        "LongValueSum:b\t+2|longvaluesum:a\t1|LongValueSum:b\t-5|LongValueMax:c:d\t-7|LongValueMax:c:d\t-9"
        "|LongValueMin:\t4|LongValueMin:\t3|LongValueSum:w\t9223372036854775807|LongValueSum:w\t1",
        "c:d\t-7|\t3|b\t-3|w\t-9223372036854775808|a\t1",
    ),
    "doubles": aggregated(
        "DoubleValueSum:a\t1|DoubleValueSum:b\t0.1|DoubleValueSum:b\t .2d |DoubleValueSum:c\t1e7"
        "|DoubleValueSum:d\t0.00099|DoubleValueSum:e\t-Infinity|DoubleValueSum:f\t0.001",
        "a\t1.0|b\t0.30000000000000004|c\t1.0E7|d\t9.9E-4|e\t-Infinity|f\t0.001",
    ),
    "strings compare as UTF-16": aggregated(
        "StringValueMax:a\t😀|StringValueMax:a\t\uff01|StringValueMin:b\tab|StringValueMin:b\ta",
        "a\t\uff01|b\ta",
    ),
    "distinct values": aggregated(
        "UniqValueCount:a\tx|UniqValueCount:a\ty|UniqValueCount:a\tx|UniqValueCount:a|UniqValueCount:ab\tx",
        "a\t3|ab\t1",
    ),
    "a histogram": aggregated(
        "ValueHistogram:h\tx|ValueHistogram:h\ty\t5|ValueHistogram:h\tx|ValueHistogram:h\tz\tz\t1",
        "h\t3\t1\t2\t5\t2.6666666666666665\t1.699673171197595",
    ),
    "an unknown type": aggregated("Sum:a\t1", "", 1, "'Sum:a' is not TYPE:ID"),
    "no number": aggregated("LongValueSum:a\t1.0", "", 1, "LongValueSum needs a whole number"),
    "aggregate replaces the combiner": Case(
        f"{IO} -mapper cat -combiner false -reducer AGGREGATE", "LongValueSum:a\t1\n", ["a\t1\n"]
    ),
}

COMMANDS = {
    "no shell": Case(
        f"{IO} -reducer NONE -mapper \"printf [%s] $HOME* -F','  'a  b'c '' | > 'open x\"",
        "",
        ["[$HOME*][-F][,][a  b][c][|][>][open x]\t\n"],
    ),
    "a combiner": Case(
        f"{IO} -mapper cat -combiner count -reducer count -numReduceTasks 2",
        {"in/1": "a\t1\nb\t1\na\t2\n", "in/2": "a\t4\n", "count": COUNT},
        ["a\t7\n", "b\t1\n"],
    ),
    "a combiner runs for each mapper": Case(
        f"{IO} -mapper cat -combiner count",
        {"in/1": "a\t1\na\t2\n", "in/2": "a\t4\n", "count": COUNT},
        ["a\t3\na\t4\n"],
        ties=True,
    ),
    "-files with a new name": Case(
        f"-files lib/m.sh,lib/t#table {IO} -mapper m.sh -reducer NONE",
        {"in": "", "lib/m.sh": "#!/bin/sh\ncat table beside\n", "lib/t": "t\n", "beside": "b\n"},
        ["t\t\nb\t\n"],
    ),
    "-file shortens the program": Case(
        f"{IO} -file lib/m.sh -mapper 'lib/m.sh x' -reducer NONE",
        {"in": "", "lib/m.sh": "echo $1\n"},
        ["x\t\n"],
    ),
    "a missing file": Case(f"-files gone {COPY}", status=1, says="-files gone"),
    "a missing -file": Case(f"{COPY} -file gone", status=1, says="-file gone"),
    "the environment": Case(
        f"-Dmy.own-key=a=b -D mapreduce.job.name='${{my.own-key}}${{no}}' -D V=lost {IO} -reducer NONE "
        "-cmdenv 'V=1 2' "
        + printed(
            "my_own_key mapreduce_job_name V map_input_file mapreduce_map_input_length mapreduce_job_maps "
            "mapreduce_task_partition mapreduce_task_ismap mapreduce_job_reduces "
            "mapreduce_output_fileoutputformat_outputdir"
        ),
        "abc\n",
        [lines("a=b|a=b${no}|1|file:$HERE/in|4|1|0|true|0|file:$HERE/out", "\t\n")],
        says="'2' is dropped",
    ),
    "a reducer with no input is not heard": Case(
        f"{IO} -mapper cat -reducer 'printenv mapred_task_partition' -numReduceTasks 2", "b\n", ["", "1\t\n"]
    ),
    "a failing mapper": Case(f"{IO} -mapper false", status=1, says="status 1"),
    "a failing reducer": Case(f"{IO} -mapper cat -reducer false", status=1, says="reduce task 0"),
    "a forgiven status": Case(f"-D stream.non.zero.exit.is.failure=false {IO} -mapper false", parts=[""]),
    "no such program": Case(f"{IO} -mapper no-such-program", status=1, says="no-such-program"),
}

OUTPUTS = {
    "deflate": Case(f"{COMPRESS} {COPY}", "a\n", {"part-00000.deflate": "a\t\n"}),
    "gzip": Case(
        f"{CODEC}.GzipCodec {IO} -mapper cat -numReduceTasks 2",
        "a\n",
        {"part-00000.gz": "a\t\n", "part-00001.gz": ""},
    ),
    "bzip2": Case(f"{CODEC}.BZip2Codec {COPY}", "a\n", {"part-00000.bz2": "a\t\n"}),
    "lazy output": Case(f"{IO} -mapper cat -numReduceTasks 3 -lazyOutput", "a\n", {"part-00002": "a\t\n"}),
    "no success mark": Case(
        f"-D mapreduce.fileoutputcommitter.marksuccessfuljobs=false {COPY}", "a\n", ["a\t\n"], marks=[]
    ),
    "an existing output": Case(COPY, {"in": "", "out/": ""}, status=5, says="already exists"),
}

ARGUMENTS = {
    "no input": Case("-output out", status=1, says="-input PATH is required"),
    "no output": Case("-input in", status=1, says="-output DIR is required"),
    "a stray word": Case(f"{IO} -mapper wc l", status=1, says="'l'"),
    "an unknown option": Case(f"{COPY} -sort", status=1, says="-sort"),
    "a missing value": Case(f"{IO} -mapper -reducer cat", status=1, says="-mapper needs a value"),
    "a late -D": Case(f"{COPY} -D a=b", status=1, says="put it before"),
    "a late -D taken for an input": Case("-output out -input in -D a=b", status=5, says="put it before"),
    "reducers that are no number": Case(f"{IO} -mapper cat -numReduceTasks x", status=1, says="'x'"),
    "an unknown class": Case(
        f"{COPY} -partitioner com.example.Nothing", status=1, says="com.example.Nothing"
    ),
    "lenient spellings": Case(
        "-fs local -jt local -D nothing --input in -output out -mapper '\"cat\"' -mapper false -debug",
        "a\n",
        ["a\t\n"],
        says="the first counts",
    ),
}

CASES = LINES | INPUTS | KEYS | AGGREGATES | COMMANDS | OUTPUTS | ARGUMENTS
