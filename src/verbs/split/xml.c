/* Each part is a document: the prolog, then the start tags that are open around its records, which close and
 * open between records as they do in the input. Other content of those ancestors is left out. */
#include "base/escape.h"
#include "framing/xml/declaration.h"
#include "framing/xml/names.h"
#include "options/value.h"
#include "options/warn.h"
#include "source/file.h"
#include "verbs/split/layout.h"
#include "verbs/split/leading_space.h"

#include "base/ascii.h"

#include <inttypes.h>

/* An open element. Its leading space and start tag lie in the opening, from BEGIN on. */
typedef struct {
    size_t begin, tag, name_length;
    size_t closing_length; /* of its end tag and those of the elements around it */
    uint64_t left_out_before;
} ancestor;

typedef struct {
    buffer opening; /* the prolog, and each ancestor */
    ARRAY_OF(ancestor) ancestors;
    leading_space before;
    bool in_prolog, is_damaged;
    bool is_new_file, is_new_document; /* since the last record */

    /* Of this file: the outermost elements that hold no record, and whether an ancestor has text. */
    uint64_t left_out;
    escaped_text first_left_out;
    bool drops_text;

    /* Of the last record. */
    size_t kept;    /* how many of its ancestors have stayed open */
    size_t depth;   /* how many it had */
    buffer root;    /* its opening, as far as the end of the outermost start tag */
    buffer closing; /* its ancestors' end tags, and a line end */
    size_t closing_tags_length, root_space_length; /* the latter is in no closing_length */
    buffer separator;
} xml_state;

static size_t depth_of(const xml_state *s) {
    return ARRAY_COUNT(s->ancestors);
}

static ancestor *ancestor_at(const xml_state *s, size_t level) {
    return s->ancestors.items + level;
}

/* Where the opening goes on after its prolog and first LEVELS ancestors. */
static size_t opening_through(const xml_state *s, size_t levels) {
    return levels < depth_of(s) ? ancestor_at(s, levels)->begin : s->opening.length;
}

static recut_status append(buffer *out, slice bytes, recut_error *err) {
    return buffer_append(out, bytes.data, bytes.length, err);
}

static void begin_prolog(xml_state *s) {
    s->opening.length = s->ancestors.bytes.length = s->kept = 0;
    s->in_prolog = s->is_new_document = true;
}

static recut_status begin_file(void *state, const input *in, recut_error *err) {
    (void)in, (void)err;
    xml_state *s = state;
    begin_prolog(s);
    s->is_new_file = true;
    s->is_damaged = s->drops_text = false;
    s->before.length = s->left_out = 0;
    return RECUT_OK;
}

/* Input in a known encoding is UTF-8 by now, whatever its declaration said. */
static recut_status add_declaration(xml_state *s, const input *in, slice declaration, recut_error *err) {
    slice name = xml_declared_encoding(declaration);
    bool is_utf8 = equal_in_any_case(name, slice_of("UTF-8"));
    if (name.data == NULL || is_utf8 || (!in->framing.encoding_is_known && !xml_encoding_is_wide(name))) {
        return append(&s->opening, declaration, err);
    }
    size_t before = (size_t)(name.data - declaration.data);
    TRY(append(&s->opening, (slice){declaration.data, before}, err));
    TRY(append(&s->opening, slice_of("UTF-8"), err));
    return append(&s->opening, (slice){name.data + name.length, declaration.length - before - name.length},
                  err);
}

static recut_status take_other(xml_state *s, const input *in, slice markup, recut_error *err) {
    bool is_declaration = xml_is_declaration(markup);
    if (depth_of(s) == 0 &&
        (is_declaration || (!s->in_prolog && starts_with(markup, slice_of("<!DOCTYPE"))))) {
        begin_prolog(s);
    }
    if (!s->in_prolog) {
        return RECUT_OK;
    }
    return is_declaration ? add_declaration(s, in, markup, err) : append(&s->opening, markup, err);
}

