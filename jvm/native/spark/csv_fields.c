#include "csv_fields.h"

#include "base/diagnostic.h"
#include "base/escape.h"
#include "base/utf8.h"
#include "fields/members.h"

#include <inttypes.h>

static bool is_at_end(const csv_fields *f, size_t at) {
    return at == f->row.length || starts_with(slice_from(f->row, at), f->dialect->sep);
}

static size_t after_space(const csv_fields *f, size_t at) {
    while (at < f->row.length && f->row.data[at] <= ' ' && !is_at_end(f, at)) {
        at++;
    }
    return at;
}

static size_t find_end(const csv_fields *f, size_t at) {
    const slice sep = f->dialect->sep;
    const slice rest = slice_from(f->row, at);
    const uint8_t *end = sep.length == 1 ? memchr(rest.data, sep.data[0], rest.length)
                                         : memmem(rest.data, rest.length, sep.data, sep.length);
    return end != NULL ? (size_t)(end - f->row.data) : f->row.length;
}

static slice trimmed_end(const csv_fields *f, slice text) {
    while (f->options->trims_end && text.length > 0 && text.data[text.length - 1] <= ' ') {
        text.length--;
    }
    return text;
}

static int escape_of(const csv_fields *f) {
    const uint8_t escape = f->options->is_by_line ? f->options->escape : f->dialect->quote_escape;
    return escape != 0 ? escape : CSV_NONE;
}

/* Appends the text from AT on to the next quote that nothing protects, and returns the place of that. */
static size_t decode_quoted(csv_fields *f, size_t at) {
    const int quote = f->options->quote;
    const int escape = escape_of(f);
    const uint8_t *const row = f->row.data;
    uint8_t *out = f->text->data + f->text->length;
    for (; at < f->row.length; at++) {
        const int byte = row[at];
        if (byte == quote || byte == escape || byte == '\r') {
            const int next = at + 1 < f->row.length ? row[at + 1] : CSV_NONE - 1;
            if (byte == quote && next != quote) {
                break;
            }
            at += byte == '\r' ? f->drops_cr && next == '\n' : next == quote || next == byte;
        }
        *out++ = row[at];
    }
    f->text->length = (size_t)(out - f->text->data);
    return at;
}

/* From the opening quote at AT. It sets where the field ends. */
static recut_status read_quoted(csv_fields *f, size_t at, field *next, size_t *end, recut_error *err) {
    const spark_options *o = f->options;
    buffer *text = f->text;
    text->length = 0;
    TRY(buffer_reserve(text, max_size(f->row.length, o->empty.length), err));
    text->data[text->length++] = (uint8_t)o->quote;
    at = decode_quoted(f, at + 1);
    *end = after_space(f, min_size(at + 1, f->row.length));
    while (o->stray_quotes == STRAY_IS_TEXT && !is_at_end(f, *end)) {
        text->data[text->length++] = (uint8_t)o->quote;
        at = decode_quoted(f, at + 1);
        *end = after_space(f, min_size(at + 1, f->row.length));
    }
    if (is_at_end(f, *end)) {
        TRY(text->length == 1 ? buffer_append(text, o->empty.data, o->empty.length, err) : RECUT_OK);
        next->raw = slice_from(buffer_slice(text), 1);
        return RECUT_OK;
    }
    if (o->stray_quotes == STRAY_FAILS) {
        return FAIL(err, RECUT_USAGE,
                    "text follows a closing quote in '%s'\n  leave " OPTION(
                        "unescapedQuoteHandling") " out to keep such quotes as text",
                        escaped_excerpt(f->row.data, f->row.length, 80).text);
    }
    *end = find_end(f, at);
    TRY(buffer_append(text, f->row.data + at, *end - at, err));
    *next = (field){trimmed_end(f, buffer_slice(text)),
                    o->stray_quotes == STRAY_MAKES_NULL ? FIELD_NULL : FIELD_TEXT, false};
    return RECUT_OK;
}

static recut_status check_limits(const csv_fields *f, slice text, recut_error *err) {
    const spark_options *o = f->options;
    size_t characters = 0;
    for (size_t i = 0; text.length > o->most_characters && i < text.length; i++) {
        characters += !utf8_is_continuation(text.data[i]);
    }
    const bool is_long = characters > o->most_characters;
    if (!is_long && f->count <= o->most_columns) {
        return RECUT_OK;
    }
    return FAIL(err, RECUT_USAGE,
                "the row '%s' exceeds " OPTION("%s") ", which is %" PRIu64 "; raise it",
                                               escaped_excerpt(f->row.data, f->row.length, 80).text,
                                               is_long ? "maxCharsPerColumn" : "maxColumns",
                                               is_long ? o->most_characters : o->most_columns);
}

