/* A path of "each" that matches nowhere, and the paths to suggest in its place. */
#include "reader/each.h"

#include "base/ascii.h"
#include "base/diagnostic.h"
#include "base/escape.h"
#include "options/warn.h"
#include "record/record_text.h"

enum { SAMPLED_BYTES = 1 << 20, MOST_PATHS = 1000, MOST_STEPS = 8, LONGEST_PATH = 200, MOST_LISTED = 24 };

typedef struct {
    const framing *framing;
    name_list *paths;
    buffer path, scratch;
    record_decoder decoder;
} path_search;

static recut_status append_step(path_search *s, field name, recut_error *err) {
    slice text = slice_of("*");
    TRY(name.kind != FIELD_MISSING ? field_text(s->framing, name, &s->scratch, &text, err) : RECUT_OK);
    TRY(buffer_append(&s->path, "/", s->path.length > 0, err));
    for (size_t i = 0; i < min_size(text.length, LONGEST_PATH + 1); i++) {
        const char *escape = text.data[i] == '/' ? "~1" : text.data[i] == '~' ? "~0" : NULL;
        TRY(escape != NULL ? buffer_append(&s->path, escape, 2, err)
                           : buffer_append(&s->path, text.data + i, 1, err));
    }
    return RECUT_OK;
}

static recut_status note_paths(path_search *s, field value, size_t steps, recut_error *err) {
    const size_t length = s->path.length;
    const bool holds_items = value.kind == FIELD_ARRAY || (value.kind == FIELD_ELEMENT && steps > 0);
    if (length > LONGEST_PATH || s->paths->count == MOST_PATHS) {
        return RECUT_OK;
    }
    if (holds_items && name_list_search(s->paths, buffer_slice(&s->path)) == NAME_ABSENT) {
        TRY(name_list_add(s->paths, buffer_slice(&s->path), err));
    }
    child_walk walk = children_of(s->framing, value);
    for (child_field child; steps < MOST_STEPS && children_next(&walk, &child); s->path.length = length) {
        TRY(append_step(s, child.name, err));
        TRY(note_paths(s, child.value, steps + 1, err));
    }
    return RECUT_OK;
}

static recut_status sample_records(item_census *c, const item_path *each, const batch *b, path_search *s,
                                   recut_error *err) {
    TRY(buffer_reserve(&s->path, LONGEST_PATH, err));
    for (size_t i = 0; i < ARRAY_COUNT(b->items->spans) && c->sampled_bytes < SAMPLED_BYTES; i++) {
        const span bounds = b->items->spans.items[i];
        slice record = {b->bytes + bounds.begin, bounds.end - bounds.begin};
        c->sampled_bytes += record.length;
        TRY(record_as_text(s->framing, &s->decoder, &record, err));
        TRY(note_paths(s, each->record_syntax->root(record), 0, err));
    }
    return RECUT_OK;
}

recut_status item_census_add(item_census *c, const item_path *each, const batch *b, recut_error *err) {
    if (b->items == NULL) {
        return RECUT_OK;
    }
    c->reach.matched = max_size(c->reach.matched, b->items->reach.matched);
    c->reach.opened = max_size(c->reach.opened, b->items->reach.opened);
    if (c->reach.matched == ARRAY_COUNT(each->path.steps)) {
        return RECUT_OK;
    }
    c->records += ARRAY_COUNT(b->items->spans);
    path_search s = {.framing = &b->input->framing, .paths = &c->others};
    recut_status status = sample_records(c, each, b, &s, err);
    buffer_free(&s.path);
    buffer_free(&s.scratch);
    record_decoder_free(&s.decoder);
    return status;
}

static const char *last_step(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

/* Those that end as the wanted one does come first, and then the shortest. */
static size_t rank_of(const char *path, const char *wanted) {
    size_t steps = 1;
    for (const char *at = path; (at = strchr(at, '/')) != NULL; at++) {
        steps++;
    }
    return is_word_in_any_case(last_step(path), last_step(wanted)) ? 0 : steps;
}

static recut_status list_paths(const name_list *paths, const char *wanted, buffer *out, recut_error *err) {
    enum { MOST_TEXT = 1500 };
    size_t listed = 0;
    for (size_t rank = 0; rank <= MOST_STEPS; rank++) {
        for (size_t i = 0; i < paths->count && listed < MOST_LISTED && out->length < MOST_TEXT; i++) {
            const char *path = (const char *)name_at(paths, i).data;
            if (rank_of(path, wanted) == rank) {
                TRY(buffer_printf(out, err, "%s'%s'", listed++ > 0 ? ", " : "the first records have ",
                                  ESCAPED(path)));
            }
        }
    }
    return buffer_printf(out, err, "%s",
                         listed == 0             ? "the first records hold no list"
                         : listed < paths->count ? ", ...; `recut inspect` shows them all"
                                                 : "");
}

/* A schema vouches for the shape of the input, so there one file may well have no items. */
recut_status item_census_finish(const item_census *c, const item_path *each, const framing *f, bool silent,
                                recut_error *err) {
    const char *wanted = option_string(&f->options->each);
    const bool ends_in_empty_lists = c->reach.opened > c->reach.matched;
    if (c->reach.matched == ARRAY_COUNT(each->path.steps) || ends_in_empty_lists || c->records == 0) {
        return RECUT_OK;
    }
    buffer list = {0};
    recut_status status = list_paths(&c->others, wanted, &list, err);
    if (status == RECUT_OK && f->options->schema.data == NULL) {
        status = FAIL_AS(err, EACH_IN_NO_RECORD, NULL, ESCAPED(wanted), option_string(&list));
    } else if (status == RECUT_OK && !silent) {
        WARN(f->options, EACH_NEVER_FOUND, NULL, ESCAPED(wanted), option_string(&list));
    }
    buffer_free(&list);
    return status;
}

void item_census_free(item_census *c) {
    name_list_free(&c->others);
}
