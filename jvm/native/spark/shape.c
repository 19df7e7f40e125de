#include "shape.h"

#include "base/diagnostic.h"

recut_status shape_add_member(shape_tree *tree, spark_shape *s, slice name, recut_error *err) {
    enum { MOST_SHAPES = 32768 };
    if (++tree->size > MOST_SHAPES) {
        return FAIL(err, RECUT_LIMIT,
                    "the records have more than %d different fields\n"
                    "  give a schema, with a map for an object whose keys vary",
                    MOST_SHAPES);
    }
    TRY(ARRAY_APPEND(s->members, &(spark_shape){0}, err));
    return name.data != NULL ? name_list_add(&s->names, name, err) : RECUT_OK;
}

recut_status shape_member(shape_tree *tree, spark_shape *s, slice name, spark_shape **member,
                          recut_error *err) {
    size_t index = (tree->root.seen & SHAPE_IN_ANY_CASE) != 0 ? name_list_search_any_case(&s->names, name)
                                                              : name_list_search(&s->names, name);
    if (index == NAME_ABSENT) {
        index = s->names.count;
        TRY(shape_add_member(tree, s, name, err));
    }
    *member = &s->members.items[index];
    return RECUT_OK;
}

/* On the wire each member follows it: a name, a NUL, and a shape. */
typedef struct {
    uint32_t seen, whole_digits, scale, names, members;
} plain_shape;

recut_status shape_encode(const spark_shape *s, buffer *out, recut_error *err) {
    const plain_shape plain = {s->seen, s->whole_digits, s->scale, (uint32_t)s->names.count,
                               (uint32_t)ARRAY_COUNT(s->members)};
    TRY(buffer_append(out, &plain, sizeof plain, err));
    for (size_t i = 0; i < plain.members; i++) {
        const slice name = i < plain.names ? name_at(&s->names, i) : slice_of("");
        TRY(buffer_append(out, name.data, name.length + 1, err));
        TRY(shape_encode(&s->members.items[i], out, err));
    }
    return RECUT_OK;
}

static recut_status refuse(recut_error *err) {
    return FAIL(err, RECUT_USAGE, "a task has sent column types that this release of recut cannot read");
}

/* By position, the first rows that there are say which columns there are. */
static recut_status merge(shape_tree *tree, spark_shape *s, slice *rest, size_t depth, recut_error *err) {
    plain_shape plain;
    if (rest->length < sizeof plain || depth > MOST_TYPE_DEPTH) {
        return refuse(err);
    }
    memcpy(&plain, rest->data, sizeof plain);
    *rest = slice_from(*rest, sizeof plain);
    s->seen |= plain.seen;
    s->whole_digits = (uint8_t)max_size(s->whole_digits, plain.whole_digits);
    s->scale = (uint8_t)max_size(s->scale, plain.scale);
    const size_t names = ARRAY_COUNT(s->members) == 0 ? plain.names : 0;
    for (size_t i = 0; i < plain.members; i++) {
        const uint8_t *end = memchr(rest->data, '\0', rest->length);
        if (end == NULL) {
            return refuse(err);
        }
        const slice name = {rest->data, (size_t)(end - rest->data)};
        *rest = slice_from(*rest, name.length + 1);
        spark_shape *member = NULL;
        if ((s->seen & SHAPE_BY_POSITION) == 0) {
            TRY(shape_member(tree, s, name, &member, err));
        } else {
            TRY(i == ARRAY_COUNT(s->members) ? shape_add_member(tree, s, i < names ? name : (slice){0}, err)
                                             : RECUT_OK);
            member = &s->members.items[i];
        }
        TRY(merge(tree, member, rest, depth + 1, err));
    }
    return RECUT_OK;
}

recut_status shape_merge_encoded(shape_tree *tree, slice encoded, recut_error *err) {
    return merge(tree, &tree->root, &encoded, 0, err);
}

void shape_free(spark_shape *s) {
    for (size_t i = 0; i < ARRAY_COUNT(s->members); i++) {
        shape_free(&s->members.items[i]);
    }
    buffer_free(&s->members.bytes);
    name_list_free(&s->names);
}
