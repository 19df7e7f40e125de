/* Every option of the library. It is the source of struct recut_options, of the parser behind flags,
 * keywords, properties and Spark options, and of the command's help. options.h explains kinds and scopes.
 *
 * OPTION_ROW(member, name, kind, least, most, scope, letter, placeholder, help, choices)
 *   least, most   bound the value, or the bytes of a text or of each item of a list
 *   the rest      are as in cli/flags.h
 */

OPTION_ROW(lines, "lines", NUMBER, 1, GIB, FRAMING, 0, "N", "N lines", NULL)
OPTION_ROW(record_delimiter, "record-delimiter", ESCAPED_TEXT, 1, LONGEST_DELIMITER, FRAMING, 'd', "STR",
           "The bytes up to the next STR", NULL)
OPTION_ROW(bytes, "bytes", SIZE, 1, GIB, FRAMING, 0, "N", "N bytes", NULL)
OPTION_ROW(json, "json", SWITCH, 0, 0, FRAMING, 0, NULL, "A JSON value, or an element of a top-level array",
           NULL)
OPTION_ROW(json_values, "json-values", SWITCH, 0, 0, FRAMING, 0, NULL,
           "A top-level JSON value, even an array", NULL)
OPTION_ROW(path, "path", TEXT, 0, UNBOUNDED, FRAMING, 0, "PTR",
           "An element of the array at this JSON Pointer", NULL)
OPTION_ROW(members, "members", TEXT, 0, UNBOUNDED, FRAMING, 0, "PTR",
           "A member of the object at this JSON Pointer", NULL)
OPTION_ROW(csv, "csv", SWITCH, 0, 0, FRAMING, 0, NULL, "A CSV row, whose quoted fields may span lines", NULL)
OPTION_ROW(start, "start", TEXT, 1, UNBOUNDED, FRAMING, 0, "REGEX",
           "A matching line and the lines up to the next", NULL)
OPTION_ROW(xml, "xml", COMMA_LIST, 1, 1024, FRAMING, 0, "NAME",
           "An XML element of this name, or of any in A,B", NULL)
OPTION_ROW(fastq, "fastq", SWITCH, 0, 0, FRAMING, 0, NULL, "A FASTQ entry", NULL)
OPTION_ROW(fasta, "fasta", SWITCH, 0, 0, FRAMING, 0, NULL, "A FASTA entry", NULL)

OPTION_ROW(exact, "exact", SWITCH, 0, 0, DIALECT, 0, NULL,
           "Match the delimiter byte for byte, as Hadoop does", NULL)
OPTION_ROW(sep, "sep", ESCAPED_TEXT, 1, 1024, DIALECT, 0, "STR",
           "What separates fields (CSV default: detected)", NULL)
OPTION_ROW(widths, "widths", COMMA_LIST, 1, UNBOUNDED, DIALECT, 0, "LIST",
           "Fields have these widths, as in id:11,:2,year:4", NULL)
OPTION_ROW(logfmt, "logfmt", SWITCH, 0, 0, DIALECT, 0, NULL, "Fields are key=value pairs", NULL)
OPTION_ROW(quote, "quote", ESCAPED_TEXT, 0, 1, DIALECT, 0, "C", "The CSV quote (default \"; '' for none)",
           NULL)
OPTION_ROW(escape, "escape", ESCAPED_TEXT, 0, 1, DIALECT, 0, "C", "The CSV byte that protects the next one",
           NULL)
OPTION_ROW(quote_escape, "quote-escape", ESCAPED_TEXT, 0, 1, DIALECT, 0, "C",
           "Inside CSV quotes, C protects a quote or itself", NULL)
OPTION_ROW(header, "header", SWITCH, 0, 0, DIALECT, 0, NULL, "The first row or record names the fields", NULL)
OPTION_ROW(no_header, "no-header", SWITCH, 0, 0, DIALECT, 0, NULL, "The first CSV row is a record", NULL)
OPTION_ROW(row_names, "row-names", SWITCH, 0, 0, DIALECT, 0, NULL,
           "The header has no name for the first column", NULL)
OPTION_ROW(comment, "comment", ESCAPED_TEXT, 1, 1024, DIALECT, 0, "STR",
           "Drop the CSV lines that start with STR", NULL)
OPTION_ROW(allow_nan, "allow-nan", SWITCH, 0, 0, DIALECT, 0, NULL,
           "Let JSON hold NaN, Infinity and -Infinity", NULL)
OPTION_ROW(unescape, "unescape", SWITCH, 0, 0, DIALECT, 0, NULL,
           "Read \\n, \\t and \\N as database dumps mean them", NULL)
OPTION_ROW(null, "null", LIST, 0, 1024, DIALECT, 0, "STR", "An unquoted field that is STR is null", NULL)
OPTION_ROW(dtd, "dtd", TEXT, 1, UNBOUNDED, DIALECT, 0, "FILE", "Take XML entities and defaults from FILE",
           NULL)
OPTION_ROW(skip, "skip", NUMBER, 0, UNBOUNDED, DIALECT, 0, "N", "Drop the first N lines of each file", NULL)
OPTION_ROW(skip_after_header, "skip-after-header", NUMBER, 0, 1000, DIALECT, 0, "N",
           "Drop N rows under the header, such as units", NULL)
