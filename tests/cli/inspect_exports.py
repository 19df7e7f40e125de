"""Files in the manner of what real tools write. All are model-written, from memory of those formats."""

import csv
import io
import json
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

NULL = "\\N"
PLAIN = "--lines 1"
LOG = "--start ..."
JAVA = (
    "org.example.OrderException: no stock, 3 wanted\n\tat org.example.Stock.take(Stock.java:41)\n"
    "Caused by: java.sql.SQLException: timeout\n\t... 12 more\n"
)
PYTHON = 'Traceback (most recent call last):\n  File "app.py", line 7, in main\n    run(a, b)\nKeyError: 3\n'


def written(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def rows(make, count=ROWS):
    return [make(i) for i in range(count)]


def lines(make, count=ROWS):
    return each(lambda i: make(i) + "\n", count)


def tabbed(make):
    return lines(lambda i: "\t".join(map(str, make(i))))


def address(i):
    return f"10.{i % 3}.{i * 7 % 256}.{i * 13 % 256}"


def comma(number):
    return number.replace(".", ",")


DATABASES = [
    Example(
        "MySQL outfile",
        tabbed(lambda i: [i, person(i), sometimes(i, NULL, day(i)), sometimes(i + 1, "a\\\nb", "c")]),
        r"--csv --sep '\t' --no-header --quote '' --unescape",
    ),
    Example(
        "MySQL outfile, enclosed",
        lines(lambda i: f'{i},"{person(i)}",' + sometimes(i, NULL, '"a \\"b\\", c"') + f",{amount(i)}"),
        "--csv --sep , --no-header --unescape",
    ),
    Example(
        "mysql in batch mode",
        "id\tuser\tseen\n" + tabbed(lambda i: [i, person(i), sometimes(i, "NULL", f"{day(i)} {clock(i)}")]),
        r"--csv --sep '\t' --null NULL",
    ),
    Example(
        "mysqldump",
        "-- MySQL dump 10.13\n--\n\n/*!40101 SET NAMES utf8 */;\n"
        "CREATE TABLE `t` (\n  `id` int,\n  `n` text\n);\n"
        + lines(lambda i: f"INSERT INTO `t` VALUES ({i},'{person(i)}'),({i + 99},'x');"),
        r"--record-delimiter ';\n'",
        ROWS + 2,
    ),
    Example(
        "PostgreSQL COPY",
        tabbed(
            lambda i: [i, "t" if i % 2 else "f", '{"a": [1, 2]}', f"{{{i},2}}", sometimes(i, NULL, "x\\ty")]
        ),
        r"--csv --sep '\t' --no-header --quote '' --unescape",
    ),
    Example(
        "psql unaligned",
        "id|name|total\n" + lines(lambda i: f"{i}|{person(i)}|{amount(i)}") + f"({ROWS} rows)\n",
        r"--csv --sep | --trailer '^\((?<count>\d+)\s+row'",
        ROWS,
    ),
    Example(
        "sqlcmd",
        "OrderID,Customer,Placed\r\n-------,--------,------\r\n"
        + each(lambda i: f"{i},{person(i)},{day(i)}\r\n"),
        "--csv --sep , --skip-after-header 1",
    ),
    Example(
        "bcp",
        each(lambda i: f"{i}|~|{person(i)}|~|{sometimes(i, 'a' + chr(10) + 'b')}|~|{amount(i)}|^|\r\n"),
        r"--record-delimiter '|^|\n' --sep |~|",
    ),
    Example(
        "Hive",
        lines(lambda i: f"{i}\x01{person(i)}\x01a\x02b\x01k\x03v\x01{sometimes(i, NULL, amount(i))}"),
        r"--csv --sep '\x01' --no-header --quote '' --null '\N'",
    ),
    Example(
        "TPC-H",
        lines(lambda i: f"{i}|Customer#{i:09}|{amount(i)}|{sentence(i)}|"),
        "--csv --sep | --no-header",
    ),
    Example(
        "NCBI taxonomy",
        lines(lambda i: f"{i}\t|\t{person(i)}\t|\t\t|\tscientific name\t|"),
        r"--record-delimiter '\t|\n' --sep '\t|\t'",
    ),
    Example(
        "MovieLens",
        lines(lambda i: f"{i}::{phrase(i)} (199{i % 10})::Drama{'|War' * (i % 2)}"),
        "--csv --sep :: --no-header",
    ),
    Example(
        "mongoexport",
        lines(lambda i: json.dumps({"_id": {"$oid": letters(i, "0123abc", 24)}, "items": [{"n": i}] * 3})),
        "--json",
    ),
]

SPREADSHEETS = [
    Example(
        "German Excel",
        ("Nr;Straße;Betrag\r\n" + each(lambda i: f"{i};Mühlweg {i};{comma(amount(i))} €\r\n")),
        "--csv --sep ;",
        encoding="cp1252",
    ),
    Example(
        "a bank statement",
        '"Account:";"DE00 1234";\n"From:";"01.03.2024";\n"Balance:";"1.204,10 EUR";\n\n'
        + written(
            [
                ["Date", "Payee", "Purpose", "Amount"],
                *rows(lambda i: ["01.03.2024", person(i), sentence(i), comma(amount(i))]),
            ],
            delimiter=";",
            quoting=csv.QUOTE_ALL,
        ),
        "--csv --sep ; --skip 4",
    ),
    Example(
        "a web analytics report",
        "# ------------\n# All pages\n# 20240301-20240331\n# ------------\n\nPage,Views,Bounce Rate\n"
        + lines(lambda i: f'/p/{i},"1,{i:03}",{amount(i)}%'),
        "--csv --sep , --comment #",
    ),
    Example(
        "World Bank indicators",
        '\ufeff"Data Source","Indicators",\n\n"Last Updated Date","2024-03-28",\n'
        '\n"Country Name","Country Code","1960","1961","1962",\n'
        + lines(lambda i: f'"{city(i)}","C{i}","","{amount(i)}","{amount(i + 1)}",'),
        "--csv --sep , --skip 4",
    ),
    Example(
        "pandas with its index", ",a,b\n" + lines(lambda i: f"{i},{amount(i)},{city(i)}"), "--csv --sep ,"
    ),
    Example(
        "R's write.csv",
        '"","len","supp"\n' + lines(lambda i: f'"{i + 1}",{sometimes(i, "NA", amount(i))},"VC"'),
        "--csv --sep ,",
    ),
    Example(
        "PowerShell",
        "#TYPE System.Diagnostics.Process\r\n"
        + written(
            [["Name", "Handles", "Path"], *rows(lambda i: [city(i), i, f"C:\\new\\{i}\\"])],
            quoting=csv.QUOTE_ALL,
        ),
        "--csv --sep , --comment #",
    ),
    Example(
        "a survey",
        written(
            [
                ["Timestamp", "How did you hear of us?", "Anything else, at all?"],
                *rows(
                    lambda i: [
                        f"3/{i % 28 + 1}/2024 {clock(i)}",
                        city(i),
                        "\n\n".join(map(sentence, range(i % 4))),
                    ]
                ),
            ]
        ),
        "--csv --sep ,",
    ),
    Example(
        "JSON in a column",
        written(
            [
                ["event", "payload"],
                *rows(lambda i: [f"e{i % 3}", json.dumps({"a": i, "b": [1, 2]}, indent=1)]),
            ]
        ),
        "--csv --sep ,",
    ),
    Example(
        "a Japanese export",
        ("番号,名前,金額\r\n" + each(lambda i: f'{i},"表示ソフト能",{i * 100}\r\n')),
        "--csv --sep ,",
        encoding="shift_jis",
    ),
    Example(
        "a census extract",
        lines(lambda i: f"{20 + i}, Private, {i * 991}, {city(i)}, <=50K"),
        "--csv --sep , --no-header",
    ),
    Example(
        "sentence pairs", tabbed(lambda i: [sentence(i), sentence(i + 99)]), r"--csv --sep '\t' --no-header"
    ),
    Example(
        "a glossary", "English,French\ncat,chat\ndog,chien\nbird,oiseau\nfish,poisson\n", "--csv --sep ,", 4
    ),
]

SCIENCE = [
    Example(
        "VCF",
        '##fileformat=VCFv4.2\n##INFO=<ID=DP,Number=1,Type=Integer,Description="Depth, total">\n'
        "#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\n"
        + tabbed(lambda i: ["chr1", 1000 + i, ".", "ACGT"[i % 4], "T", 50, "PASS", f"DP={i};AF=0.5"]),
        r"--csv --sep '\t' --comment ##",
    ),
    Example(
        "GTF",
        "#!genome-build 38\n"
        + tabbed(lambda i: [1, "havana", "exon", i, i + 90, ".", "+", ".", f'gene_id "G{i}"; level "2";']),
        r"--csv --sep '\t' --no-header --comment #",
    ),
    Example(
        "SAM",
        "@HD\tVN:1.6\tSO:coordinate\n@SQ\tSN:chr1\tLN:900\n"
        + tabbed(
            lambda i: [
                f"r{i}",
                0,
                "chr1",
                i,
                60,
                "12M",
                "*",
                0,
                0,
                letters(i, "ACGT", 12),
                letters(i, '"#,FI', 12),
            ]
        ),
        r"--csv --sep '\t' --no-header --quote '' --comment @",
    ),
    Example(
        "GenBank",
        each(
            lambda i: (
                f"LOCUS       AB{i:06}   20 bp\nDEFINITION  {sentence(i)}\n"
                f"ORIGIN\n        1 {letters(i, 'acgt', 10)}\n//\n"
            )
        ),
        r"--record-delimiter '\n//\n'",
    ),
    Example(
        "SDF",
        each(
            lambda i: (
                f"mol{i}\n  tool\n\n  1  0  0  0 V2000\n"
                + "    0.0    0.0 C   0\n" * (1 + i % 3)
                + f"M  END\n> <ID>\n{i}\n\n$$$$\n"
            )
        ),
        r"--record-delimiter '\n$$$$\n'",
    ),
    Example(
        "CoNLL-U",
        each(
            lambda i: f"# sent_id = {i}\n" + lines(lambda j: f"{j + 1}\tword\tNOUN\t_\t{j}", 3 + i % 5) + "\n"
        ),
        r"--record-delimiter '\n\n'",
    ),
    Example(
        "NumPy",
        "# x y z\n" + lines(lambda i: f"{i:.6e} {i / 7:.6e} {-i:.6e}"),
        "--csv --sep ' ' --no-header --comment #",
    ),
]

LOGS = [
    Example(
        "nginx access",
        lines(
            lambda i: (
                f'{address(i)} - - [01/Mar/2024:{clock(i)} +0000] "GET /p/{i} '
                f'HTTP/1.1" 200 {i} "-" "Mozilla/5.0 (X11; Linux) (KHTML, like Gecko)"'
            )
        ),
        PLAIN,
    ),
    Example(
        "nginx errors",
        lines(
            lambda i: (
                f"2024/03/01 {clock(i)} [error] 7#7: *{i} open() failed, client: {address(i)}, server: _"
            )
        ),
        LOG,
    ),
    Example(
        "Apache errors",
        lines(lambda i: f"[Fri Mar 01 {clock(i)}.123456 2024] [core:error] [pid {i}] {sentence(i)}"),
        LOG,
    ),
    Example(
        "IIS",
        "#Software: Internet Information Services 10.0\n"
        "#Version: 1.0\n#Fields: date time s-ip cs-method sc-status\n"
        + lines(lambda i: f"2024-03-01 {clock(i)} {address(i)} GET 200"),
        LOG,
        ROWS + 1,
    ),
    Example(
        "RFC 5424",
        lines(lambda i: f"<{30 + i % 5}>1 {day(i)}T{clock(i)}.003Z host app - ID47 - {sentence(i)}"),
        LOG,
    ),
    Example(
        "Spring Boot",
        "\n  .   ____\n /\\\\ / ___'_\n :: Spring Boot ::  (v3.2)\n\n"
        + each(
            lambda i: (
                f"{day(i)}T{clock(i)}.101+01:00  INFO 7 --- [main] "
                f"o.e.App : {sentence(i)}\n{sometimes(i, JAVA)}"
            )
        ),
        LOG,
        ROWS + 1,
    ),
    Example(
        "Spark",
        each(lambda i: f"24/03/01 {clock(i)} INFO Executor: Finished task {i}.0\n{sometimes(i, JAVA)}"),
        LOG,
    ),
    Example(
        "Tomcat",
        each(lambda i: f"01-Mar-2024 {clock(i)}.120 SEVERE [main] {sentence(i)}\n{sometimes(i, JAVA)}"),
        LOG,
    ),
    Example(
        "java.util.logging",
        each(
            lambda i: (
                f"Mar 01, 2024 9:{i:02}:01 AM org.example.App main\nINFO: {sentence(i)}\n{sometimes(i, JAVA)}"
            )
        ),
        LOG,
    ),
    Example(
        "Python logging",
        each(lambda i: f"{day(i)} {clock(i)},{i:03} - app - ERROR - {phrase(i)}\n{sometimes(i, PYTHON)}"),
        LOG,
    ),
    Example(
        "loguru", each(lambda i: f"{day(i)} {clock(i)}.120 | INFO     | app:main:{i} - {phrase(i)}\n"), LOG
    ),
    Example(
        "zap",
        each(
            lambda i: (
                f"{day(i)}T{clock(i)}.120Z\tERROR\tapp/main.go:{i}\t{phrase(i)}\n"
                + sometimes(i, "main.run\n\t/app/main.go:7\n")
            )
        ),
        LOG,
    ),
    Example(
        "PostgreSQL",
        each(lambda i: f"{day(i)} {clock(i)}.120 UTC [{i}] LOG:  statement: SELECT a, b\n\tFROM t;\n"),
        LOG,
    ),
    Example(
        "docker compose",
        each(
            lambda i: (
                f"\x1b[36mweb_{i % 2}  |\x1b[0m {day(i)} {clock(i)} {sentence(i)}\n"
                + sometimes(i, "\x1b[36mweb_1  |\x1b[0m     at main\n")
            )
        ),
        LOG,
    ),
    Example(
        "NestJS",
        each(
            lambda i: (
                f"\x1b[32m[Nest] {900 + i}  - \x1b[39m03/01/2024, 9:{i:02}:01 "
                f"AM \x1b[32m    LOG\x1b[39m {sentence(i)}\n{sometimes(i, JAVA)}"
            )
        ),
        LOG,
    ),
    Example("Rails", each(lambda i: f"I, [{day(i)}T{clock(i)}.120000 #7]  INFO -- : {sentence(i)}\n"), LOG),
    Example(
        "a JVM's collector",
        lines(lambda i: f"[{day(i)}T{clock(i)}.120+0000][info][gc] GC({i}) Pause Young 24M->3M(256M)"),
        LOG,
    ),
    Example(
        "logcat",
        "--------- beginning of main\n"
        + lines(lambda i: f"03-01 {clock(i)}.120  1702  2395 D Window: {sentence(i)}"),
        LOG,
        ROWS + 1,
    ),
    Example(
        "Docker's JSON",
        lines(lambda i: json.dumps({"log": sentence(i) + "\n", "time": f"{day(i)}T{clock(i)}Z"})),
        "--json",
    ),
]

FEATURES = rows(
    lambda i: {
        "type": "Feature",
        "properties": {"n": i},
        "geometry": {"type": "Polygon", "coordinates": [[[i, 1.5]] * 30]},
    }
)
ENTRIES = rows(lambda i: {"request": {"url": f"/{i}", "headers": [{"name": "Accept", "value": "*/*"}] * 9}})
HITS = rows(lambda i: {"_id": str(i), "_source": {"text": sentence(i)}})

REPLIES = [
    Example(
        "GeoJSON",
        json.dumps({"type": "FeatureCollection", "bbox": [0, 0, 1, 1], "features": FEATURES}),
        "--path /features",
    ),
    Example(
        "GeoJSON of two shapes",
        json.dumps({"type": "FeatureCollection", "features": FEATURES[:2]}),
        "--path /features",
        2,
    ),
    Example(
        "HAR",
        json.dumps({"log": {"version": "1.2", "pages": [{"id": "p1"}], "entries": ENTRIES}}, indent=2),
        "--path /log/entries",
    ),
    Example(
        "Elasticsearch",
        json.dumps({"took": 3, "hits": {"total": {"value": ROWS}, "hits": HITS}}),
        "--path /hits/hits",
    ),
    Example(
        "GraphQL",
        json.dumps({"data": {"repository": {"issues": {"edges": [{"node": hit} for hit in HITS]}}}}),
        "--path /data/repository/issues/edges",
    ),
    Example(
        "pandas, split",
        json.dumps({"columns": ["a", "b"], "index": list(range(ROWS)), "data": rows(lambda i: [i, city(i)])}),
        "--path /data",
    ),
    Example(
        "InfluxDB",
        json.dumps(
            {
                "results": [
                    {
                        "series": [
                            {"name": "cpu", "columns": ["time", "v"], "values": rows(lambda i: [day(i), i])}
                        ]
                    }
                ]
            }
        ),
        "--path /results/0/series/0/values",
    ),
    Example(
        "pages of an API",
        each(lambda page: json.dumps(HITS[page * 10 : page * 10 + 10], indent=2), 4),
        "--json",
    ),
    Example(
        "a notebook",
        json.dumps(
            {"cells": rows(lambda i: {"cell_type": "code", "source": ["a = 1\n", "b"]}), "nbformat": 4},
            indent=1,
        ),
        "--path /cells",
    ),
    Example(
        "a lock file",
        json.dumps(
            {"name": "app", "packages": {f"p{i}": {"version": "1.0", "os": ["linux"]} for i in range(ROWS)}},
            indent=2,
        ),
        "--members /packages",
    ),
]

DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'

DOCUMENTS = [
    Example(
        "OpenStreetMap",
        f'{DECLARATION}<osm version="0.6">\n<bounds minlat="1" maxlat="2"/>\n'
        + lines(lambda i: f'<node id="{i}" lat="1.{i}" lon="2.{i}"/>')
        + lines(lambda i: f'<way id="{i}">' + '<nd ref="1"/>' * 20 + '<tag k="a" v="b"/></way>', 5)
        + '<relation id="1"><member type="way" ref="1"/></relation>\n</osm>\n',
        "--xml node,way,relation",
        ROWS + 6,
    ),
    Example(
        "a sitemap",
        f'{DECLARATION}<urlset xmlns="urn:s">'
        + each(lambda i: f"<url><loc>/p/{i}</loc><lastmod>{day(i)}</lastmod></url>")
        + "</urlset>",
        "--xml url",
    ),
    Example(
        "RSS",
        f"{DECLARATION}<rss><channel><title>News</title><image><title>News</title><url>/i.png</url></image>"
        + each(
            lambda i: (
                f"<item><title>{phrase(i)}</title><description><![CDATA[<p>a</p><p>b</p>]]></description></item>"
            )
        )
        + "</channel></rss>",
        "--xml item",
    ),
    Example(
        "Atom",
        f'{DECLARATION}<feed><link rel="self"/><link rel="hub"/><author><name>A</name></author>'
        + each(lambda i: f'<entry><id>{i}</id><link rel="a"/><link rel="b"/></entry>')
        + "</feed>",
        "--xml entry",
    ),
    Example(
        "MediaWiki",
        "<mediawiki><siteinfo><namespaces>"
        + each(lambda i: f'<namespace key="{i}">N</namespace>', 30)
        + "</namespaces></siteinfo>"
        + each(
            lambda i: (
                f"<page><title>T{i}</title><revision><id>{i}</id><text>{sentence(i)}</text></revision></page>"
            )
        )
        + "</mediawiki>",
        "--xml page",
    ),
    Example(
        "GPX",
        f"{DECLARATION}<gpx><trk><name>Run</name><trkseg>"
        + each(lambda i: f'<trkpt lat="1.{i}" lon="2"><ele>{i}</ele></trkpt>')
        + "</trkseg></trk></gpx>",
        "--xml trkpt",
    ),
    Example(
        "JUnit",
        f"{DECLARATION}<testsuites>"
        + 2
        * (
            '<testsuite name="s">'
            + each(lambda i: f'<testcase name="t{i}" time="0.1"/>', 20)
            + "</testsuite>"
        )
        + "</testsuites>",
        "--xml testcase",
    ),
    Example(
        "SOAP",
        "<s:Envelope><s:Body><m:Reply>"
        + each(lambda i: f"<m:Order><m:Line>1</m:Line><m:Line>{i}</m:Line></m:Order>")
        + "</m:Reply></s:Body></s:Envelope>",
        "--xml m:Order",
    ),
]

MESSAGES = [
    Example(
        "mbox",
        each(
            lambda i: (
                f"From u{i}@example.org Fri Mar  1 {clock(i)} 2024\nFrom: {person(i)}\n"
                f"Subject: {phrase(i)}\n\n{sentence(i)}\n>From here on\n\n"
            )
        ),
        LOG,
    ),
    Example(
        "vCard",
        each(
            lambda i: (
                f"BEGIN:VCARD\r\nVERSION:3.0\r\nFN:{person(i)}\r\n"
                f"{sometimes(i, 'TEL:1' + chr(13) + chr(10))}END:VCARD\r\n"
            )
        ),
        LOG,
    ),
    Example(
        "subtitles",
        each(
            lambda i: (
                f"{i + 1}\r\n{clock(i)},000 --> {clock(i)},900\r\n"
                f"{sentence(i)}\r\n{sometimes(i, 'Yes.' + chr(13) + chr(10))}\r\n"
            )
        ),
        r"--record-delimiter '\n\n'",
    ),
    Example(
        "LDIF",
        "version: 1\n\n"
        + each(lambda i: f"dn: uid=u{i},ou=people,dc=example\ncn: {person(i)}\nobjectClass: person\n\n"),
        r"--record-delimiter '\n\n'",
        ROWS + 1,
    ),
    Example(
        "git log",
        each(
            lambda i: (
                f"commit {letters(i, '0123456789abcdef', 40)}\n"
                f"Author: {person(i)}\nDate:   Fri Mar 1\n\n    {sentence(i)}\n\n"
            )
        ),
        LOG,
    ),
    Example(
        "YAML documents",
        each(
            lambda i: f"---\nkind: Pod\nmetadata:\n  name: p{i}\n{sometimes(i, '  namespace: x' + chr(10))}"
        ),
        r"--record-delimiter '\n---\n'",
    ),
    Example(
        "X12",
        "ISA*00*  *ZZ*SENDER~GS*PO*A*B~"
        + each(lambda i: f"PO1*{i}*3*EA*{amount(i)}~" + sometimes(i, "PID*F~")),
        "--record-delimiter ~",
        ROWS + 10,
    ),
]

TEXTS = [
    Example(
        "C",
        "#include <stdio.h>\n\n"
        + each(lambda i: f"int f{i}(int a, int b) {{\n    return g(a, b) + {i};\n}}\n\n"),
        PLAIN,
        None,
    ),
    Example(
        "a C table",
        "static const int table[] = {\n" + lines(lambda i: f"    {i}, {i * 2}, {i * 3}, 0x{i:02x},") + "};\n",
        PLAIN,
        None,
    ),
    Example(
        "Python",
        "import os\n\n\n"
        + each(
            lambda i: (
                f'def f{i}(a, b):\n    """{sentence(i)}"""\n'
                f"{sometimes(i, '    a += 1' + chr(10))}    return a, b\n\n\n"
            )
        ),
        PLAIN,
        None,
    ),
    Example(
        "C with comments",
        each(lambda i: f"/* {sentence(i)} */\nint f{i}(void);\n{sometimes(i, 'int g;' + chr(10))}"),
        PLAIN,
        None,
    ),
    Example(
        "a manual page",
        each(lambda i: f".de X{i}\n{sentence(i)}\n..\n{sometimes(i, '.PP' + chr(10))}"),
        PLAIN,
        None,
    ),
    Example(
        "sections under banners", each(lambda i: lines(sentence, 20 + i % 7) + "~" * 70 + "\n"), PLAIN, None
    ),
    Example(
        "Markdown with a licence",
        "<!-- A licence. -->\n" + lines(sentence) + "<a><b>1</b><b>2</b></a>\n",
        PLAIN,
        None,
    ),
    Example("CSS", each(lambda i: f".c{i} {{ margin: {i}px; color: red; }}\n"), PLAIN),
    Example(
        "Markdown",
        each(
            lambda i: (
                f"## {phrase(i)}\n\n{sentence(i)} {sentence(i + 1)}\n\n"
                + sometimes(i, "| a | b |\n|---|---|\n| 1 | 2 |\n\n---\n\n")
            ),
            12,
        ),
        PLAIN,
        None,
    ),
    Example(
        "a novel",
        each(
            lambda i: (
                textwrap.fill(f'"{sentence(i)}" said {person(i)}; {sentence(i + 7, 20)}')
                + "\n\n"
                + sometimes(i, "* * *\n\n")
            )
        ),
        PLAIN,
        None,
    ),
    Example("Chinese prose", lines(lambda i: "今天下雨了，我们没有出门。" * (1 + i % 4)), PLAIN),
    Example("a change log", each(lambda i: f"{day(i)}  {person(i)}\n\n\t* main.c: {sentence(i)}\n\n"), LOG),
    Example(
        "INI",
        each(lambda i: f"[section{i}]\nname = {person(i)}\n{sometimes(i, 'size = 3' + chr(10))}\n"),
        PLAIN,
        None,
    ),
    Example("times after a name", lines(lambda i: f"installer {day(i)} {clock(i)}: {phrase(i)}"), LOG),
    Example("URLs", lines(lambda i: f"https://example.org/{city(i)[:3]}/{i}?a=1&b={i}"), PLAIN),
    Example("e-mail addresses", lines(lambda i: f"user{i}@example.org"), PLAIN),
    Example(
        "MAC addresses", lines(lambda i: ":".join(f"{(i * 37 + j * 11) % 256:02x}" for j in range(6))), PLAIN
    ),
    Example(
        "a web page",
        "<!DOCTYPE html>\n<html><body>\n" + lines(lambda i: f"<p>{sentence(i)}<br></p>") + "</body></html>\n",
        PLAIN,
        None,
    ),
]

EXPORTS = DATABASES + SPREADSHEETS + SCIENCE + LOGS + REPLIES + DOCUMENTS + MESSAGES + TEXTS
