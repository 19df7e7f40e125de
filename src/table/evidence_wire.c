/* Evidence as bytes: each node is a plain struct, followed by the name and the node of each member. */
#include "table/evidence.h"

typedef struct {
    uint32_t seen, members;
    scalar_evidence scalars;
} node;

recut_status evidence_encode(const evidence *e, buffer *out, recut_error *err) {
    node plain = {.seen = e->seen, .members = (uint32_t)e->names.count, .scalars = e->scalars};
    TRY(buffer_append(out, &plain, sizeof plain, err));
    for (size_t i = 0; i < e->names.count; i++) {
        slice name = name_at(&e->names, i);
        TRY(buffer_append(out, name.data, name.length + 1, err));
        TRY(evidence_encode(&e->members.items[i], out, err));
    }
    return RECUT_OK;
}

static recut_status refuse(recut_error *err) {
    return FAIL(err, RECUT_USAGE, "a task has sent column types that this release of recut cannot read");
}

static recut_status decode(slice *rest, size_t depth, evidence_tree *tree, evidence *e, recut_error *err) {
    node plain;
    if (rest->length < sizeof plain || depth > MOST_TYPE_DEPTH) {
        return refuse(err);
    }
    memcpy(&plain, rest->data, sizeof plain);
    *rest = (slice){rest->data + sizeof plain, rest->length - sizeof plain};
    e->seen = plain.seen;
    e->scalars = plain.scalars;
    char *texts[] = {e->scalars.example, e->scalars.marks.first_misfit, e->scalars.formats.first_misfit};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        texts[i][EXAMPLE_BYTES - 1] = '\0';
    }
    if (evidence_is_map(e) && plain.members != 1) {
        return refuse(err);
    }
    for (size_t i = 0; i < plain.members; i++) {
        slice name = {rest->data, strnlen((const char *)rest->data, rest->length)};
        if (name.length == rest->length || (depth > 0 && i == MOST_KEYS)) {
            return refuse(err);
        }
        *rest = (slice){rest->data + name.length + 1, rest->length - name.length - 1};
        TRY(evidence_add_member(tree, e, name, err));
        TRY(decode(rest, depth + 1, tree, &e->members.items[i], err));
    }
    return RECUT_OK;
}

recut_status evidence_merge_encoded(evidence_tree *tree, slice later, recut_error *err) {
    evidence_tree decoded = {0};
    recut_status status = decode(&later, 0, &decoded, &decoded.root, err);
    if (status == RECUT_OK) {
        status = later.length == 0 ? evidence_merge(tree, &decoded, err) : refuse(err);
    }
    evidence_tree_free(&decoded);
    return status;
}
