/* From a reading of a table to the options that repeat it, and the reasons for each. */
#include "framing/csv/sep_choice.h"
#include "inspect/detect/table.h"

typedef enum {
    BACKSLASHES_ARE_TEXT,
    BACKSLASHES_MAY_BE_TEXT, /* each fits a dump, but some seem to start the name of a folder */
    BACKSLASHES_MAY_ESCAPE,  /* each fits a dump, but none is escaped itself */
    BACKSLASHES_ESCAPE
} backslash_use;

/* Such as C:\temp, which a dump would write with two backslashes. */
static bool starts_path(const uint8_t *at, slice bytes) {
    size_t before = (size_t)(at - bytes.data);
    return at[1] != '\\' && before >= 2 && at[-1] == ':' && is_letter(at[-2]) &&
           (before == 2 || !is_letter(at[-3]));
}

/* Such as \temp or \reports. In a dump, a tab or a CR stands mostly beside another escape. */
static bool starts_name(const uint8_t *at, slice bytes) {
    size_t begin = (size_t)(at - bytes.data);
    size_t end = begin + 2;
    while (end < bytes.length && is_letter(bytes.data[end])) {
        end++;
    }
    return is_one_of(at[1], "rt") && end - begin - 2 >= A_FEW && (begin < 2 || at[-2] != '\\');
}

/* MySQL and PostgreSQL escape every backslash. Hive writes \N too, but by default it escapes nothing. */
static backslash_use use_of_backslashes(const table_reading *t) {
    uint8_t sep = t->dialect.sep.data[0];
    size_t letters = 0;
    size_t protected = 0;
    size_t names = 0;
    const uint8_t *end = t->bytes.data + t->bytes.length;
    for (const uint8_t *at = t->bytes.data;
         (at = memchr(at, '\\', (size_t)(end - at))) != NULL && at + 1 < end; at += 2) {
        if ((!is_one_of(at[1], "nrt0bfvZN\\\"'\r\n") && at[1] != sep) || starts_path(at, t->bytes)) {
            return BACKSLASHES_ARE_TEXT;
        }
        letters += is_one_of(at[1], "nrt");
        names += starts_name(at, t->bytes);
        /* Two backslashes that open a field may be those of \\server. */
        bool opens_field = at == t->bytes.data || at[-1] == sep || at[-1] == '\n';
        bool may_be_server = opens_field && at + 2 < end && is_letter(at[2]);
        protected += (at[1] == '\\' && !may_be_server) || at[1] == t->dialect.quote;
        letters += at[1] == '\\' && may_be_server;
    }
    bool is_dump = t->backslash_nulls > 0 || (sep == '\t' && letters >= 2);
    if (!is_dump || (is_control_code(sep) && t->dialect.escape == CSV_NONE)) {
        return BACKSLASHES_ARE_TEXT;
    }
    return protected > 0 || t->dialect.escape == '\\' ? BACKSLASHES_ESCAPE
           : names > 0                                ? BACKSLASHES_MAY_BE_TEXT
           : letters > 0                              ? BACKSLASHES_MAY_ESCAPE
                                                      : BACKSLASHES_ARE_TEXT;
}

static void describe_escapes(const text_sample *s, const table_reading *t, backslash_use use, bool is_bare,
                             proposal *p) {
    if (use >= BACKSLASHES_MAY_ESCAPE) {
        propose_switch(p, "unescape");
        proposal_explain(p, "It has the backslash escapes of a database dump.");
    } else if (t->dialect.escape == '\\' && !s->given->unescape) {
        propose_bytes(p, "escape", slice_of("\\"));
        proposal_explain(p, "A backslash protects the byte after it.");
    } else if (t->dialect.quote_escape == '\\' && !is_bare) {
        propose_bytes(p, "quote-escape", slice_of("\\"));
        proposal_explain(p, "Inside quotes, a backslash protects a quote.");
    }
    if (use == BACKSLASHES_MAY_ESCAPE) {
        proposal_doubt(p, "If \\n and \\t are plain text in it, as Hive writes them, "
                          "use " OPTION_AS("null", "\\N") " in place of " OPTION("unescape") ".");
    } else if (use == BACKSLASHES_MAY_BE_TEXT) {
        proposal_doubt(p, "If \\n and \\t are escapes in it, as MySQL and PostgreSQL write them, "
                          "add " OPTION("unescape") ".");
    } else if (use == BACKSLASHES_ARE_TEXT && t->backslash_nulls > 0 && t->dialect.sep.data[0] == '\t' &&
               !s->final && !s->given->unescape &&
               occurrences(t->bytes, slice_of("\\")) <= t->backslash_nulls + 1) {
        proposal_doubt(
            p, "If MySQL or PostgreSQL wrote it, escapes may come later; then add " OPTION("unescape") ".");
    }
}

