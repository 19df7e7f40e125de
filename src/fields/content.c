/* The content of an element as one string. */
#include "fields/members.h"

#include "base/diagnostic.h"

/* Each level walks its bytes once more. */
enum { MOST_LEVELS = 100 };

static recut_status put_between(field_decoder *d, const char *before, slice middle, const char *after,
                                recut_error *err) {
    TRY(buffer_append(&d->markup, before, strlen(before), err));
    TRY(buffer_append(&d->markup, middle.data, middle.length, err));
    return buffer_append(&d->markup, after, strlen(after), err);
}

static recut_status put_passed(field_decoder *d, const child_walk *walk, recut_error *err) {
    slice text = walk->passed;
    TRY(text.length > 0 ? decoded_text(d, (field){text, FIELD_ELEMENT, true}, &text, err) : RECUT_OK);
    return text.length > 0 ? buffer_append(&d->markup, text.data, text.length, err) : RECUT_OK;
}

/* Below level 0 it first completes the start tag. */
static recut_status put_content(field_decoder *d, field element, int level, recut_error *err) {
    if (level > MOST_LEVELS) {
        return FAIL(err, RECUT_BAD_RECORD, "the elements in a string column nest more than %d levels deep",
                    MOST_LEVELS);
    }
    child_walk walk = children_of(d->framing, element);
    child_field child;
    bool more = children_next(&walk, &child);
    for (; more && child.is_attribute; more = children_next(&walk, &child)) {
        if (level > 0) {
            slice value;
            TRY(decoded_text(d, child.value, &value, err));
            TRY(put_between(d, " ", child.name.raw, "=", err));
            TRY(put_between(d, "\"", value, "\"", err));
        }
    }
    TRY(buffer_append(&d->markup, ">", level > 0, err));
    for (; more; more = children_next(&walk, &child)) {
        TRY(put_passed(d, &walk, err));
        TRY(put_between(d, "<", child.name.raw, "", err));
        TRY(put_content(d, child.value, level + 1, err));
        TRY(put_between(d, "</", child.name.raw, ">", err));
    }
    if (walk.fault != NULL) {
        return FAIL_AS(err, MALFORMED_RECORD, NULL, walk.fault);
    }
    return put_passed(d, &walk, err);
}

recut_status element_markup(field_decoder *d, field element, field *text, recut_error *err) {
    buffer_recycle(&d->markup);
    TRY(put_content(d, element, 0, err));
    *text = (field){buffer_slice(&d->markup), FIELD_TEXT, false};
    return RECUT_OK;
}
