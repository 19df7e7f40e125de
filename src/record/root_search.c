#include "record/root_search.h"

#include "base/diagnostic.h"
#include "base/escape.h"
#include "base/os.h"
#include "fields/outline.h"
#include "framing/document_root.h"
#include "reader/surroundings.h"
#include "record/path_walk.h"
#include "record/record_text.h"
#include "source/file.h"

/* Where names repeat, only the root's end proves that a key has all its matches. So keys that have some are
 * taken as settled at the first record, or after this much, and the scan refuses a further one. */
#define FIRST_CHECK MIB

typedef struct {
    const framing *framing;
    const outline_type *type;
    path_tree tree;
    ARRAY_OF(size_t) nodes; /* one for each of the outline's paths */
    outline outline;
    document_root *root;
    bool has_passed_record;
    bool has_failed; /* for a cause of its own, whose message names no file */

    path_walk walk;
    record_decoder decoder;
} root_search;

static recut_status add_keys(root_search *s, const key_list *list, recut_error *err) {
    for (const record_key *key = list->keys.items; key < list->keys.items + ARRAY_COUNT(list->keys); key++) {
        size_t node = 0;
        if (key->kind == KEY_ROOT) {
            TRY(ARRAY_APPEND(s->outline.paths, (&(outline_path){.key = key->text, .path = &key->path}), err));
            TRY(path_tree_add(&s->tree, &key->path, &node, err));
            TRY(ARRAY_APPEND(s->nodes, &node, err));
        }
    }
    return RECUT_OK;
}

static recut_status close_outline(root_search *s, recut_error *err) {
    buffer *out = &s->root->outline;
    out->length = 0;
    TRY(buffer_append(out, s->outline.text.data, s->outline.text.length, err));
    return s->type->close(&s->outline, out, err);
}

/* Adds the names by which P could match again in the levels that are open. RECUT_END if it wants those too.
 */
static recut_status add_settled_names(root_search *s, const outline_path *p, recut_error *err) {
    for (size_t i = 0; i <= p->reached && i < ARRAY_COUNT(p->path->steps); i++) {
        const path_step *step = &p->path->steps.items[i];
        TRY(step->takes_all ? RECUT_END : RECUT_OK);
        if (!step->is_attribute && step->place == 0) {
            TRY(ARRAY_APPEND(s->root->names, (&(settled_name){i + 1, step->name, p->key}), err));
        }
    }
    return RECUT_OK;
}

/* RECUT_END unless each key is done or has a match. */
static recut_status check_matches(root_search *s, recut_error *err) {
    const framing *f = s->framing;
    field root;
    TRY(close_outline(s, err));
    slice text = buffer_slice(&s->root->outline);
    TRY(record_as_text(f, &s->decoder, &text, err));
    TRY(record_root(f, &s->decoder, text, &root, err));
    TRY(path_walk_begin(&s->walk, &s->tree, f, err));
    TRY(path_walk_run(&s->walk, root, err));
    for (size_t i = 0; i < ARRAY_COUNT(s->nodes); i++) {
        const outline_path *p = &s->outline.paths.items[i];
        if (!p->is_done) {
            TRY(s->walk.nodes.items[s->nodes.items[i]].count > 0 ? add_settled_names(s, p, err) : RECUT_END);
        }
    }
    return RECUT_OK;
}

/* RECUT_END if it can. */
static recut_status settle_early(root_search *s, recut_error *err) {
    recut_status status = s->framing->syntax->names_repeat ? check_matches(s, err) : RECUT_END;
    if (status == RECUT_END) {
        s->root->names.bytes.length = 0;
        return RECUT_OK;
    }
    return status == RECUT_OK ? RECUT_END : status;
}

static recut_status take_between(root_search *s, uint64_t offset, slice bytes, recut_error *err) {
    outline *o = &s->outline;
    const uint64_t end = offset + bytes.length;
    while (bytes.length > 0) {
        TRY(s->type->take(o, &bytes, err));
        s->root->settled_at = end - bytes.length;
        TRY(o->is_complete ? RECUT_END : RECUT_OK);
        if (o->is_paused) {
            o->is_paused = false;
            TRY(settle_early(s, err));
        }
    }
    return RECUT_OK;
}

