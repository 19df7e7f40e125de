/* Files of lines, delimited records, log entries and sequences. */
#include "support/generate.h"

static void maybe_drop_last_line_end(draft *d) {
    bool drops = rng_one_in(d->rng, 4);
    while (drops && d->bytes.length > 0 && is_line_end(d->bytes.data[d->bytes.length - 1])) {
        d->bytes.length--;
    }
}

static void write_lines(draft *d) {
    while (wants_more(d)) {
        put_text(d, LIST(" ", "\v", "\xE2\x80\xA8", "~"));
        put_line_end(d);
    }
    maybe_drop_last_line_end(d);
}

const file_kind kind_lines = {
    "lines",
    LIST("lines=1", "lines=2", "lines=5", "lines=3 skip=2", "lines=1 skip=1", "lines=70", "lines=1 sep=~",
         "lines=1 sep=~ header", "lines=2 sep=~ header skip=1"),
    LIST("\n", "\r", "\r\n", "~", "~\n", "x", "xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx"),
    write_lines,
    {"", "x", ""},
};

/* Its first LENGTH bytes, as an editor may have saved them. */
static void put_delimiter(draft *d, size_t length) {
    const buffer *text = &d->options->record_delimiter;
    for (size_t i = 0; i < length; i++) {
        if (text->data[i] == '\n' && memchr(text->data, '\r', text->length) == NULL) {
            put_line_end(d);
        } else {
            add_bytes(&d->bytes, text->data + i, 1);
        }
    }
}

static void write_delimited(draft *d) {
    size_t length = d->options->record_delimiter.length;
    while (wants_more(d)) {
        put_text(d, LIST("\n", "\r\n", "|", "-", "a", "~"));
        put_delimiter(d, rng_one_in(d->rng, 3) ? rng_below(d->rng, length) : 0);
        put_delimiter(d, length);
    }
    put_one_of(d, LIST("", "", "\n", "\r\n\r\n", "tail"));
}

#define TEN_BARS "|-|-|-|-|-|-|-|-|-|-"

const file_kind kind_delimited = {
    "delimiter",
    LIST("record-delimiter=|-|\\n", "record-delimiter=|-|\\n exact", "record-delimiter=\\n\\n",
         "record-delimiter=\\n\\n exact", "record-delimiter=\\n", "record-delimiter=\\r",
         "record-delimiter=|", "record-delimiter=||", "record-delimiter=aab", "record-delimiter=aba skip=1",
         "record-delimiter=\\r\\n\\r\\n", "record-delimiter=\\n-\\n", "record-delimiter=a\\nb",
         "record-delimiter=\\n|", "record-delimiter=|-|\\n sep=| header",
         "record-delimiter=\\n\\n sep=|- header", "record-delimiter=aab sep=b", "record-delimiter=\\0\\0",
         "record-delimiter=\\n\\r", "record-delimiter=\\na\\na\\na\\na\\na\\na\\na\\na\\n\\nb",
         "record-delimiter=" TEN_BARS TEN_BARS TEN_BARS TEN_BARS "\\n"),
    LIST("|", "-", "|-", "|-|", "|-|\n", "|-|\r\n", "\n", "\r", "\r\n", "a", "b", "ab", TEN_BARS),
    write_delimited,
    {"", "x", ""},
};

static void write_log(draft *d) {
    while (wants_more(d)) {
        put_one_of(
            d, LIST("2026-01 ", "2026-01 ERROR ", "202-", "\tat ", "\tat ", "Caused by: ", "", "[", "東"));
        put_text(d, LIST(" 2026-", "error", "ERROR", "\xFF", "~", ";"));
        put_line_end(d);
    }
    maybe_drop_last_line_end(d);
}

