#include "record/key.h"

#include "base/escape.h"
#include "record/fields.h"
#include "record/lookup_kernel.h"
#include "record/one_line.h"
#include "source/file.h"

#include <inttypes.h>
#include <stdlib.h>

static const char name_prefix[] = "name:";

static recut_status refuse(const record_key *key, const char *what, const char *advice, recut_error *err) {
    return FAIL(err, RECUT_USAGE, "the key '%s' is %s\n  %s", ESCAPED(key->text), what, advice);
}

static const char *keys_that_suit(const framing *f) {
    if (f->type->records_are_json) {
        return "for JSON, use a JSON Pointer such as /id, or ~REGEX";
    }
    return framing_has_fields(f) ? "use a field number from 1, or ~REGEX"
                                 : "use ~REGEX; or --csv or --sep for fields, or --json for a JSON Pointer";
}

static recut_status parse_field(const framing *f, record_key *key, recut_error *err) {
    key->kind = KEY_FIELD;
    if (!framing_has_fields(f)) {
        return refuse(key, "a field number, and these records have no fields", keys_that_suit(f), err);
    }
    size_t number = min_size(strtoull(key->text, NULL, 10), KEY_NO_COLUMN);
    key->column = number - 1;
    return number > 0 ? RECUT_OK : refuse(key, "no field number", "fields count from 1", err);
}

static slice without_outer_spaces(slice text) {
    while (text.length > 0 && (text.data[0] == ' ' || text.data[0] == '\t')) {
        text = (slice){text.data + 1, text.length - 1};
    }
    while (text.length > 0 && (text.data[text.length - 1] == ' ' || text.data[text.length - 1] == '\t')) {
        text.length--;
    }
    return text;
}

static recut_status parse_name(const char *name, const framing *f, record_key *key, recut_error *err) {
    key->kind = KEY_NAME;
    key->name = name;
    if (f->expects_header) {
        return regex_compile(without_outer_spaces(slice_of(name)), REGEX_LITERAL | REGEX_CASELESS,
                             &key->pattern, err);
    }
    return refuse(key,
                  key->text[0] == '/' ? "a JSON Pointer, and these records are not read as JSON"
                                      : "a header name, and these records have no header",
                  keys_that_suit(f), err);
}

recut_status key_parse(const char *text, const framing *f, record_key *key, recut_error *err) {
    *key = (record_key){.text = text};
    if (text[0] == '~') {
        key->kind = KEY_PATTERN;
        return regex_compile(slice_of(text + 1), REGEX_EACH_LINE, &key->pattern, err);
    }
    if (f->type->records_are_json && (text[0] == '/' || text[0] == '\0')) {
        key->kind = KEY_POINTER;
        return json_pointer_parse(text, &key->pointer, err);
    }
    if (text[0] != '\0' && text[strspn(text, "0123456789")] == '\0') {
        return parse_field(f, key, err);
    }
    bool prefixed = strncmp(text, name_prefix, strlen(name_prefix)) == 0;
    return parse_name(prefixed ? text + strlen(name_prefix) : text, f, key, err);
}

void key_free(record_key *key) {
    json_pointer_free(&key->pointer);
    regex_free(key->pattern);
    *key = (record_key){0};
}

/* Returns RECUT_END if NAME is another one. PCRE2 knows the cases of letters beyond ASCII. */
static recut_status match_loosely(const record_key *key, slice name, key_finder *finder, recut_error *err) {
    name = without_outer_spaces(name);
    TRY(regex_search(key->pattern, name, &finder->match, err));
    return regex_capture(key->pattern, finder->match, name).length == name.length ? RECUT_OK : RECUT_END;
}