static void describe_values(const text_sample *s, const table_reading *t, backslash_use use, bool is_csv,
                            proposal *p) {
    /* No database that writes \N between unprintable separators puts quotes around values, unless asked to.
     */
    bool is_dump = (use >= BACKSLASHES_MAY_ESCAPE || t->backslash_nulls > 0) && t->dialect.sep.data[0] < ' ';
    bool is_bare = t->dialect.quote == CSV_NONE || (is_dump && t->quoted_fields < t->row_count / 2);
    if (is_csv && is_bare && s->given->quote.data == NULL && s->given->quote_escape.data == NULL) {
        propose_text(p, "quote", slice_of(""));
        proposal_explain(p, "Quotes are plain text.");
    } else if (is_csv && t->dialect.quote == '\'') {
        propose_bytes(p, "quote", slice_of("'"));
    }
    if (is_csv) {
        describe_escapes(s, t, use, is_bare, p);
    }
    if (use < BACKSLASHES_MAY_ESCAPE && !s->given->unescape && t->backslash_nulls + t->word_nulls > 0) {
        const char *null = t->backslash_nulls > 0 ? "\\N" : "NULL";
        propose_text(p, "null", slice_of(null));
        proposal_explain(p, "%s marks a missing value.", null);
    }
}

/* A comment mark is proposed only if it would drop no row. */
static void describe_lines_above(const text_sample *s, const table_reading *t, bool is_csv, proposal *p) {
    text_sample above = first_bytes_of(s, table_start(t));
    above.final = true;
    slice rest = slice_from(s->bytes, table_start(t));
    bool has_marked_header = t->comment.length > 0 && starts_with(rest, t->comment);
    bool declares_sep = csv_read_sep_line(&(file_head){.bytes = s->bytes}).length > 0;
    slice mark = has_marked_header ? slice_of("##") : t->comment;
    size_t count = 0;
    size_t comments = 0;
    size_t others = 0;
    line_walk lines = lines_of_sample(&above);
    for (slice line; next_line(&lines, &line); count++) {
        bool is_comment = mark.length > 0 && starts_with(line, mark);
        comments += is_comment;
        others += !is_comment &&
                  !(is_csv && (without_white_space(line).length == 0 || (count == 0 && declares_sep)));
    }
    bool drops_comments = is_csv && comments + t->comments > 0 &&
                          (has_marked_header ? !starts_with(rest, mark) : t->marked_rows == 0);
    drops_comments &= t->underline.length == 0 || t->comments > 0;
    if (s->given->skip == 0 && (others > 0 || (comments > 0 && !drops_comments))) {
        propose_number(p, "skip", count);
        proposal_explain(
            p, count == 1 ? "%zu line stands above the table." : "%zu lines stand above the table.", count);
        drops_comments &= t->comments > 0 && !has_marked_header;
    }
    if (t->comments > 0 && (!drops_comments || has_marked_header) && s->given->comment.data == NULL) {
        proposal_doubt(p, "Comments among the rows are read as rows, "
                          "since " OPTION("comment") " would drop more than them.");
    }
    if (drops_comments) {
        propose_bytes(p, "comment", mark);
        proposal_explain(p, "Lines that start with %s are comments.", mark_named(mark).text);
    }
    if (is_csv && t->underline.length > 0) {
        propose_number(p, "skip-after-header", 1);
        proposal_explain(p, "A line of dashes stands under the header.");
    }
}

