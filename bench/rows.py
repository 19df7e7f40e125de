"""What the benchmark measures. Commands run in the folder of the inputs."""

import shlex
from dataclasses import replace

from inputs import GROWTH
from measure import Command, Prints
from row import PEERS, ROOT, TOOLS, Agreement, Row, quoted, recut
from table_rows import CSV_FILES, parquet_rows, stem, table_rows

DELIMITER = r"-d '|-|\n'"
LOG_START = r"--start '^\d{4}-'"
READING_MEGABYTES = 64
DECODING_MEGABYTES = 128
READING_ORDERED = 0.05
JOB_ORDERED = 0.1


def shell(script: str) -> str:
    return f"bash -o pipefail -c {shlex.quote(script)}"


def streaming(row: Row) -> Row:
    return replace(row, most_megabytes=READING_MEGABYTES)


def ordered_within(share: float, row: Row) -> Row:
    """Only recut itself can be clocked."""
    return replace(row, most_ordered=share) if row.ours.line.startswith("recut ") else row


def against_wc(row: Row, goal: float | None = None) -> Row:
    peer = Command("`wc -l`", f"wc -l {row.input}", Prints.COUNT)
    return replace(streaming(row), peer=peer, agreement=Agreement.YARDSTICK, least_ratio=goal)


def against_simdjson(row: Row, goal: float | None = None, batch: str = "") -> Row:
    peer = Command("simdjson", f"simdjson_cat {row.input} {batch}", Prints.RECORDS, "simdjson")
    return replace(row, peer=peer, least_ratio=goal)


def against_duckdb(row: Row, query: str, goal: float) -> Row:
    line = f"{quoted(TOOLS / 'venv/bin/python')} {quoted(PEERS / 'duckdb_query.py')} {query} {row.input}"
    prints = Prints.COUNT_AND_SECONDS if query.startswith("count") else Prints.RECORDS
    return replace(row, peer=Command("DuckDB", line, prints, "duckdb"), least_ratio=goal)


def against_one_thread(row: Row, goal: float) -> Row:
    peer = replace(row.ours, label="`-j 1`", line=f"{row.ours.line} -j 1")
    return replace(row, peer=peer, least_ratio=goal)


def against(row: Row, peer: Command, goal: float | None, agreement: Agreement = Agreement.SAME) -> Row:
    return replace(row, peer=peer, least_ratio=goal, agreement=agreement)


def count_with_trailer(name: str, framing: str, file: str) -> Row:
    row = recut(f"read-trailer-{name}", f"count {framing} --trailer '^TRL (?<count>\\d+)'", f"trailed-{file}")
    ours = replace(row.ours, label=f"`count {framing} --trailer`")
    without = replace(recut("", f"count {framing}", file).ours, label="without it")
    return replace(against(row, without, 0.95), ours=ours, also_reads=file)


def cat_json(name: str, file: str, goal: float | None = None) -> Row:
    return against_simdjson(streaming(recut(name, "cat --json", file)), goal)


def reading_rows() -> list[Row]:
    grep = Command("`grep -cE`", "grep -cE '^[0-9]{4}-' app.log", Prints.COUNT)
    bare = Command("a bare read", "bare_read export.dat", Prints.COUNT)
    gawk = Command("gawk", f"gawk -f {quoted(PEERS / 'grep_entries.awk')} app.log", Prints.RECORDS)
    search = recut("read-grep", f"grep {LOG_START} SocketTimeoutException", "app.log")
    return [
        against_wc(recut("read-delimiter", f"count {DELIMITER}", "export.dat"), 1.5),
        against(
            streaming(recut("limit-bare-read", f"count {DELIMITER}", "export.dat")),
            bare,
            None,
            Agreement.YARDSTICK,
        ),
        against_wc(recut("read-lines", "count --lines 5", "people.txt"), 1.5),
        cat_json("read-json-nested", "orders.json", 2.2),
        cat_json("read-json-posts", "posts.json", 2.2),
        cat_json("read-json-five-line", "people.txt", 2),
        against_duckdb(streaming(recut("read-json-array", "count --json", "array.json")), "count-array", 5),
        against_duckdb(streaming(recut("read-csv", "count --csv", "notes.csv")), "count-csv", 5),
        against(streaming(recut("read-log", f"count {LOG_START}", "app.log")), grep, 3),
        against(streaming(search), gawk, 1, Agreement.FILTERED),
        *(count_members(kind) for kind in ("orders", "posts")),
        count_with_trailer("delimiter", DELIMITER, "export.dat"),
        count_with_trailer("csv", "--csv", "notes.csv"),
        against_wc(recut("read-xml", "count --xml book", "books.xml")),
        against_wc(recut("read-fastq", "count --fastq", "reads.fastq")),
    ]