static recut_status open_element(xml_state *s, slice tag, slice name, recut_error *err) {
    size_t depth = depth_of(s);
    size_t space_length = depth > 0 ? s->before.length : 0;
    ancestor opened = {s->opening.length, s->opening.length + space_length, name.length,
                       space_length + name.length + strlen("</>"), s->left_out};
    opened.closing_length += depth > 0 ? ancestor_at(s, depth - 1)->closing_length : 0;
    TRY(buffer_append(&s->opening, s->before.bytes, space_length, err));
    TRY(append(&s->opening, tag, err));
    return ARRAY_APPEND(s->ancestors, &opened, err);
}

/* What was left out inside the element is counted with it. */
static void leave_out(xml_state *s, slice name, uint64_t left_out_before) {
    enum { MOST_NAME_BYTES = 80 };
    if (left_out_before == 0) {
        s->first_left_out = escaped_excerpt(name.data, name.length, MOST_NAME_BYTES);
    }
    s->left_out = left_out_before + 1;
}

static void close_element(xml_state *s) {
    if (depth_of(s) > 0) {
        const ancestor *a = ancestor_at(s, depth_of(s) - 1);
        if (depth_of(s) > s->kept) {
            leave_out(s, (slice){s->opening.data + a->tag + 1, a->name_length}, a->left_out_before);
        }
        s->opening.length = a->begin;
        s->ancestors.bytes.length -= sizeof(ancestor);
        s->kept = min_size(s->kept, depth_of(s));
    }
}

/* A tag with the records' name that is in no record is part of a bad stretch. After a start tag, as after
 * broken markup, that runs to the next record. */
static recut_status take_markup(xml_state *s, const input *in, slice bytes, xml_markup markup,
                                recut_error *err) {
    if (markup.kind == XML_TEXT || markup.kind == XML_OTHER) {
        return take_other(s, in, bytes, err);
    }
    s->in_prolog = false;
    bool is_stray = xml_is_namesake(&in->framing, markup.name);
    if (markup.kind == XML_END_TAG) {
        if (!is_stray) {
            close_element(s);
        }
        return RECUT_OK;
    }
    s->is_damaged = is_stray || markup.kind == XML_UNCLOSED || markup.kind == XML_BROKEN;
    if (markup.kind == XML_EMPTY_TAG && !is_stray) {
        leave_out(s, markup.name, s->left_out);
    }
    return markup.kind == XML_START_TAG && !is_stray ? open_element(s, bytes, markup.name, err) : RECUT_OK;
}

static recut_status take_text(xml_state *s, slice text, recut_error *err) {
    for (size_t i = 0; i < text.length && !s->drops_text && depth_of(s) > 0; i++) {
        s->drops_text = !is_white_space(text.data[i]);
    }
    leading_space_follow(&s->before, text);
    return s->in_prolog ? append(&s->opening, text, err) : RECUT_OK;
}

static recut_status take_gap(void *state, const batch *b, size_t from, size_t to, recut_error *err) {
    xml_state *s = state;
    size_t at = from;
    while (at < to && !s->is_damaged) {
        const uint8_t *open = memchr(b->bytes + at, '<', to - at);
        size_t end = open != NULL ? (size_t)(open - b->bytes) : to;
        if (end > at) {
            TRY(take_text(s, (slice){b->bytes + at, end - at}, err));
        } else {
            /* No cut lies inside markup, so a < that ends a batch is text. */
            xml_markup markup = xml_read_markup((slice){b->bytes, b->length}, at);
            end = min_size(max_size(markup.end, at + 1), to);
            markup.kind = end == at + 1 && end == b->length ? XML_TEXT : markup.kind;
            TRY(take_markup(s, b->input, (slice){b->bytes + at, end - at}, markup, err));
            s->before.length = 0;
        }
        at = end;
    }
    leading_space_follow(&s->before, (slice){b->bytes + at, to - at});
    if (s->opening.length > b->input->framing.max_record) {
        return FAIL(err, RECUT_LIMIT,
                    "%s: the prolog and ancestors that each part repeats exceed %s; raise --max-record",
                    ESCAPED(b->input->name), size_spelled(b->input->framing.max_record).text);
    }
    return RECUT_OK;
}