/* What a spreadsheet saves has a header more often than not. */
static bool is_usually_headed(const text_sample *s, const table_reading *t) {
    const csv_dialect *d = &t->dialect;
    return framing_reads_table(s->given, s->name) ||
           (d->row_end.text.length == 0 && d->sep.length == 1 && is_one_of(d->sep.data[0], ",;"));
}

/* A year may be a name, as in district,2022, if the text beside it is unlike that below. */
static bool is_plainly_data(const header_judgement *head) {
    return head->verdict == HEADER_IS_DATA &&
           (head->names.values > head->names.years || head->names.text_votes <= 0);
}

/* It is sure only where reading is: of a plain header, and of plain data. */
static void describe_header(const text_sample *s, const table_reading *t, bool is_csv, proposal *p) {
    if (s->given->no_header) {
        return;
    }
    header_verdict verdict = t->head.verdict;
    int leaning = header_leaning(&t->head);
    bool is_plain = has_plain_header(t) || s->given->header;
    bool has_header = is_plain || leaning > 0 || (leaning == 0 && is_usually_headed(s, t));
    if (verdict == HEADER_LACKS_FIRST_NAME && has_header) {
        propose_switch(p, "row-names");
        proposal_explain(p, "The first row names all but the first, as R writes row names.");
    } else if (s->given->header) {
        return;
    } else if (verdict == HEADER_IS_NARROW || verdict == HEADER_LACKS_FIRST_NAME) {
        proposal_doubt(p, "The first row may be a header, but it has fewer fields than the rest.");
        has_header = false;
    } else if (is_plain || is_plainly_data(&t->head)) {
        proposal_explain(p,
                         has_header ? "The first row names them." : "The first row is data, like the rest.");
    } else {
        proposal_doubt(p, has_header
                       ? "The first row is taken as a header; if it is data, use " OPTION("no-header") "."
                       : "The first row is taken as data; if it is a header, use " OPTION("header") ".");
    }
    if (t->may_start_higher || t->title_rows > (is_plain ? t->row_count + 2 : 0)) {
        proposal_doubt(p, "The lines above it could be rows too.");
    }
    if (has_header && t->repeated_headers > 0) {
        proposal_doubt(p, "A later row repeats the header, as where files were "
                          "joined. " OPTION_AS("rejects", "FILE") " sets it aside where fields are read.");
    }
    if (has_header != is_csv && !s->given->header) {
        propose_switch(p, is_csv ? "no-header" : "header");
    }
}

void table_describe(const text_sample *s, const table_reading *t, bool is_of_lines, proposal *p) {
    const csv_dialect *d = &t->dialect;
    bool may_unescape = !is_of_lines && s->given->escape.data == NULL &&
                        s->given->quote_escape.data == NULL && s->given->null.data == NULL &&
                        !s->given->unescape;
    backslash_use use = may_unescape ? use_of_backslashes(t) : BACKSLASHES_ARE_TEXT;
    bool is_csv = !is_of_lines && (s->given->csv || d->row_end.text.length == 0 || t->quoted_fields > 0 ||
                                   d->escape != CSV_NONE || use != BACKSLASHES_ARE_TEXT);
    if (is_csv) {
        propose_switch(p, "csv");
    }
    if (d->row_end.text.length > 0) {
        propose_bytes(p, "record-delimiter", d->row_end.text);
        proposal_explain(p, "Each row ends in %s.", mark_named(d->row_end.text).text);
    }
    if (t->width == 1) {
        proposal_explain(p, "It has one column.");
    } else {
        propose_bytes(p, "sep", d->sep);
        proposal_explain(p, "%s rows have %zu fields, between %s.",
                         t->even_rows == t->row_count      ? "All"
                         : 2 * t->even_rows > t->row_count ? "Most"
                                                           : "Full",
                         t->width, mark_named(d->sep).text);
    }
    describe_header(s, t, is_csv, p);
    describe_values(s, t, use, is_csv, p);
    describe_lines_above(s, t, is_csv, p);
}