def decoding_rows() -> list[Row]:
    def beside(name: str, arguments: str, file: str, tool: str, goal: float) -> Row:
        row = replace(recut(name, f"{arguments} -j 2", file), most_megabytes=DECODING_MEGABYTES)
        peer = Command(f"`{tool}`", f"{tool} {file}", Prints.RECORDS)
        return against(row, peer, goal, Agreement.YARDSTICK)

    return [
        beside("decode-bzip2", "count --json", "quarter.json.bz2", "lbzip2 -n2 -dc", 0.9),
        beside("decode-bgzf", "count --json", "orders.json.bgz", "bgzip -@2 -dc", 1),
        *(
            beside(f"decode-{codec}-{kind}", "count --json", f"{kind}.json.{suffix}", tool, goal)
            for codec, suffix, tool, goal in (
                ("gzip", "gz", "igzip -dc", 0.95),
                ("zstd", "zst", "pzstd -p2 -dc", 0.9),
            )
            for kind in ("orders", "posts")
        ),
        beside("decode-xz", "count --json", "quarter.json.xz", "xz -T2 -dc", 0.9),
        beside("decode-indexed-gzip", "count --json", "indexed.json.gz", "igzip -dc", 1.1),
        beside(
            "decode-gbk", f"count {DELIMITER} --encoding gbk", "export-gbk.dat", "iconv -f gbk -t utf-8", 1.4
        ),
    ]


def against_miller(file: str, key: str) -> Row:
    row = recut(f"fields-logfmt-{stem(file)}", f"count --logfmt --by {key}", file)
    line = f"mlr --idkvp --ifs ' ' --otsv --headerless-csv-output count -g {key} then sort -f {key} {file}"
    row = replace(row, ours=replace(row.ours, prints=Prints.RECORDS))
    return against(streaming(row), Command("Miller", line, Prints.RECORDS), 10, Agreement.FILTERED)


def field_rows() -> list[Row]:
    script = f"{quoted(TOOLS / 'venv/bin/python')} {quoted(PEERS / 'lxml_fields.py')} books.xml"
    lxml = Command("lxml's `iterparse`", script, Prints.RECORDS, "lxml")
    to_json = [recut(f"fields-csv-to-json-{stem(file)}", "cat --csv --as json", file) for file in CSV_FILES]
    of_json = recut("fields-json", "cat --json --fields id,/customer/name", "array.json")
    of_xml = recut("fields-xml", "cat --xml book --fields title,price/@amount", "books.xml")
    return [
        *(against_duckdb(streaming(row), "csv-to-json", 6) for row in to_json),
        replace(against_duckdb(streaming(of_json), "two-fields", 6), agreement=Agreement.FILTERED),
        against(streaming(of_xml), lxml, 25, Agreement.FILTERED),
        against_miller("requests.log", "status"),
        against_miller("posts.log", "votes"),
    ]


def five_line_job(name: str) -> Row:
    return recut(name, "run --lines 5 --join ''", "people.txt")


def delimiter_job(name: str, more: str = "") -> Row:
    return recut(name, f"run {DELIMITER} {more}".strip(), "export.dat")


def job_rows() -> list[Row]:
    paste = shell("paste -d '' - - - - - <people.txt | sort -S 4G --parallel=2")
    in_process = replace(delimiter_job("").ours, label="in-process")
    return [
        against(five_line_job("job-five-line"), Command("`paste | sort`", paste, Prints.RECORDS), 6),
        against(delimiter_job("job-commands", "--map cat --reduce cat"), in_process, 0.5),
        against_duckdb(recut("job-sort-json", "sort --json --key /reference", "minified.json"), "sort", 1),
    ]


def in_the_jvm(name: str, label: str, peer: str, file: str, goal: float | None) -> Row:
    def side(side_label: str, which: str) -> Command:
        line = f"{quoted(ROOT / 'jvm/bench')} {name} {which} {file}"
        return Command(side_label, line, Prints.COUNT_AND_SECONDS, "jar")

    return Row(f"jvm-{name}", file, side(label, "recut"), side(peer, "peer"), least_ratio=goal)


