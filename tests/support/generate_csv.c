#include "support/generate.h"

static void put_option(draft *d, const buffer *option, const char *usual) {
    put(d, option->data != NULL ? option_string(option) : usual);
}

static void put_row_end(draft *d) {
    if (d->options->record_delimiter.data != NULL) {
        put_option(d, &d->options->record_delimiter, NULL);
    } else {
        put_line_end(d);
        /* Under "unescape" a lone CR is data. */
        put(d, d->options->unescape && d->bytes.data[d->bytes.length - 1] == '\r' ? "\n" : "");
    }
}

static void put_escape(draft *d) {
    if (d->options->unescape && rng_one_in(d->rng, 4)) {
        put(d, "\rx");
    }
    if (d->options->quote_escape.length > 0 && rng_one_in(d->rng, 3)) {
        put_one_of(d, LIST("\\\"", "\\\\", "\\x", "\\\\\\\""));
    }
    if ((d->options->escape.length > 0 || d->options->unescape) && rng_one_in(d->rng, 3)) {
        put_option(d, &d->options->escape, "\\");
        put_one_of(d, LIST("\\", "\"", ",", "\nx", "\r\n", "n"));
    }
}

/* Its lines look like rows. */
static void put_quoted(draft *d) {
    put(d, rng_one_in(d->rng, 12) ? "  " : "");
    put_option(d, &d->options->quote, "\"");
    for (size_t lines = rng_below(d->rng, 4); lines > 0; lines--) {
        put_text(d, LIST(",", ";", "\t", "\"\"", "''", " "));
        put_escape(d);
        if (rng_one_in(d->rng, 2)) {
            put_row_end(d);
        }
    }
    put_option(d, &d->options->quote, "\"");
    put(d, rng_one_in(d->rng, 12) ? " " : "");
}

static void write_csv(draft *d) {
    bool has_quotes = d->options->quote.data == NULL || d->options->quote.length > 0;
    size_t columns = 1 + rng_below(d->rng, 6);
    size_t quoting_odds = 1 + rng_below(d->rng, 6);
    const char *const *pieces = rng_one_in(d->rng, 3) ? LIST("5\" disk", " ", "~") : LIST("7", " ", "東");
    bool trailing_sep = rng_one_in(d->rng, 6);
    for (size_t rows = 0; wants_more(d); rows++) {
        if (d->options->comment.data != NULL && rng_one_in(d->rng, 4)) {
            put_option(d, &d->options->comment, NULL);
            put_text(d, LIST("\"", ",\"", "\t", "\\"));
            put_line_end(d);
        }
        if (rng_one_in(d->rng, 20)) {
            put_one_of(d, LIST("", "  "));
            put_row_end(d);
        }
        for (size_t i = 0; i < columns; i++) {
            if (i > 0) {
                put_option(d, &d->options->sep, ",");
            }
            if (has_quotes && rng_one_in(d->rng, quoting_odds)) {
                put_quoted(d);
            } else {
                put_text(d, pieces);
                put_escape(d);
            }
        }
        if (trailing_sep && rows > 0) {
            put_option(d, &d->options->sep, ",");
        }
        if (wants_more(d) || rng_one_in(d->rng, 2)) {
            put_row_end(d);
        }
    }
}

const file_kind kind_csv = {
    "csv",
    LIST("csv sep=,", "csv sep=, no-header", "csv sep=, no-header", "csv sep=; skip=1 header",
         "csv sep=, no-header quote-escape=\\", "csv sep=, no-header unescape", "csv sep=\\t no-header",
         "csv sep=, no-header escape=\\", "csv sep=, no-header quote=", "csv sep=, no-header quote='",
         "csv sep=, no-header quote= escape=\\", "csv sep=|| no-header",
         "csv sep=| no-header record-delimiter=|-|\\n",
         "csv sep=, no-header record-delimiter=\\n\\n escape=\\", "csv sep=, record-delimiter=;; exact",
         "csv sep=\\t header", "csv sep=\\t no-header escape=\\", "csv sep=, comment=#",
         "csv sep=\\t no-header comment=#x", "csv sep=| no-header comment=# record-delimiter=|-|\\n"),
    LIST("\"", "\"\"", ",\"", "\",", "\"\n", "\n\"", ",", "\n", "\r\n", " ", " \"", "\\", "\\\"", "'", ";",
         "\t", "|", "|-|\n", "\n#", "#x", "\t\"", "\"\t", ",\n", "x", "xxxxxxxxxxxxxxxxxxxxxxxx"),
    write_csv,
    {"p,p,p,p\n", "x", "\n"},
};
