#include "table/schema_file.h"

#include "base/ascii.h"
#include "base/diagnostic.h"
#include "base/escape.h"
#include "base/utf8.h"
#include "options/value.h"
#include "record/form.h"
#include "table/evidence.h"
#include "table/spelling.h"

/* Inference may add a member for its text to each element. */
enum { MOST_LINES = 2 * MOST_COLUMNS };

const char *const schema_settings[] = {"with", "date-format", "decimal-mark", "thousands"};

typedef struct {
    const char *name;
    slice rest;
    size_t number; /* of LINE */
    size_t indent;
    slice line; /* without white space around it; empty at the end of the file */
    size_t columns;
    buffer written, word; /* a name or a value, before and after its escapes are replaced */
} schema_parser;

/* Goes on to the next line that is neither blank nor a comment. */
static void advance(schema_parser *p) {
    for (p->line.length = 0; p->line.length == 0 && p->rest.length > 0; p->number++) {
        size_t length = 0;
        while (length < p->rest.length && !is_line_end(p->rest.data[length])) {
            length++;
        }
        p->line = without_white_space((slice){p->rest.data, length});
        p->indent = (size_t)(p->line.data - p->rest.data);
        p->line.length = starts_with(p->line, slice_of("#")) ? 0 : p->line.length;
        p->rest = slice_from(p->rest, length);
        p->rest = slice_from(p->rest, starts_with(p->rest, slice_of("\r\n")) ? 2 : p->rest.length > 0);
    }
}

static recut_status mistake(const schema_parser *p, const char *what, recut_error *err) {
    return FAIL_AS(err, SCHEMA_MISTAKE, p->name, p->number, what);
}

/* Gives the line to a failure of another parser. */
static recut_status on_this_line(const schema_parser *p, recut_status status, recut_error *err) {
    if (status == RECUT_OK || status == RECUT_NO_MEMORY) {
        return status;
    }
    const recut_error cause = *err;
    return mistake(p, cause.text, err);
}

/* One starts at a # that follows white space, outside quotes. */
static slice without_comment(slice text) {
    bool is_quoted = false;
    for (size_t i = 0; i < text.length; i++) {
        is_quoted ^= text.data[i] == '"';
        if (!is_quoted && i > 0 && text.data[i] == '#' && is_white_space(text.data[i - 1])) {
            text.length = i;
        }
    }
    return without_white_space(text);
}

/* *TEXT starts with a quote, and is left with what follows the closing one. */
static recut_status take_quoted(schema_parser *p, slice *text, recut_error *err) {
    p->written.length = p->word.length = 0;
    for (size_t at = 1; at < text->length; at++) {
        const slice rest = slice_from(*text, at);
        const bool is_quote = starts_with(rest, slice_of("\"\"")) || starts_with(rest, slice_of("\\\""));
        if (!is_quote && rest.data[0] == '"') {
            *text = slice_from(rest, 1);
            TRY(buffer_append(&p->written, "", 1, err));
            return on_this_line(p, value_unescape((const char *)p->written.data, &p->word, err), err);
        }
        const bool is_backslash = starts_with(rest, slice_of("\\\\"));
        TRY(buffer_append(&p->written, rest.data + is_quote, 1 + is_backslash, err));
        at += is_quote || is_backslash;
    }
    return mistake(p, "a quote is not closed", err);
}

/* A bare name may hold colons, as XML's do. It ends at the first that a space follows, or else at the last.
 */
static size_t bare_name_length(slice line) {
    size_t length = line.length;
    for (size_t i = 0; i < line.length && (line.data[i] != '<' || length == line.length); i++) {
        length = line.data[i] == ':' ? i : length;
        if (length == i && i + 1 < line.length && is_white_space(line.data[i + 1])) {
            break;
        }
    }
    return length;
}