def jvm_rows() -> list[Row]:
    text = "Spark's text reader"
    sums = "sums of two typed columns in Spark"
    job = f"java @{quoted(TOOLS / 'hadoop.arguments')} DelimiterJob export.dat hadoop-out"
    line = shell(f"rm -rf hadoop-out && {job} >&2 && cat hadoop-out/part-*")
    return [
        against(
            delimiter_job("jvm-hadoop-job"),
            Command("Hadoop's local runner", line, Prints.RECORDS, "hadoop"),
            20,
        ),
        in_the_jvm("reader", "the record reader", "LineRecordReader", "export.dat", 2),
        in_the_jvm("spark-csv", "the Spark source", "Spark's `multiLine`", "notes.csv", 3),
        in_the_jvm("spark-json", "the Spark source", "Spark's `multiLine`", "array.json", 1.5),
        in_the_jvm("spark-typed-csv", sums, "Spark's `multiLine`", "notes.csv", 4),
        in_the_jvm("spark-typed-json", sums, "Spark's `multiLine`", "array.json", 3),
        in_the_jvm("spark-typed-xml", sums, "Spark's XML reader", "books.xml", 5),
        in_the_jvm("spark-bzip2", "the Spark source, planning included", text, "quarter.dat.bz2", 1),
        in_the_jvm("spark-bzip2-offsets", "the same with the column `offset`", text, "quarter.dat.bz2", None),
    ]


def sorting_keys(kind: str) -> Row:
    file = f"{kind}-keys.txt"
    peer = Command("`sort -s`", f"sort -s -t '\t' -k 1,1 -S 4G --parallel=2 {file}", Prints.RECORDS)
    return against(recut(f"data-keys-{kind}", "run", file), peer, None)


def count_members(kind: str) -> Row:
    row = recut(f"read-members-{kind}", "count --members /all", f"keyed-{kind}.json")
    values = recut("", "count --json", f"{kind}.json")
    return replace(against(row, values.ours, 0.5), also_reads=values.input)


def data_rows() -> list[Row]:
    return [
        *(
            cat_json(f"data-{kind}", f"{kind}.json")
            for kind in ("long-strings", "deep", "minified", "chinese")
        ),
        *(sorting_keys(kind) for kind in ("sorted", "equal", "prefixed")),
        against_one_thread(recut("data-decoys-json", "count --json", "decoys.json"), 0.5),
        against_one_thread(recut("data-decoys-csv", "count --csv", "decoys.csv"), 0.5),
    ]


def shape_rows() -> list[Row]:
    """Each is set beside an ordinary file of its size. One thread's time is its CPU time."""

    def beside(name: str, arguments: str, file: str, ordinary: str, goal: float) -> Row:
        row = recut(name, f"count {arguments} -j 1", file)
        peer = replace(row.ours, label=ordinary, line=row.ours.line.replace(file, ordinary))
        return replace(against(row, peer, goal, Agreement.YARDSTICK), also_reads=ordinary)

    all_bad = "--json --rejects /dev/null --max-rejects 100%"
    return [
        beside("shape-empty-rows", "--csv --no-header", "empty-rows.csv", "short-rows.csv", 0.2),
        beside("shape-small-documents", "--path /a", "small-documents.json", "large-documents.json", 0.2),
        beside("shape-empty-lines", LOG_START, "empty-lines.log", "short-entries.log", 0.2),
        beside("shape-bad-lines", all_bad, "bad-lines.json", "good-lines.json", 0.01),
    ]


def file_rows() -> list[Row]:
    """The file is read back only in the run whose output is compared."""

    def to_file(name: str, arguments: str, file: str, share: float) -> Row:
        row = recut(name, f"{arguments} -o written", file)
        return ordered_within(share, replace(row, ours=replace(row.ours, writes="written")))

    return [
        to_file("file-cat", "cat --json", "orders.json", READING_ORDERED),
        to_file("file-sort", "sort --json --key /reference", "minified.json", JOB_ORDERED),
    ]


def on_kernel(row: Row, kernel: str, fastest: str) -> Row:
    ours = replace(
        row.ours, label=f"{row.ours.label}, {kernel}", line=f"env RECUT_SIMD={kernel} {row.ours.line}"
    )
    name = f"{row.name.replace('read-', 'kernel-')}-{kernel}"
    return Row(name, row.input, ours, replace(row.ours, label=fastest))