static recut_status take_record(root_search *s, slice record, recut_error *err) {
    if (ARRAY_COUNT(s->outline.levels) == 0) {
        s->root->is_record = true;
        return RECUT_END;
    }
    TRY(s->type->pass_record != NULL ? s->type->pass_record(&s->outline, record, err) : RECUT_OK);
    const bool is_first = !s->has_passed_record;
    s->has_passed_record = true;
    return is_first ? settle_early(s, err) : RECUT_OK;
}

static recut_status take_piece(void *context, piece_kind kind, uint64_t offset, slice bytes,
                               recut_error *err) {
    root_search *s = context;
    recut_status status = RECUT_OK;
    if (kind != PIECE_BAD) {
        status = kind == PIECE_RECORD ? take_record(s, bytes, err) : take_between(s, offset, bytes, err);
    } else if (s->outline.is_copying) {
        status = FAIL_AS(err, ROOT_DAMAGED, NULL);
    }
    s->has_failed = status > RECUT_END;
    return status;
}

static recut_status refuse_second_reading(const root_search *s, const read_config *config, recut_error *err) {
    const outline_path *p = s->outline.paths.items;
    for (size_t i = 0; i < ARRAY_COUNT(s->nodes); i++) {
        const bool has_match = s->walk.tree != NULL && s->walk.nodes.items[s->nodes.items[i]].count > 0;
        if (!s->outline.paths.items[i].is_done && (p->is_done || !has_match)) {
            p = &s->outline.paths.items[i];
        }
    }
    return config->reads_splits ? FAIL_AS(err, ROOT_KEY_IN_TASK, NULL, ESCAPED(p->key))
                                : FAIL_AS(err, ROOT_KEY_IN_PIPE, NULL, ESCAPED(p->key));
}

static recut_status name_file(const input *in, recut_error *err) {
    const recut_error unplaced = *err;
    error_set(err, unplaced.code, 0, "%s: %s", ESCAPED(name_of_path(in->name)), unplaced.text);
    error_classify(err, error_diagnostic_id(&unplaced), in->name);
    return err->code;
}

static recut_status search(root_search *s, const unread_file *file, recut_error *err) {
    for (const record_validator *v = &file->config->validator; v != NULL; v = v->next) {
        TRY(v->root_keys != NULL ? add_keys(s, v->root_keys, err) : RECUT_OK);
    }
    TRY(path_tree_finish(&s->tree, s->framing->syntax, err));
    TRY(s->type->begin != NULL ? s->type->begin(&s->outline, err) : RECUT_OK);
    recut_status status = surroundings_read(file, (piece_taker){take_piece, s}, err);
    if (status > RECUT_END && !s->has_failed) {
        return status;
    }
    status = status == RECUT_END  ? refuse_second_reading(s, file->config, err)
             : status == RECUT_OK ? close_outline(s, err)
                                  : status;
    return status != RECUT_OK ? name_file(&file->file->input, err) : RECUT_OK;
}

static recut_status settle_root(const unread_file *file, recut_error *err) {
    framing *f = &file->file->input.framing;
    root_search s = {.framing = f,
                     .type = f->syntax->outline,
                     .outline = {.framing = f, .pauses_after = FIRST_CHECK},
                     .root = os_calloc(1, sizeof(document_root))};
    if (s.root == NULL) {
        return FAIL_MEMORY(err);
    }
    recut_status status = search(&s, file, err);
    f->root = s.root;
    buffer_free(&s.nodes.bytes);
    path_tree_free(&s.tree);
    outline_free(&s.outline);
    path_walk_free(&s.walk);
    record_decoder_free(&s.decoder);
    return status;
}

void root_search_request(record_validator *v, const key_list *list) {
    if (key_list_has_root_key(list)) {
        v->takes_apart = true;
        v->root_keys = list;
        v->settle_root = settle_root;
    }
}
