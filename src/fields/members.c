#include "fields/members.h"

#include "base/diagnostic.h"
#include "base/utf8.h"

/* Comments and white space between children are no text. */
static recut_status note_text(member_walk *w, field_decoder *d, recut_error *err) {
    slice text = without_white_space(w->walk.passed);
    if (!w->has_text && text.length > 0 && text.data[0] == '<') {
        TRY(decoded_text(d, (field){text, FIELD_ELEMENT, true}, &text, err));
        text = without_white_space(text);
    }
    w->has_text |= text.length > 0;
    return RECUT_OK;
}

recut_status members_next_of_element(member_walk *w, field_decoder *d, recut_error *err) {
    if (w->ended) {
        return RECUT_END;
    }
    w->ended = !children_next(&w->walk, &w->child);
    if (w->walk.fault != NULL) {
        return FAIL_AS(err, MALFORMED_RECORD, NULL, w->walk.fault);
    }
    TRY(note_text(w, d, err));
    if (w->ended) {
        w->name = slice_of(OWN_TEXT_NAME);
        w->child = (child_field){.value = w->walk.parent};
        return w->has_text ? RECUT_OK : RECUT_END;
    }
    w->name = w->child.name.raw;
    w->has_elements |= !w->child.is_attribute;
    if (w->child.is_attribute) {
        d->name.length = 0;
        TRY(buffer_append(&d->name, "@", 1, err));
        TRY(buffer_append(&d->name, w->name.data, w->name.length, err));
        w->name = buffer_slice(&d->name);
    }
    return RECUT_OK;
}

bool element_is_leaf(const framing *f, field *element) {
    child_walk walk = children_of(f, *element);
    child_field child;
    if (children_next(&walk, &child) || walk.fault != NULL) {
        return false;
    }
    element->raw = (slice){walk.passed.length > 0 ? walk.passed.data : element->raw.data, walk.passed.length};
    return true;
}

bool element_is_childless(const framing *f, field *element) {
    child_walk walk = children_of(f, *element);
    for (child_field child; children_next(&walk, &child);) {
        if (!child.is_attribute) {
            return false;
        }
    }
    if (walk.fault == NULL) {
        element->raw =
            (slice){walk.passed.length > 0 ? walk.passed.data : element->raw.data, walk.passed.length};
    }
    return walk.fault == NULL;
}

bool is_valid_name(slice name) {
    return name.length == 0 ||
           (memchr(name.data, '\0', name.length) == NULL && utf8_is_valid(name.data, name.length));
}
