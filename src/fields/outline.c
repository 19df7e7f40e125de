#include "fields/outline.h"

#include "base/diagnostic.h"
#include "options/value.h"

const path_step *outline_next_step(const outline *o, const outline_path *p) {
    bool is_here = !p->is_done && p->reached + 1 == ARRAY_COUNT(o->levels);
    return is_here && p->reached < ARRAY_COUNT(p->path->steps) ? &p->path->steps.items[p->reached] : NULL;
}

child_role outline_enter_child(outline_path *p, child_role role) {
    return ++p->reached == ARRAY_COUNT(p->path->steps) || role == CHILD_AT_PATH_END ? CHILD_AT_PATH_END
                                                                                    : CHILD_ON_PATH;
}

static bool has_taken_all(const outline_path *p) {
    bool takes_all = false;
    for (size_t i = 0; i < p->reached; i++) {
        takes_all |= p->path->steps.items[i].takes_all;
    }
    return takes_all;
}

void outline_leave_child(outline *o) {
    const size_t depth = ARRAY_COUNT(o->levels);
    o->is_copying = false;
    o->is_complete = true;
    for (outline_path *p = o->paths.items; p < o->paths.items + ARRAY_COUNT(o->paths); p++) {
        if (depth == 0) {
            p->is_done = true;
        } else if (p->reached == depth) {
            p->is_done |= !o->framing->syntax->names_repeat && !has_taken_all(p);
            p->reached--;
        }
        o->is_complete &= p->is_done;
    }
}

recut_status outline_append(outline *o, slice bytes, recut_error *err) {
    if (o->text.length + bytes.length > o->framing->max_lookahead) {
        return FAIL_AS(err, ROOT_TOO_LONG, NULL, size_spelled(o->framing->max_lookahead).text);
    }
    return buffer_append(&o->text, bytes.data, bytes.length, err);
}

void outline_free(outline *o) {
    buffer_free(&o->paths.bytes);
    buffer_free(&o->text);
    buffer_free(&o->levels.bytes);
}
