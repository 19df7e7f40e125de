/* The children of a field as the members of a struct: an attribute is @NAME, and an element that has text
 * of its own gives all its text last, as #text. */
#ifndef RECUT_FIELDS_MEMBERS_H
#define RECUT_FIELDS_MEMBERS_H

#include "fields/json/children_kernel.h"

/* The member that holds the text of an element that is a struct. */
#define OWN_TEXT_NAME "#text"

/* One thread's working memory. Starts as all zeros. */
typedef struct {
    const framing *framing;
    buffer name, text, markup;
} field_decoder;

static inline recut_status decoded_text(field_decoder *d, field which, slice *text, recut_error *err) {
    return field_text(d->framing, which, &d->text, text, err);
}

static inline void field_decoder_free(field_decoder *d) {
    buffer_free(&d->name);
    buffer_free(&d->text);
    buffer_free(&d->markup);
}

typedef struct {
    child_walk walk;
    child_field child; /* the last one given */
    slice name;        /* its name, which lasts until the decoder serves another walk */
    size_t from;       /* where the walk was before it */
    bool has_text, has_elements, ended;
} member_walk;

static inline void members_begin(member_walk *w, const framing *f, const field *parent) {
    w->walk = children_of(f, (field){0});
    field_copy(&w->walk.parent, parent);
    w->has_text = w->has_elements = w->ended = false;
}

/* Whether the last one given is #text. Its value is then the parent, to be taken as text. */
static inline bool member_is_own_text(const member_walk *w) {
    return w->ended;
}

/* Whether others may have the name of the last one given, and then make a list with it. */
static inline bool member_may_repeat(const member_walk *w) {
    return w->child.value.kind == FIELD_ELEMENT || w->walk.framing->syntax->is_flat;
}

/* After the last: whether an element may have text, though all of it lies in its children. */
static inline bool members_hide_text(const member_walk *w) {
    return w->has_elements && !w->has_text;
}

recut_status members_next_of_element(member_walk *w, field_decoder *d, recut_error *err);

/* Returns RECUT_END after the last, and RECUT_BAD_RECORD, with a text that names no place, for a malformed
 * element.
 */
static inline recut_status members_next(member_walk *w, field_decoder *d, recut_error *err) {
    if (w->walk.parent.kind == FIELD_ELEMENT) {
        return members_next_of_element(w, d, err);
    }
    w->from = w->walk.at;
    return children_next(&w->walk, &w->child) ? field_text(d->framing, w->child.name, &d->name, &w->name, err)
                                              : RECUT_END;
}

/* The quick way to a member that is expected next, which gives only its value. */
static inline bool members_next_with(member_walk *w, const member_prefix *prefix) {
    return next_json_member_with(&w->walk, prefix, &w->child.value);
}

/* After members_next: lets members_next_with find that member in later records. */
static inline void members_learn(const member_walk *w, member_prefix *prefix) {
    if (w->walk.parent.kind == FIELD_OBJECT) {
        member_prefix_learn(prefix, &w->walk, w->from, &w->child.value);
    }
}

/* Whether an element is mere text, with no attribute and no child. *ELEMENT then loses its tags. */
bool element_is_leaf(const framing *f, field *element);

/* The same, but it may have attributes. */
bool element_is_childless(const framing *f, field *element);

/* *TEXT is the element's content, as Spark's reader makes one string of it: its text decoded, with a start
 * tag and an end tag for each element in it. It lasts until the next call. Returns RECUT_BAD_RECORD, with a
 * text that names no place, if it is malformed or too deep. */
recut_status element_markup(field_decoder *d, field element, field *text, recut_error *err);

/* Whether Arrow can take it as a name: UTF-8 with no NUL. */
bool is_valid_name(slice name);

#endif