static recut_status make_closing(xml_state *s, recut_error *err) {
    slice line_end = leading_space_line_end(&s->before);
    s->closing.length = 0;
    for (size_t level = depth_of(s); level-- > 0;) {
        const ancestor *a = ancestor_at(s, level);
        TRY(append(&s->closing, level > 0 ? (slice){s->opening.data + a->begin, a->tag - a->begin} : line_end,
                   err));
        TRY(append(&s->closing, slice_of("</"), err));
        TRY(append(&s->closing, (slice){s->opening.data + a->tag + 1, a->name_length}, err));
        TRY(append(&s->closing, slice_of(">"), err));
    }
    s->closing_tags_length = s->closing.length;
    s->root_space_length = depth_of(s) > 0 ? line_end.length : 0;
    return append(&s->closing, line_end.length > 0 ? line_end : slice_of("\n"), err);
}

/* Documents with one prolog and one root start tag continue each other. */
static recut_status compare_roots(xml_state *s, recut_error *err) {
    slice root = {s->opening.data, opening_through(s, 1)};
    if (s->kept > 0 || (depth_of(s) == 0 && s->depth == 0)) {
        return RECUT_OK;
    }
    s->kept = depth_of(s) > 0 && s->depth > 0 && slice_equal(root, buffer_slice(&s->root));
    s->root.length = 0;
    return append(&s->root, root, err);
}

/* Closes what the last record had open and this one has not, and opens the rest of this one's ancestors. */
static recut_status make_separator(xml_state *s, recut_error *err) {
    size_t closed = s->closing_tags_length;
    if (s->kept > 0) {
        closed -= ancestor_at(s, s->kept - 1)->closing_length + s->root_space_length;
    }
    bool repeats_prolog = s->kept == 0 && s->is_new_document;
    size_t from = repeats_prolog ? 0 : opening_through(s, s->kept);
    s->separator.length = 0;
    TRY(buffer_append(&s->separator, s->closing.data, repeats_prolog ? s->closing.length : closed, err));
    TRY(buffer_append(&s->separator, s->opening.data + from, s->opening.length - from, err));
    return depth_of(s) > 0 || !repeats_prolog ? append(&s->separator, leading_space_slice(&s->before), err)
                                              : RECUT_OK;
}

static recut_status take_record(void *state, const batch *b, size_t index, part_writer *d, recut_error *err) {
    xml_state *s = state;
    TRY(buffer_reserve(&s->opening, sizeof s->before.bytes, err));
    TRY(compare_roots(s, err));
    TRY(make_separator(s, err));
    TRY(make_closing(s, err));
    size_t space_length = depth_of(s) > 0 ? s->before.length : 0;
    memcpy(s->opening.data + s->opening.length, s->before.bytes, space_length);
    part_item p = layout_item(b, index);
    p.opening = (slice){s->opening.data, s->opening.length + space_length};
    p.separator = buffer_slice(&s->separator);
    p.closing = buffer_slice(&s->closing);
    p.obstacle =
        s->is_new_file && s->kept == 0 ? "its prolog or root is not that of the file before it" : NULL;
    s->kept = s->depth = depth_of(s);
    s->in_prolog = s->is_damaged = s->is_new_file = s->is_new_document = false;
    s->before.length = 0;
    return part_writer_take(d, &p, err);
}

static recut_status end_batch(void *state, const batch *b, part_writer *d, recut_error *err) {
    (void)err;
    const xml_state *s = state;
    const char *name = name_of_path(b->input->name);
    if (!b->last || s->is_new_file) {
        return RECUT_OK;
    }
    if (s->left_out > 0) {
        WARN(d->options, ELEMENTS_LEFT_OUT, name, s->left_out,
             s->left_out == 1 ? "element that holds" : "elements that hold", s->first_left_out.text);
    } else if (s->drops_text) {
        WARN(d->options, TEXT_LEFT_OUT, name);
    }
    return RECUT_OK;
}

static void free_state(void *state) {
    xml_state *s = state;
    buffer_free(&s->opening);
    buffer_free(&s->ancestors.bytes);
    buffer_free(&s->root);
    buffer_free(&s->closing);
    buffer_free(&s->separator);
}

const layout layout_xml = {sizeof(xml_state), begin_file, take_gap, take_record, end_batch, free_state};
