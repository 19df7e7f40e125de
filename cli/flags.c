#include "flags.h"

#include <stdio.h>

enum {
    COUNT = 1 << VERB_COUNT,
    CAT = 1 << VERB_CAT,
    GREP = 1 << VERB_GREP,
    SORT = 1 << VERB_SORT,
    CHECK = 1 << VERB_CHECK,
    SPLIT = 1 << VERB_SPLIT,
    INDEX = 1 << VERB_INDEX,
    RUN = 1 << VERB_RUN,
    PRINTERS = CAT | GREP | SORT | RUN,
    READERS = PRINTERS | COUNT | CHECK | SPLIT | INDEX /* streaming has Hadoop's options instead */
};

const char *const flag_group_titles[GROUP_KINDS] = {
    [GROUP_VERB] = "Options",    [GROUP_FRAMING] = "What a record is (default: by extension, else one line)",
    [GROUP_INPUT] = "Input",     [GROUP_OUTPUT] = "Output",
    [GROUP_RUNNING] = "Running",
};

const flag flags[FLAG_KINDS] = {
    [FLAG_BY] = {"by", 0, "KEY", GROUP_VERB, COUNT, "Count the records of each key", NULL},
    [FLAG_RANGE] = {"range", 0, "A-B", GROUP_VERB, CAT, "Print only records 7, 7-9 or 7- of one file", NULL},
    [FLAG_INVERT_MATCH] = {"invert-match", 'v', NULL, GROUP_VERB, GREP,
                           "Choose the records that do not match", NULL},
    [FLAG_IGNORE_CASE] = {"ignore-case", 'i', NULL, GROUP_VERB, GREP, "Match upper and lower case alike",
                          NULL},
    [FLAG_FIXED_STRINGS] = {"fixed-strings", 'F', NULL, GROUP_VERB, GREP, "Take REGEX as plain text", NULL},
    [FLAG_COUNT] = {"count", 'c', NULL, GROUP_VERB, GREP, "Print only the number of records chosen", NULL},
    [FLAG_KEY] = {"key", 0, "KEY", GROUP_VERB, SORT, "Compare this key, not the whole record", NULL},
    [FLAG_NUMERIC_SORT] = {"numeric-sort", 'n', NULL, GROUP_VERB, SORT, "Compare leading decimal numbers",
                           NULL},
    [FLAG_REVERSE] = {"reverse", 'r', NULL, GROUP_VERB, SORT, "Put the greatest first", NULL},
    [FLAG_SORT_UNIQUE] = {"unique", 'u', NULL, GROUP_VERB, SORT, "Keep only the first record of each key",
                          NULL},
    [FLAG_COLUMNS] = {"columns", 0, "N", GROUP_VERB, CHECK, "Require N fields in each record", NULL},
    [FLAG_CHECK_UNIQUE] = {"unique", 0, "KEY", GROUP_VERB, CHECK, "Report records that repeat this key",
                           NULL},
    [FLAG_PARTS] = {"parts", 0, "N", GROUP_VERB, SPLIT, "Make N parts of about equal size", NULL},
    [FLAG_RECORDS] = {"records", 0, "N", GROUP_VERB, SPLIT, "Put N records in each part", NULL},
    [FLAG_SIZE] = {"size", 0, "SIZE", GROUP_VERB, SPLIT, "Make parts of at most this size", NULL},
    [FLAG_MAP] = {"map", 0, "CMD", GROUP_VERB, RUN, "Pipe the records of each split to this command", NULL},
    [FLAG_COMBINE] = {"combine", 0, "CMD", GROUP_VERB, RUN, "Shrink sorted map output with this command",
                      NULL},
    [FLAG_REDUCE] = {"reduce", 0, "CMD", GROUP_VERB, RUN, "Pipe each sorted partition to this command", NULL},
    [FLAG_REDUCERS] = {"reducers", 0, "N", GROUP_VERB, RUN, "Make N partitions (default 1; 0 skips the sort)",
                       NULL},
    [FLAG_ENGINE] = {"engine", 0, "NAME", GROUP_VERB, RUN, "Run on local (the default) or hadoop",
                     "local hadoop"},
    [FLAG_FILE] = {"file", 0, "FILE", GROUP_VERB, RUN, "Ship a file to the cluster's tasks; repeatable",
                   NULL},

    [FLAG_LINES] = {"lines", 0, "N", GROUP_FRAMING, READERS, "N lines", NULL},
    [FLAG_RECORD_DELIMITER] = {"record-delimiter", 'd', "STR", GROUP_FRAMING, READERS,
                               "The bytes up to the next STR", NULL},
    [FLAG_BYTES] = {"bytes", 0, "N", GROUP_FRAMING, READERS, "N bytes", NULL},
    [FLAG_JSON] = {"json", 0, NULL, GROUP_FRAMING, READERS,
                   "A JSON value, or an element of a top-level array", NULL},
    [FLAG_JSON_VALUES] = {"json-values", 0, NULL, GROUP_FRAMING, READERS,
                          "A top-level JSON value, even an array", NULL},
    [FLAG_PATH] = {"path", 0, "PTR", GROUP_FRAMING, READERS, "An element of the array at this JSON Pointer",
                   NULL},
    [FLAG_CSV] = {"csv", 0, NULL, GROUP_FRAMING, READERS, "A CSV row, whose quoted fields may span lines",
                  NULL},
    [FLAG_START] = {"start", 0, "REGEX", GROUP_FRAMING, READERS,
                    "A matching line and the lines up to the next", NULL},
    [FLAG_XML] = {"xml", 0, "NAME", GROUP_FRAMING, READERS, "An XML element of this name, or of any in A,B", NULL},
    [FLAG_FASTQ] = {"fastq", 0, NULL, GROUP_FRAMING, READERS, "A FASTQ entry", NULL},
    [FLAG_FASTA] = {"fasta", 0, NULL, GROUP_FRAMING, READERS, "A FASTA entry", NULL},

    [FLAG_EXACT] = {"exact", 0, NULL, GROUP_INPUT, READERS,
                    "Match the delimiter byte for byte, as Hadoop does", NULL},
    [FLAG_SEP] = {"sep", 0, "STR", GROUP_INPUT, READERS, "What separates fields (CSV default: detected)",
                  NULL},
    [FLAG_QUOTE] = {"quote", 0, "C", GROUP_INPUT, READERS, "The CSV quote (default \"; '' for none)", NULL},
    [FLAG_ESCAPE] = {"escape", 0, "C", GROUP_INPUT, READERS, "The CSV byte that protects the next one", NULL},
    [FLAG_HEADER] = {"header", 0, NULL, GROUP_INPUT, READERS, "With --sep, the first record names the fields", NULL},
    [FLAG_NO_HEADER] = {"no-header", 0, NULL, GROUP_INPUT, READERS, "The first CSV row is a record", NULL},
    [FLAG_COMMENT] = {"comment", 0, "STR", GROUP_INPUT, READERS, "Drop the CSV lines that start with STR", NULL},
    [FLAG_ALLOW_NAN] = {"allow-nan", 0, NULL, GROUP_INPUT, READERS,
                        "Let JSON hold NaN, Infinity and -Infinity", NULL},
    [FLAG_SKIP] = {"skip", 0, "N", GROUP_INPUT, READERS, "Drop the first N lines of each file", NULL},
    [FLAG_ENCODING] = {"encoding", 0, "NAME", GROUP_INPUT, READERS, "Decode from this encoding to UTF-8",
                       "gbk gb18030 big5 shift_jis euc-kr latin1 cp1252 utf-16le utf-16be"},
    [FLAG_MAX_RECORD] = {"max-record", 0, "SIZE", GROUP_INPUT, READERS,
                         "The longest record (default 64M, at most 1G)", NULL},
    [FLAG_REJECTS] = {"rejects", 0, "FILE", GROUP_INPUT, READERS, "Set bad records aside in FILE and go on",
                      NULL},

    [FLAG_AS] = {"as", 0, "FORM", GROUP_OUTPUT, PRINTERS, "Write line, raw, nul, json, csv or excel",
                 "line raw nul json csv excel"},
    [FLAG_JOIN] = {"join", 0, "STR", GROUP_OUTPUT, PRINTERS, "Write STR for each line end within a record",
                   NULL},
    [FLAG_WITH] = {"with", 0, "LIST", GROUP_OUTPUT, PRINTERS, "Prefix any of file,number,line,offset",
                   "file number line offset"},
    [FLAG_OUTPUT] = {"output", 'o', "FILE", GROUP_OUTPUT, COUNT | CAT | SORT | CHECK,
                     "Write to FILE; .gz, .zst and .bz2 compress it", NULL},
    [FLAG_GREP_OUTPUT] = {"output", 0, "FILE", GROUP_OUTPUT, GREP,
                          "Write to FILE; .gz, .zst and .bz2 compress it", NULL},
    [FLAG_OUTPUT_FOLDER] = {"output", 'o', "DIR", GROUP_OUTPUT, SPLIT | RUN,
                            "Write part files to this new directory", NULL},
    [FLAG_COMPRESS] = {"compress", 0, "CODEC", GROUP_OUTPUT, SPLIT | RUN,
                       "Compress the parts with gzip, zstd or bzip2", "gzip zstd bzip2"},

    [FLAG_JOBS] = {"jobs", 'j', "N", GROUP_RUNNING, READERS, "Use N threads (default: the CPUs allowed)",
                   NULL},
    [FLAG_SPLIT_SIZE] = {"split-size", 0, "SIZE", GROUP_RUNNING, READERS, "Input for each task (default 32M)",
                         NULL},
    [FLAG_MEMORY] = {"memory", 0, "SIZE", GROUP_RUNNING, READERS,
                     "Spill beyond this (default: 1/4 of RAM, up to 4G)", NULL},
    [FLAG_TMP] = {"tmp", 0, "DIR", GROUP_RUNNING, READERS, "Spill to DIR (default: $TMPDIR, else /tmp)",
                  NULL},
    [FLAG_QUIET] = {"quiet", 0, NULL, GROUP_RUNNING, READERS, "Report errors only", NULL},
    [FLAG_HELP] = {"help", 'h', NULL, GROUP_RUNNING, READERS, "Show the help", NULL},
};

flag_spelling flag_spelled(const flag *f) {
    flag_spelling spelling;
    if (f->letter != 0) {
        snprintf(spelling.text, sizeof spelling.text, "-%c, --%s", f->letter, f->name);
    } else {
        snprintf(spelling.text, sizeof spelling.text, "--%s", f->name);
    }
    return spelling;
}