OPTION_ROW(footer, "footer", NUMBER, 0, 1000000, DIALECT, 0, "N", "Drop the last N records of each file",
           NULL)
OPTION_ROW(trailer, "trailer", TEXT, 1, UNBOUNDED, DIALECT, 0, "REGEX",
           "Check each file's last record, and drop it", NULL)

OPTION_ROW(encoding, "encoding", TEXT, 1, UNBOUNDED, INPUT, 0, "NAME", "Decode from this encoding to UTF-8",
           "gbk gb18030 big5 shift_jis euc-kr latin1 cp1252 utf-16le utf-16be")
OPTION_ROW(max_record, "max-record", SIZE, 1, GIB, INPUT, 0, "SIZE",
           "The longest record (default 64M, at most 1G)", NULL)

OPTION_ROW(columns, "columns", NUMBER, 1, UINT32_MAX, BAD_RECORDS, 0, "N", "A record without N fields is bad",
           NULL)
OPTION_ROW(rejects, "rejects", TEXT, 1, UNBOUNDED, BAD_RECORDS, 0, "FILE",
           "Set bad records aside in FILE and go on", NULL)
OPTION_ROW(max_rejects, "max-rejects", TEXT, 1, 1024, BAD_RECORDS, 0, "N",
           "Fail past N or N% (default: past 100 and half)", NULL)

OPTION_ROW(each, "each", TEXT, 0, UNBOUNDED, ITEMS, 0, "PATH",
           "Take each item at PATH within a record as one", NULL)

OPTION_ROW(fields, "fields", LIST, 1, UNBOUNDED, FIELDS, 0, "KEY",
           "Write only these fields, as in id,/user/name", NULL)
OPTION_ROW(with, "with", COMMA_LIST, 1, UNBOUNDED, FIELDS, 0, "LIST",
           "Add any of file,number,line,offset,key", "file number line offset key")

OPTION_ROW(as, "as", TEXT, 1, UNBOUNDED, FORM, 0, "FORM", "line, raw, verbatim, nul, json, csv, tsv or excel",
           "line raw verbatim nul json csv tsv excel")
OPTION_ROW(join, "join", ESCAPED_TEXT, 0, 1024, FORM, 0, "STR", "Write STR for each line end within a record",
           NULL)

OPTION_ROW(schema, "schema", TEXT, 1, UNBOUNDED, SCHEMA, 0, "FILE", "Take the columns from this schema file",
           NULL)
OPTION_ROW(types, "types", COMMA_LIST, 0, UNBOUNDED, TYPES, 0, "LIST",
           "Give columns these types, as in id:string", NULL)
OPTION_ROW(date_format, "date-format", LIST, 1, 1024, TYPES, 0, "FORMAT",
           "Dates are written so, as in %d/%m/%Y", NULL)

OPTION_ROW(decimal_mark, "decimal-mark", TEXT, 1, 1, NUMBERS, 0, "C",
           "Numbers have this mark before their fraction", ". ,")
OPTION_ROW(thousands, "thousands", ESCAPED_TEXT, 1, 4, NUMBERS, 0, "C",
           "Numbers may have this between their thousands", NULL)

OPTION_ROW(output, "output", TEXT, 1, UNBOUNDED, OUTPUT, 'o', "FILE",
           "Write to FILE; its name chooses the form and codec", NULL)

OPTION_ROW(compress, "compress", TEXT, 1, UNBOUNDED, PARTS, 0, "CODEC",
           "Compress the parts: gzip, zstd, bzip2, xz or bgzf", "gzip zstd bzip2 xz bgzf deflate")

OPTION_ROW(map, "map", TEXT, 1, UNBOUNDED, JOB, 0, "CMD", "Pipe the records of each split to this command",
           NULL)
OPTION_ROW(combine, "combine", TEXT, 1, UNBOUNDED, JOB, 0, "CMD",
           "Shrink sorted map output with this command", NULL)
OPTION_ROW(reduce, "reduce", TEXT, 1, UNBOUNDED, JOB, 0, "CMD", "Pipe each sorted partition to this command",
           NULL)
OPTION_ROW(reducers, "reducers", NUMBER, 0, 100000, JOB, 0, "N",
           "Make N partitions (default 1; 0 skips the sort)", NULL)

OPTION_ROW(jobs, "jobs", NUMBER, 1, 1024, RUNNING, 'j', "N", "Use N threads (default: the CPUs allowed)",
           NULL)
OPTION_ROW(split_size, "split-size", SIZE, 1, UNBOUNDED, RUNNING, 0, "SIZE",
           "Input for each task (default 32M)", NULL)
OPTION_ROW(memory, "memory", SIZE, 1, UNBOUNDED, RUNNING, 0, "SIZE",
           "Spill beyond this (default: 1/4 of RAM, up to 4G)", NULL)
OPTION_ROW(tmp, "tmp", TEXT, 1, UNBOUNDED, RUNNING, 0, "DIR", "Spill to DIR (default: $TMPDIR, else /tmp)",
           NULL)
OPTION_ROW(quiet, "quiet", SWITCH, 0, 0, RUNNING, 0, NULL, "Report errors only", NULL)