const file_kind kind_started = {
    "start",
    LIST("start=^\\d{4}-", "start=^\\d{4}- skip=1", "start=ERROR", "start=^\\S", "start=(?i)^c|^\\[",
         "start=;$", "start=^$", "start=^", "start=^[東京]", "start=^(?!\\t)", "start=^2", "start=\\d\\s*\\z",
         "start=^x*$", "start=^[^\\t;]{2}\\w", "start=^.\\d{2}[6-]", "start=^\\[", "start=^\\s{2}",
         "start=^\\d{4}?-", "start=^\\p{Han}"),
    LIST("\n", "\r", "\r\n", "\n\n\n", "2026-", "2", "-", "\t", "ERROR", ";", "c", "[", "東"),
    write_log,
    {"", "x", "\n"},
};

/* On lines of WIDTH. No line starts with what FIRSTS lacks. */
static void put_wrapped(draft *d, size_t length, size_t width, const char *const *firsts,
                        const char *const *others) {
    for (size_t i = 0; i < length; i++) {
        if (i % width == 0 && i > 0) {
            put_line_end(d);
        }
        put_one_of(d, i % width == 0 ? firsts : others);
    }
}

static void put_title(draft *d, const char *mark) {
    if (rng_one_in(d->rng, 10)) {
        put_line_end(d);
    }
    put(d, mark);
    put_text(d, LIST(" ", "@", "+", ">", "~"));
    put_line_end(d);
}

static void write_fastq(draft *d) {
    const char *const *scores = LIST("@", "+", "I", "A");
    size_t width = rng_one_in(d->rng, 2) ? SIZE_MAX : 1 + rng_below(d->rng, 70);
    while (wants_more(d)) {
        size_t length = rng_below(d->rng, 4 * d->wordiness);
        put_title(d, "@");
        put_wrapped(d, length, width, LIST("A", "C"), LIST("G", "T", "N"));
        put(d, length == 0 ? "" : "N");
        put_line_end(d);
        put_one_of(d, LIST("+", "+", "+name"));
        put_line_end(d);
        put_wrapped(d, length + (length > 0), width, scores, scores);
        put(d, length == 0 ? "\r\n" : "");
        put_line_end(d);
    }
    maybe_drop_last_line_end(d);
}

const file_kind kind_fastq = {
    "fastq",
    LIST("fastq", "fastq", "fastq skip=1"),
    LIST("\n", "\r\n", "@", "+", "@\n", "+\n", "A", "A\n", "AC\n", "@a\nA\n+\nI\n", "@a\nAC\n+\n", " \n"),
    write_fastq,
    {"@", "x", "\nA\n+\nI\n"},
};

static void write_fasta(draft *d) {
    size_t width = 1 + rng_below(d->rng, 80);
    while (wants_more(d)) {
        put_title(d, ">");
        put_wrapped(d, rng_below(d->rng, 8 * d->wordiness), width, LIST("A", " "), LIST("G", "T", ">"));
        put_line_end(d);
    }
    maybe_drop_last_line_end(d);
}

const file_kind kind_fasta = {
    "fasta",
    LIST("fasta", "fasta", "fasta skip=1"),
    LIST("\n", "\r", "\r\n", "\n\n\n", ">", "\n>", "A", "ACGTACGTACGTACGT", ";"),
    write_fasta,
    {">", "x", "\n"},
};

/* A byte-order mark is part of the first record, unless it is on a skipped line. */
static void write_fixed_length(draft *d) {
    static const char pieces[] = {'x', '~', '\r', '\n', '\0', '\xEF'};
    size_t start = d->options->skip > 0 ? d->bytes.length : 0;
    put(d, "x");
    while (wants_more(d) || (d->bytes.length - start) % d->options->bytes != 0) {
        add_bytes(&d->bytes, &pieces[rng_below(d->rng, sizeof pieces)], 1);
    }
}

const file_kind kind_fixed_length = {
    "fixed length",
    LIST("bytes=1", "bytes=2", "bytes=7", "bytes=64", "bytes=1000", "bytes=5 skip=1"),
    LIST("\n", "\r\n", "x", "\xEF\xBB\xBF", "xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx"),
    write_fixed_length,
    {"", "x", ""},
};