def kernel_rows(kernels: list[str]) -> list[Row]:
    chosen = [row for row in reading_rows() if row.name in ("read-delimiter", "read-json-nested", "read-csv")]
    return [on_kernel(row, kernel, kernels[-1]) for row in chosen for kernel in kernels[:-1]]


def thread_rows() -> list[Row]:
    rows = [
        recut("threads-delimiter", f"count {DELIMITER}", "export.dat"),
        recut("threads-json", "cat --json", "orders.json"),
        recut("threads-csv", "count --csv", "notes.csv"),
        five_line_job("threads-job"),
    ]
    return [against_one_thread(row, 1.7) for row in rows]


def writing(codec: str, suffix: str, file: str) -> Row:
    """The file is unpacked only in the run whose output is compared."""

    def side(label: str, more: str) -> Command:
        out = f"written.{suffix}"
        script = (
            f"recut cat --json {file} -o {out} {more} && if [ -p /dev/stdout ]; then {codec} -dc {out}; fi"
        )
        return Command(label, shell(script), Prints.RECORDS)

    ours = side(f"`cat --json -o OUT.{suffix}`", "")
    return Row(f"threads-write-{codec}", file, ours, side("`-j 1`", "-j 1"), least_ratio=1.7)


def writing_rows() -> list[Row]:
    return [writing("gzip", "gz", "orders.json"), writing("bzip2", "bz2", "tenth.json")]


def within(megabytes: int, name: str, arguments: str, file: str) -> Row:
    row = recut(name, f"{arguments} --memory {megabytes}M", file)
    return replace(row, most_megabytes=megabytes + READING_MEGABYTES)


def grown(row: Row) -> Row:
    peer = replace(row.ours, label="a tenth of it", line=row.ours.line.replace("tenfold.json", "orders.json"))
    return against(row, peer, GROWTH / 12, Agreement.TENFOLD)


def inspecting() -> Row:
    """Both read standard input, so that no name differs in what they print."""

    def side(label: str, file: str) -> Command:
        return Command(label, shell(f"recut inspect --as json <{file}"), Prints.RECORDS)

    row = streaming(Row("scale-inspect", "sampled.json", side("`inspect`", "sampled.json")))
    return against(row, side("its first 16M", "sample.json"), 0.9, Agreement.FILTERED)


def scale_rows() -> list[Row]:
    cat = Command("`cat | wc -l`", shell("find small-files -type f -exec cat {} + | wc -l"), Prints.COUNT)
    reducers = delimiter_job("scale-reducers", "--reducers 1000")
    limited = replace(
        reducers.ours,
        label=f"{reducers.ours.label}, 256 descriptors",
        line=f"prlimit --nofile=256 {reducers.ours.line}",
    )
    return [
        ordered_within(JOB_ORDERED, within(128, "scale-memory", "run --lines 5 --join ''", "people.txt")),
        ordered_within(JOB_ORDERED, within(48, "scale-memory-tenth", f"run {DELIMITER}", "export.dat")),
        within(48, "scale-hot-key", "run --reduce cat", "equal-keys.txt"),
        grown(streaming(recut("scale-growth-count", "count --json", "tenfold.json"))),
        grown(streaming(recut("scale-growth-cat", "cat --json", "tenfold.json"))),
        grown(within(128, "scale-growth-job", "run --json", "tenfold.json")),
        against(recut("scale-small-files", "count --lines 5", "small-files"), cat, None, Agreement.YARDSTICK),
        replace(reducers, ours=limited),
        against_simdjson(
            recut("scale-one-record", "cat --json-values", "one-record.json"), batch=str(64 << 20)
        ),
        inspecting(),
        replace(recut("scale-start-up", "count --json", "tiny.json"), most_seconds=0.005),
    ]


def sections(kernels: list[str]) -> dict[str, list[Row]]:
    return {
        "Reading": [
            ordered_within(READING_ORDERED, row) if row.name.startswith("read-") else row
            for row in reading_rows()
        ],
        "Compression and encodings": decoding_rows(),
        "Fields": field_rows(),
        "Typed tables": table_rows(),
        "Parquet": parquet_rows(),
        "Jobs and sorting": [ordered_within(JOB_ORDERED, row) for row in job_rows()],
        "Writing a file": file_rows(),
        "Hadoop and Spark": jvm_rows(),
        "Other kinds of data": data_rows(),
        "Awkward shapes": shape_rows(),
        "Kernels": kernel_rows(kernels),
        "Two threads against one": thread_rows() + writing_rows(),
        "Memory and growth": scale_rows(),
    }