/* Leaves the name in WORD, and what follows its colon in *TEXT. */
static recut_status take_name(schema_parser *p, slice *text, recut_error *err) {
    if (text->data[0] == '"') {
        TRY(take_quoted(p, text, err));
    } else {
        const size_t length = bare_name_length(*text);
        const slice name = without_white_space((slice){text->data, length});
        p->word.length = 0;
        TRY(buffer_append(&p->word, name.data, name.length, err));
        *text = slice_from(*text, length);
    }
    *text = without_white_space(*text);
    if (!starts_with(*text, slice_of(":"))) {
        return mistake(p, "a column is a name, a colon and a type, as in id: int64", err);
    }
    *text = without_comment(slice_from(*text, 1));
    return is_valid_name(buffer_slice(&p->word)) ? RECUT_OK
                                                 : mistake(p, "the name is not UTF-8, or holds a NUL", err);
}

/* The length of the word that comes before the = of a setting, or 0 if LINE is none. */
static size_t setting_name_length(slice line) {
    size_t length = 0;
    while (length < line.length && (line.data[length] == '-' || (uint8_t)(line.data[length] - 'a') < 26)) {
        length++;
    }
    return starts_with(without_white_space(slice_from(line, length)), slice_of("=")) ? length : 0;
}

static recut_status apply_setting(schema_file *file, slice name, const char *value, recut_error *err) {
    if (slice_equal(name, slice_of(SCHEMA_WHOLE_RECORD))) {
        return value_switch(SCHEMA_WHOLE_RECORD, value, &file->is_whole_record, err);
    }
    for (size_t i = 0; i < COUNT_OF(schema_settings); i++) {
        if (slice_equal(name, slice_of(schema_settings[i]))) {
            TRY(options_add(file->settings, schema_settings[i], value, err));
            TRY(form_parse_with(file->settings, &(form){0}, err));
            return spelling_read(file->settings, &(spelling){0}, err);
        }
    }
    return FAIL(err, RECUT_USAGE,
                "the settings are with, date-format, decimal-mark, thousands and " SCHEMA_WHOLE_RECORD
                ", not '%s'",
                ESCAPED_BYTES(name.data, name.length));
}

static recut_status parse_setting(schema_parser *p, schema_file *file, recut_error *err) {
    const slice name = {p->line.data, setting_name_length(p->line)};
    slice value = without_white_space(slice_from(without_white_space(slice_from(p->line, name.length)), 1));
    if (starts_with(value, slice_of("\""))) {
        TRY(take_quoted(p, &value, err));
        TRY(without_comment(value).length == 0 ? RECUT_OK : mistake(p, "text follows the value", err));
    } else {
        value = without_comment(value);
        p->word.length = 0;
        TRY(buffer_append(&p->word, value.data, value.length, err));
    }
    TRY(is_valid_name(buffer_slice(&p->word)) ? RECUT_OK
                                              : mistake(p, "the value is not UTF-8, or holds a NUL", err));
    TRY(buffer_append(&p->word, "", 1, err));
    TRY(on_this_line(p, apply_setting(file, name, (const char *)p->word.data, err), err));
    advance(p);
    return RECUT_OK;
}

static void close_all(data_type *type, bool skips_others) {
    type->is_closed = !skips_others;
    for (size_t i = 0; i < type_child_count(type); i++) {
        close_all(&type->children.items[i], skips_others);
    }
}

static recut_status parse_members(schema_parser *p, size_t depth, data_type *parent, schema_file *file,
                                  recut_error *err);