recut_status csv_fields_next(csv_fields *f, field *next, recut_error *err) {
    const spark_options *o = f->options;
    if (f->at > f->row.length) {
        return RECUT_END;
    }
    const size_t visible = o->trims_start || o->is_exact ? after_space(f, f->at) : f->at;
    size_t end = 0;
    next->kind = FIELD_TEXT;
    next->is_encoded = false;
    if (visible < f->row.length && f->row.data[visible] == o->quote) {
        TRY(read_quoted(f, visible, next, &end, err));
    } else {
        const size_t begin = o->trims_start ? visible : f->at;
        end = find_end(f, begin);
        next->raw = trimmed_end(f, (slice){f->row.data + begin, end - begin});
        next->kind = next->raw.length == 0 ? FIELD_NULL : FIELD_TEXT;
    }
    next->kind = slice_equal(next->raw, o->null) ? FIELD_NULL : next->kind;
    f->at = end + f->dialect->sep.length;
    f->count++;
    return check_limits(f, next->raw, err);
}

/* How often each name occurs, by its place in SEEN. */
typedef struct {
    name_list seen;
    ARRAY_OF(size_t) counts;
    buffer name;
} name_census;

static recut_status place_name(const spark_options *o, name_census *census, slice name, size_t *place,
                               recut_error *err) {
    census->name.length = 0;
    TRY(buffer_append(&census->name, name.data, name.length, err));
    for (size_t i = 0; o->folds_case && i < name.length; i++) {
        census->name.data[i] = ascii_lower(name.data[i]);
    }
    *place = name_list_search(&census->seen, buffer_slice(&census->name));
    if (*place == NAME_ABSENT) {
        *place = census->seen.count;
        TRY(ARRAY_APPEND(census->counts, &(size_t){0}, err));
        TRY(name_list_add(&census->seen, buffer_slice(&census->name), err));
    }
    return RECUT_OK;
}

/* A name that is missing, or there twice, is made of its place. The first pass, without NAMES, only counts.
 */
static recut_status add_names(csv_fields *f, slice row, bool is_header, name_census *census, name_list *names,
                              recut_error *err) {
    csv_fields_begin(f, row);
    recut_status status = RECUT_OK;
    for (field next; (status = csv_fields_next(f, &next, err)) == RECUT_OK;) {
        const bool has_name = is_header && next.kind == FIELD_TEXT && next.raw.length > 0;
        const slice name = has_name ? next.raw : slice_of("_c");
        if (!is_valid_name(name)) {
            return FAIL(err, RECUT_USAGE,
                        "the header is not valid UTF-8 or holds a NUL; name its " OPTION("encoding"));
        }
        size_t place = 0;
        TRY(place_name(f->options, census, name, &place, err));
        if (names == NULL) {
            census->counts.items[place]++;
            continue;
        }
        bool is_numbered = !has_name || census->counts.items[place] > 1;
        census->name.length = 0;
        TRY(buffer_append(&census->name, name.data, name.length, err));
        for (; is_numbered || name_list_search(names, buffer_slice(&census->name)) != NAME_ABSENT;
             is_numbered = false) {
            TRY(append_decimal(names->count, &census->name, err));
        }
        TRY(name_list_add(names, buffer_slice(&census->name), err));
    }
    return status == RECUT_END ? RECUT_OK : status;
}

recut_status csv_fields_name(csv_fields *f, slice row, bool is_header, name_list *names, recut_error *err) {
    name_census census = {0};
    recut_status status = add_names(f, row, is_header, &census, NULL, err);
    status = status == RECUT_OK ? add_names(f, row, is_header, &census, names, err) : status;
    name_list_free(&census.seen);
    buffer_free(&census.counts.bytes);
    buffer_free(&census.name);
    return status;
}

static bool is_bound(const csv_fields *f, uint8_t byte) {
    const slice sep = f->dialect->sep;
    return byte <= ' ' || byte == sep.data[0] || byte == sep.data[sep.length - 1] ||
           f->dialect->notable[byte];
}

/* Two quotes that are a whole field are an empty one. */
bool csv_doubles_quotes(const csv_fields *f, slice rows) {
    const uint8_t *const end = rows.data + rows.length;
    for (const uint8_t *at = rows.data;
         at < end && (at = memchr(at, f->options->quote, (size_t)(end - at))) != NULL; at++) {
        const uint8_t before = at > rows.data ? at[-1] : ' ';
        if (end - at >= 2 && at[1] == *at && before != escape_of(f) &&
            !(is_bound(f, before) && (end - at == 2 || is_bound(f, at[2])))) {
            return true;
        }
    }
    return false;
}
