#include "flags.h"

#include <stdio.h>

enum {
    INSPECT = 1 << VERB_INSPECT,
    COUNT = 1 << VERB_COUNT,
    CAT = 1 << VERB_CAT,
    GREP = 1 << VERB_GREP,
    SORT = 1 << VERB_SORT,
    SCHEMA = 1 << VERB_SCHEMA,
    TABLES = 1 << VERB_TABLES,
    CHECK = 1 << VERB_CHECK,
    SPLIT = 1 << VERB_SPLIT,
    INDEX = 1 << VERB_INDEX,
    RUN = 1 << VERB_RUN,
    PARQUET_WRITERS = CAT | GREP | SORT,
    PRINTERS = PARQUET_WRITERS | RUN,
    READERS = PRINTERS | SCHEMA | TABLES | INSPECT | COUNT | CHECK | SPLIT |
              INDEX /* streaming has Hadoop's options instead */
};

/* For each scope of the library's options: its place in the help, and the verbs that heed it. */
#define SCOPE_ROW(scope, group, takers) enum { GROUP_OF_##scope = (group), TAKERS_OF_##scope = (takers) }
SCOPE_ROW(FRAMING, GROUP_FRAMING, READERS);
SCOPE_ROW(DIALECT, GROUP_INPUT, READERS);
SCOPE_ROW(INPUT, GROUP_INPUT, READERS);
SCOPE_ROW(BAD_RECORDS, GROUP_INPUT, READERS & ~INSPECT);
SCOPE_ROW(ITEMS, GROUP_INPUT, PRINTERS | SCHEMA | TABLES | COUNT | CHECK);
SCOPE_ROW(FIELDS, GROUP_OUTPUT, PRINTERS | SCHEMA | TABLES);
SCOPE_ROW(FORM, GROUP_OUTPUT, PRINTERS);
SCOPE_ROW(TYPES, GROUP_TYPES, TABLES | SCHEMA | INSPECT | PARQUET_WRITERS);
SCOPE_ROW(SCHEMA, GROUP_TYPES, TABLES | PARQUET_WRITERS);
SCOPE_ROW(NUMBERS, GROUP_TYPES, TABLES | SCHEMA | INSPECT | PARQUET_WRITERS);
SCOPE_ROW(OUTPUT, GROUP_OUTPUT, COUNT | CAT | SORT | SCHEMA | CHECK);
SCOPE_ROW(PARTS, GROUP_OUTPUT, SPLIT | RUN);
SCOPE_ROW(JOB, GROUP_VERB, RUN);
SCOPE_ROW(RUNNING, GROUP_RUNNING, READERS);

const char *const flag_group_titles[GROUP_KINDS] = {
    [GROUP_VERB] = "Options",
    [GROUP_FRAMING] = "What a record is (default: by extension, else one line)",
    [GROUP_INPUT] = "Input",
    [GROUP_OUTPUT] = "Output",
    [GROUP_TYPES] = "Typed columns",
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
    [FLAG_GREP_KEY] = {"key", 0, "KEY", GROUP_VERB, GREP, "Match this key's value, not the whole record",
                       NULL},
    [FLAG_KEY] = {"key", 0, "KEY", GROUP_VERB, SORT, "Compare these keys, as in city,total:nr", NULL},
    [FLAG_NUMERIC_SORT] = {"numeric-sort", 'n', NULL, GROUP_VERB, SORT, "Compare leading decimal numbers",
                           NULL},
    [FLAG_REVERSE] = {"reverse", 'r', NULL, GROUP_VERB, SORT, "Put the greatest first", NULL},
    [FLAG_SORT_UNIQUE] = {"unique", 'u', NULL, GROUP_VERB, SORT, "Keep only the first record of each key",
                          NULL},
    [FLAG_CHECK_COLUMNS] = {"columns", 0, "N", GROUP_VERB, CHECK, "Require N fields in each record", NULL},
    [FLAG_CHECK_UNIQUE] = {"unique", 0, "KEY", GROUP_VERB, CHECK, "Report records that repeat this key",
                           NULL},
    [FLAG_PARTS] = {"parts", 0, "N", GROUP_VERB, SPLIT, "Make N parts of about equal size", NULL},
    [FLAG_RECORDS] = {"records", 0, "N", GROUP_VERB, SPLIT, "Put N records in each part", NULL},
    [FLAG_SIZE] = {"size", 0, "SIZE", GROUP_VERB, SPLIT, "Make parts of at most this size", NULL},
    [FLAG_ENGINE] = {"engine", 0, "NAME", GROUP_VERB, RUN, "Run on local (the default) or hadoop",
                     "local hadoop"},
    [FLAG_FILE] = {"file", 0, "FILE", GROUP_VERB, RUN, "Ship a file to the cluster's tasks; repeatable",
                   NULL},

    [FLAG_INSPECT_AS] = {"as", 0, "FORM", GROUP_OUTPUT, INSPECT, "With json, print one JSON object", "json"},
    [FLAG_GREP_OUTPUT] = {"output", 0, "FILE", GROUP_OUTPUT, GREP,
                          "Write to FILE; its name chooses the form and codec", NULL},
    [FLAG_FORM_OR_PARQUET] = {"as", 0, "FORM", GROUP_OUTPUT, PARQUET_WRITERS,
                              "line raw verbatim nul json csv tsv excel parquet",
                              "line raw verbatim nul json csv tsv excel parquet"},
    [FLAG_PARQUET_CODEC] = {"compress", 0, "CODEC", GROUP_OUTPUT, PARQUET_WRITERS,
                            "For Parquet: zstd (the default), gzip or none", "zstd gzip none"},
    [FLAG_OUTPUT_FOLDER] = {"output", 'o', "DIR", GROUP_OUTPUT, SPLIT | RUN,
                            "Write part files to this new directory", NULL},
    [FLAG_TABLES_FORM] = {"as", 0, "FORM", GROUP_OUTPUT, TABLES, "parquet (the default), csv, tsv or excel",
                          "parquet csv tsv excel"},
    [FLAG_TABLES_CODEC] = {"compress", 0, "CODEC", GROUP_OUTPUT, TABLES,
                           "zstd (the default for Parquet), gzip or none", "zstd gzip none"},
    [FLAG_TABLES_FOLDER] = {"output", 'o', "DIR", GROUP_OUTPUT, TABLES,
                            "Write the tables to this new directory", NULL},

    [FLAG_HELP] = {"help", 'h', NULL, GROUP_RUNNING, READERS, "Show the help", NULL},

#define OPTION_ROW(member, name, kind, least, most, scope, letter, value, help, choices)                     \
    [FLAG_OF_##                                                                                              \
        member] = {name, letter, value, (flag_group)GROUP_OF_##scope, TAKERS_OF_##scope, help, choices},
#include "options/option_table.h"
#undef OPTION_ROW
};

bool flag_applies(const flag *f, verb_id which) {
    bool applies = (f->verbs >> which & 1) != 0;
    for (const flag *own = flags; applies && f > &flags[FLAG_HELP] && own < &flags[FLAG_HELP]; own++) {
        applies = (own->verbs >> which & 1) == 0 || strcmp(own->name, f->name) != 0;
    }
    return applies;
}

flag_spelling flag_spelled(const flag *f) {
    flag_spelling spelling;
    if (f->letter != 0) {
        snprintf(spelling.text, sizeof spelling.text, "-%c, --%s", f->letter, f->name);
    } else {
        snprintf(spelling.text, sizeof spelling.text, "--%s", f->name);
    }
    return spelling;
}