static recut_status parse_column(schema_parser *p, size_t depth, data_type *parent, recut_error *err) {
    const schema_parser start = *p;
    slice text = p->line;
    if (++p->columns > MOST_LINES) {
        return FAIL_AS(err, SCHEMA_TOO_LARGE, p->name);
    }
    TRY(take_name(p, &text, err));
    const slice name = buffer_slice(&p->word);
    if (name_list_search(&parent->names, name) != NAME_ABSENT) {
        return on_this_line(
            p, FAIL(err, RECUT_USAGE, "'%s' is there twice", ESCAPED_BYTES(name.data, name.length)), err);
    }
    const bool skips_others = ends_with(text, slice_of(SCHEMA_OTHERS));
    text.length -= skips_others ? strlen(SCHEMA_OTHERS) : 0;
    data_type *type = NULL;
    bare_struct inner = {0};
    TRY(type_add_child(parent, name, &type, err));
    TRY(on_this_line(p, type_parse(text, depth + 1, type, &inner, err), err));
    close_all(type, skips_others);
    advance(p);
    if (inner.type == NULL) {
        return RECUT_OK;
    }
    TRY(p->indent > start.indent ? parse_members(p, inner.depth, inner.type, NULL, err) : RECUT_OK);
    return type_child_count(inner.type) > 0
               ? RECUT_OK
               : mistake(&start, "a struct needs members, indented on the lines below it", err);
}

/* The lines that are indented as this one is. FILE is NULL but at the top, where settings stand too. */
static recut_status parse_members(schema_parser *p, size_t depth, data_type *parent, schema_file *file,
                                  recut_error *err) {
    const size_t indent = p->indent;
    while (p->line.length > 0 && (p->indent >= indent || file != NULL)) {
        if (p->indent != indent) {
            return mistake(p, "it is indented neither as the columns above it, nor under a struct", err);
        }
        if (slice_equal(without_comment(p->line), slice_of(SCHEMA_OTHERS))) {
            parent->is_closed = false;
            advance(p);
        } else if (file != NULL && setting_name_length(p->line) > 0) {
            TRY(parse_setting(p, file, err));
        } else {
            TRY(parse_column(p, depth, parent, err));
        }
    }
    return RECUT_OK;
}

static recut_status parse_version(schema_parser *p, recut_error *err) {
    const slice line = without_comment(p->line);
    const size_t length = strlen(SCHEMA_SIGNATURE);
    const bool is_signed = line.length > length && starts_in_any_case(line, slice_of(SCHEMA_SIGNATURE));
    const slice digits = is_signed ? without_white_space(slice_from(line, length)) : slice_of("");
    bool is_number = digits.length > 0 && digits.data[0] != '0';
    for (size_t i = 0; i < digits.length; i++) {
        is_number &= is_digit(digits.data[i]);
    }
    if (!is_number) {
        return FAIL_AS(err, NO_SCHEMA_FILE, p->name, max_size(p->number, 1));
    }
    if (digits.length > 1 || digits.data[0] - '0' > SCHEMA_VERSION) {
        return FAIL_AS(err, SCHEMA_IS_LATER, p->name, escaped_excerpt(digits.data, digits.length, 20).text,
                       SCHEMA_VERSION);
    }
    advance(p);
    return RECUT_OK;
}

static recut_status parse(schema_parser *p, schema_file *file, recut_error *err) {
    TRY(options_copy(NULL, &file->settings, err));
    file->columns = (data_type){.kind = TYPE_STRUCT, .is_closed = true};
    advance(p);
    TRY(parse_version(p, err));
    TRY(parse_members(p, 0, &file->columns, file, err));
    const size_t count = type_child_count(&file->columns);
    if (file->is_whole_record && count != 1) {
        return mistake(p, "with " SCHEMA_WHOLE_RECORD ", there must be just one column", err);
    }
    return count > 0 || !file->columns.is_closed ? RECUT_OK : mistake(p, "the file ends with no column", err);
}

recut_status schema_file_parse(slice text, const char *name, schema_file *file, recut_error *err) {
    const size_t mark = starts_with(text, slice_of(UTF8_MARK)) ? strlen(UTF8_MARK) : 0;
    schema_parser p = {.name = name, .rest = slice_from(text, mark)};
    recut_status status = parse(&p, file, err);
    buffer_free(&p.written);
    buffer_free(&p.word);
    return status;
}

void schema_file_free(schema_file *file) {
    type_free(&file->columns);
    recut_options_free(file->settings);
    *file = (schema_file){0};
}
