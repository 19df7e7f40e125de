#include "record/missing_keys.h"

#include "base/escape.h"
#include "base/os.h"
#include "base/utf8.h"
#include "options/warn.h"

#include <stdio.h>
#include <stdlib.h>

recut_status key_census_open(const key_list *list, key_census **opened, recut_error *err) {
    if ((*opened = os_calloc(1, sizeof(key_census) + ARRAY_COUNT(list->keys) * sizeof(key_sighting))) ==
        NULL) {
        return FAIL_MEMORY(err);
    }
    (*opened)->list = list;
    return RECUT_OK;
}

/* The list's whole text as one key, which stands in for all the others; or NULL. */
static const key_sighting *whole_key(const key_census *c) {
    return ARRAY_COUNT(c->list->keys) > c->list->count ? &c->keys[c->list->count] : NULL;
}

/* Whether one of the header's names starts with the key and a comma. */
static bool seems_cut_at_comma(const key_census *c, const record_key *key) {
    char start[100];
    snprintf(start, sizeof start, "'%s,", key->name);
    return strstr(option_string(&c->first_names), start) != NULL;
}

static recut_status refuse_name(const key_census *c, const record_key *key, recut_error *err) {
    if (key->fault != NULL) {
        *err = *key->fault;
        return err->code;
    }
    recut_status status = FAIL_AS(err, NAME_IN_NO_HEADER, option_string(&c->first_file), ESCAPED(key->name),
                                  c->files > 1 ? ", nor has any other" : "", option_string(&c->first_names));
    if (has_order_suffix(key->name)) {
        error_append(err, "\n  " ORDER_SUFFIX_ADVICE);
    }
    if (seems_cut_at_comma(c, key)) {
        error_append(err, "\n  a comma divides the list, so write one in a name as \\,");
    }
    if (!c->first_is_utf8) {
        error_append(err, "\n  the header is not UTF-8; name its encoding with " OPTION("encoding"));
    }
    return status;
}

static bool is_pinned(const key_census *c, size_t key) {
    return c->pinned != NULL &&
           name_list_search(c->pinned, slice_of(c->list->keys.items[key].name)) != NAME_ABSENT;
}

/* Whether the header of the file where S has begun has a key, or another name of the schema. */
static recut_status header_suits_schema(const key_census *c, selector *s, bool *suits, recut_error *err) {
    *suits = false;
    if (c->pinned == NULL || !s->input->has_header) {
        return RECUT_OK;
    }
    for (size_t i = 0; i < c->list->count; i++) {
        *suits |= c->list->keys.items[i].kind == KEY_HEADER_NAME && !selector_lacks_name(s, i);
    }
    return *suits ? RECUT_OK : selector_header_has_any(s, c->pinned, suits, err);
}

static recut_status refuse_unknown_names(const key_census *c, const selector *s, recut_error *err) {
    for (size_t i = 0; i < c->list->count && (whole_key(c) == NULL || !whole_key(c)->in_a_header); i++) {
        bool is_lacked = c->keys[i].lacked_by_a_header || selector_lacks_name(s, i);
        TRY(is_lacked && !c->keys[i].in_a_header ? refuse_name(c, &c->list->keys.items[i], err) : RECUT_OK);
    }
    return RECUT_OK;
}

recut_status key_census_add_file(key_census *c, selector *s, recut_error *err) {
    const input *in = s->input;
    bool suits_schema = false;
    TRY(header_suits_schema(c, s, &suits_schema, err));
    for (size_t i = s->first; in->has_header && i < s->first + s->count; i++) {
        c->keys[i].in_a_header |= !selector_lacks_name(s, i) || (suits_schema && is_pinned(c, i));
        if (selector_lacks_name(s, i) && c->first_file.data == NULL) {
            c->first_is_utf8 = utf8_is_valid(in->header.data, in->header.length);
            TRY(buffer_printf(&c->first_file, err, "%s", in->name));
            TRY(selector_list_names(s, &c->first_names, err));
        }
    }
    TRY(++c->files >= in->framing.file_count ? refuse_unknown_names(c, s, err) : RECUT_OK);
    for (size_t i = s->first; i < s->first + s->count; i++) {
        if (selector_lacks_name(s, i) && !c->keys[i].lacked_by_a_header &&
            !(suits_schema && is_pinned(c, i))) {
            c->keys[i].lacked_by_a_header = true;
            WARN(in->framing.options, NAME_NOT_IN_HEADER, in->name, ESCAPED(c->list->keys.items[i].name));
        }
    }
    return RECUT_OK;
}

recut_status key_census_finish(const key_census *c, const framing *f, recut_error *err) {
    bool has_whole = whole_key(c) != NULL && whole_key(c)->in_a_record;
    for (size_t i = 0; c->saw_record && !has_whole && i < c->list->count; i++) {
        const record_key *key = &c->list->keys.items[i];
        if (c->keys[i].in_a_record || is_pinned(c, i)) {
            continue;
        }
        if (c->list->use != LIST_OF_FIELDS) {
            return FAIL_AS(err, KEY_IN_NO_RECORD, NULL, ESCAPED(key->text), key_advice(key, f));
        }
        /* A pattern that parses has matched every record, so its unused group is no typing error. */
        if (!key->must_match) {
            WARN(f->options, FIELD_NEVER_FOUND, NULL, ESCAPED(key->text), key_advice(key, f));
        }
    }
    return RECUT_OK;
}

void key_census_close(key_census *c) {
    if (c != NULL) {
        buffer_free(&c->first_file);
        buffer_free(&c->first_names);
        free(c);
    }
}