static recut_status find_column(const record_key *key, const input *in, key_finder *finder,
                                recut_error *err) {
    field_walk walk = fields_of(&in->framing, buffer_slice(&in->header));
    field next;
    for (size_t column = 0; fields_next(&walk, &next); column++) {
        slice name;
        TRY(field_value(&in->framing, next, &finder->scratch, &name, err));
        if (slice_equal(name, slice_of(key->name))) {
            finder->column = column;
            break;
        }
        recut_status status = match_loosely(key, name, finder, err);
        TRY(status == RECUT_END ? RECUT_OK : status);
        finder->column = min_size(finder->column, status == RECUT_OK ? column : KEY_NO_COLUMN);
    }
    return RECUT_OK;
}

recut_status key_finder_begin(const record_key *key, const input *in, key_finder *finder, recut_error *err) {
    finder->found = false;
    buffer_recycle(&finder->scratch);
    if (finder->files_begun == in->ordinal + 1) {
        return RECUT_OK;
    }
    finder->files_begun = in->ordinal + 1;
    finder->column = key->kind == KEY_FIELD ? key->column : KEY_NO_COLUMN;
    return key->kind == KEY_NAME && in->has_header ? find_column(key, in, finder, err) : RECUT_OK;
}

static recut_status find_field(const framing *f, slice record, key_finder *finder, slice *value,
                               recut_error *err) {
    field_walk walk = fields_of(f, record);
    field next;
    for (size_t column = 0; fields_next(&walk, &next); column++) {
        if (column == finder->column) {
            return field_value(f, next, &finder->scratch, value, err);
        }
    }
    return RECUT_END;
}

static recut_status find_value(const record_key *key, isa kernel, slice record, key_finder *finder,
                               slice *value, recut_error *err) {
    json_value found = look_up_pointer[kernel](&key->pointer, record);
    if (found.text.data == NULL) {
        return RECUT_END;
    }
    uint8_t first = found.text.data[0];
    finder->is_json_number = first == '-' || (first >= '0' && first <= '9');
    *value = first == '"' ? (slice){found.text.data + 1, found.text.length - 2} : found.text;
    finder->scratch.length = 0;
    if (found.escaped) {
        TRY(buffer_reserve(&finder->scratch, value->length, err));
        *value = (slice){finder->scratch.data, json_string_decode(*value, finder->scratch.data)};
    } else if (first == '{' || first == '[') {
        TRY(append_compact_json(kernel, found.text, &finder->scratch, err));
        *value = buffer_slice(&finder->scratch);
    }
    return RECUT_OK;
}

recut_status key_find(const record_key *key, const batch *b, size_t index, key_finder *finder, slice *value,
                      recut_error *err) {
    slice record = batch_record(b, index);
    *value = (slice){record.data, 0};
    finder->is_json_number = false;
    if (key->kind == KEY_POINTER) {
        TRY(find_value(key, b->input->framing.isa, record, finder, value, err));
    } else if (key->kind == KEY_PATTERN) {
        TRY(record_search(key->pattern, b, index, &finder->match, err));
        *value = regex_capture(key->pattern, finder->match, record);
    } else {
        TRY(find_field(&b->input->framing, record, finder, value, err));
    }
    finder->found = true;
    return RECUT_OK;
}

void key_finder_free(key_finder *finder) {
    buffer_free(&finder->scratch);
    regex_match_free(finder->match);
}

static void put_place_first(const batch *b, size_t index, recut_error *err) {
    const recut_error unplaced = *err;
    size_t at = b->spans[index].begin;
    uint64_t line = batch_line_at(b, at, &(line_finder){0});
    error_set(err, unplaced.code, 0, "%s: line %" PRIu64 " (byte %" PRIu64 "): %s",
              ESCAPED(name_of_path(b->input->name)), line, b->start.offset + at, unplaced.text);
    err->offset = b->start.offset + at;
    err->line = line;
}

recut_status record_search(const regex *pattern, const batch *b, size_t index, regex_match **match,
                           recut_error *err) {
    recut_status status = regex_search(pattern, batch_record(b, index), match, err);
    if (status == RECUT_LIMIT) {
        put_place_first(b, index, err);
    }
    return status;
}
