#include "framing/xml/elements.h"

#include "base/diagnostic.h"
#include "base/escape.h"
#include "framing/document_root.h"
#include "framing/marks.h"
#include "framing/xml/doctype.h"
#include "framing/xml/names.h"
#include "framing/xml/orphans.h"
#include "framing/xml/tags_kernel.h"

enum { OPEN_SLOTS = 2 * MOST_NESTING };

/* The namesakes that are open at a place, outermost first. When a record turns out never to close, reading
 * resumes at the next of them, and its search for an end tag goes on from that place: so a run of unclosed
 * records is searched once. */
typedef struct {
    uint32_t begins[OPEN_SLOTS]; /* a ring */
    uint8_t names[OPEN_SLOTS];   /* their places in the list */
    size_t first, count;
    size_t at;
} open_elements;

typedef struct {
    const framing *f;
    scan *s;
    size_t nested_at; /* the last section seen in a record that holds the opening of another, or 0 */
    xml_section_ends ends;
    xml_outlook outlook;
    open_elements unclosed, spare;
} xml_scan;

/* Broken and unclosed ones too. */
static bool is_record_start(const framing *f, const uint8_t *bytes, size_t at, xml_markup m) {
    return m.name.data == bytes + at + 1 && xml_is_namesake(f, m.name);
}

/* The first < from FROM on, or the window's length. */
static size_t next_bracket(const xml_scan *x, size_t from) {
    const scan *s = x->s;
    const uint8_t *at = from < s->length ? memchr(s->bytes + from, '<', s->length - from) : NULL;
    return at != NULL ? (size_t)(at - s->bytes) : s->length;
}

/* The search for a section's end is never repeated, so only other markup wastes any. */
static size_t waste_of(xml_markup m, size_t at) {
    return m.fault != NULL && m.section == XML_NO_SECTION ? m.end - at : 0;
}

static bool holds_opening(const scan *s, xml_markup m, size_t at) {
    return m.kind == XML_OTHER && m.section != XML_NO_SECTION &&
           xml_section_holds_opening(m.section, (slice){s->bytes + at, m.end - at});
}

/* Resumes at the next record. RECUT_END if the window ends too soon to tell where that is. */
static recut_status recover(xml_scan *x, bad_stretch bad, size_t wasted, recut_error *err) {
    const framing *f = x->f;
    scan *s = x->s;
    if (!scan_recovers(f, s)) {
        return scan_halt(s, bad, err);
    }
    view v = scan_view(s, bad.begin, f->max_record + f->max_lookahead);
    size_t may_waste = scan_may_waste(f, s, bad.begin);
    xml_markup own = xml_read_markup_again(v.bytes, bad.begin, &x->ends);
    size_t at = own.fault == NULL ? own.end : bad.begin + 1;
    while ((at = min_size(next_bracket(x, at), v.bytes.length)) < v.bytes.length && wasted <= may_waste) {
        xml_markup m = xml_read_markup_again(v.bytes, at, &x->ends);
        if (m.kind == XML_UNCLOSED && !v.limited && !v.final) {
            return RECUT_END;
        }
        if (is_record_start(f, s->bytes, at, m)) {
            break;
        }
        if (at - bad.begin >= f->max_record) {
            return scan_set_aside(f, s, bad, (resumption){at + 1, at + 1, wasted}, err);
        }
        wasted += waste_of(m, at);
        at = m.fault != NULL ? at + 1 : m.end;
    }
    if (at == v.bytes.length && !v.limited && !v.final && wasted <= may_waste) {
        return RECUT_END;
    }
    size_t end = at;
    while (is_white_space(s->bytes[end - 1]) && !(at == v.bytes.length && v.limited)) {
        end--;
    }
    s->state.words[0] = at == s->length ? 0 : s->state.words[0]; /* the cut-off is this stretch */
    return scan_set_aside(f, s, bad, (resumption){end, at, wasted}, err);
}

static bad_stretch describe_markup(size_t begin, size_t at, xml_markup m) {
    size_t end = m.kind == XML_BROKEN ? m.end + 1 : m.end;
    return bad_on_line(BAD_RECORD(XML_FAULT, begin, end, m.fault), at);
}

/* The search that has come furthest with the record whose tag START is at BEGIN. */
static open_elements *search_for(xml_scan *x, size_t begin, xml_markup start) {
    open_elements *open = &x->unclosed;
    while (open->count > 0 && open->begins[open->first] < begin) {
        open->first = (open->first + 1) % OPEN_SLOTS;
        open->count--;
    }
    if (open->count > 0 && open->begins[open->first] == begin) {
        return open;
    }
    open = open->count > 0 ? &x->spare : open;
    open->first = 0;
    open->count = 1;
    open->begins[0] = (uint32_t)begin;
    open->names[0] = (uint8_t)xml_names_find(x->f, start.name);
    open->at = start.end;
    return open;
}

/* Pairs namesakes until none is open, too many are, or the view or its sound markup ends. Returns the last
 * markup read. */
static xml_markup close_elements(xml_scan *x, slice bytes, open_elements *open) {
    xml_markup m = {0};
    while (open->count > 0 && open->count <= MOST_NESTING &&
           (open->at = pass_plain_tags[x->f->isa](bytes, open->at, x->f->own)) < bytes.length) {
        m = xml_read_markup_again(bytes, open->at, &x->ends);
        if (m.fault != NULL) {
            break;
        }
        size_t name = xml_names_find(x->f, m.name);
        size_t next = open->first + open->count;
        if (name == XML_NO_NAME) {
            x->nested_at = holds_opening(x->s, m, open->at) ? max_size(x->nested_at, open->at) : x->nested_at;
        } else if (m.kind == XML_START_TAG) {
            open->begins[next % OPEN_SLOTS] = (uint32_t)open->at;
            open->names[next % OPEN_SLOTS] = (uint8_t)name;
            open->count++;
        } else if (m.kind == XML_END_TAG && name != open->names[(next - 1) % OPEN_SLOTS]) {
            return (xml_markup){XML_BROKEN, .end = m.end - 1,
                                .fault = "end tag does not match the element that is open"};
        } else {
            open->count -= m.kind == XML_END_TAG;
        }
        open->at = m.end;
    }
    return m;
}

/* The first comment in a record that holds the opening of another, or 0. */
static size_t find_nested_comment(xml_scan *x, size_t at, size_t end) {
    while ((at = next_bracket(x, at)) < end) {
        xml_markup m = xml_read_markup((slice){x->s->bytes, end}, at);
        if (m.section == XML_COMMENT && holds_opening(x->s, m, at)) {
            return at;
        }
        at = m.end;
    }
    return 0;
}

/* A comment that has lost its end runs on to that of the next. What lies between may as well have been meant
 * as comment, so no records are sought in it. */
static recut_status take_closed_record(xml_scan *x, size_t begin, size_t end, recut_error *err) {
    size_t comment = x->nested_at > begin ? find_nested_comment(x, begin, end) : 0;
    if (comment != 0) {
        return scan_pass_bad(x->f, x->s, bad_on_line(BAD_RECORD(NESTED_COMMENT, begin, end), comment), err);
    }
    for (size_t at = begin; x->nested_at > begin && (at = next_bracket(x, at)) < end;) {
        xml_markup m = xml_read_markup((slice){x->s->bytes, end}, at);
        if (holds_opening(x->s, m, at)) {
            scan_stats_note(&x->s->found->stats, xml_anomaly_of(m.section), at);
        }
        at = m.end;
    }
    return scan_add(x->s, begin, end, end, err);
}

static recut_status take_record(xml_scan *x, xml_markup start, recut_error *err) {
    const framing *f = x->f;
    scan *s = x->s;
    size_t begin = s->at;
    s->found->stats.found = 1;
    if (start.end - begin > f->max_record) {
        return recover(x, bad_still_open(f, begin), start.end - begin, err);
    }
    if (start.kind == XML_EMPTY_TAG) {
        return scan_add(s, begin, start.end, start.end, err);
    }
    view v = scan_view(s, begin, f->max_record);
    open_elements *open = search_for(x, begin, start);
    xml_markup last = close_elements(x, v.bytes, open);
    if (open->count == 0) {
        return take_closed_record(x, begin, open->at, err);
    }
    size_t wasted = waste_of(last, open->at);
    bad_stretch bad;
    if (open->count > MOST_NESTING) {
        bad = BAD_RECORD(XML_OPEN_TOO_DEEP, begin, open->at, MOST_NESTING);
        bad.code = RECUT_LIMIT;
    } else if (last.kind == XML_BROKEN || (last.kind == XML_UNCLOSED && v.final)) {
        bad = describe_markup(begin, open->at, last);
    } else if (v.final || v.limited) {
        bad = v.limited ? bad_still_open(f, begin) : BAD_RECORD(XML_ELEMENT_CUT_OFF, begin, s->length);
    } else {
        return RECUT_END;
    }
    return recover(x, bad, wasted, err);
}

/* Where damage is set aside, nothing between records is passed until it is known to be no orphaned content.
 */
static bool is_clear(xml_scan *x) {
    if (x->s->at >= x->outlook.clear_to) {
        xml_look_ahead(x->f, x->s, &x->ends, &x->outlook);
    }
    return x->s->at < x->outlook.clear_to;
}

static recut_status take_orphan(xml_scan *x, recut_error *err) {
    size_t end = x->outlook.orphan_end;
    return end == 0 ? RECUT_END : scan_pass_bad(x->f, x->s, BAD_RECORD(XML_STRAY_END, x->s->at, end), err);
}

static bad_stretch describe_unsampled(const framing *f, size_t at, xml_markup m) {
    enum { SHOWN_BYTES = 40 };
    const buffer *chosen = &f->options->xml;
    return BAD_RECORD(UNSAMPLED_ELEMENT, at, m.end,
                      escaped_excerpt(m.name.data, m.name.length, SHOWN_BYTES).text,
                      escaped_excerpt(chosen->data, chosen->length, SHOWN_BYTES).text);
}

static recut_status take_outer_tag(xml_scan *x, xml_markup m, recut_error *err) {
    if (x->f->recovers && !is_clear(x)) {
        return take_orphan(x, err);
    }
    scan *s = x->s;
    uint32_t *depth = &s->state.words[0];
    if (m.kind == XML_END_TAG && (*depth == 0 || xml_is_namesake(x->f, m.name))) {
        return scan_pass_bad(x->f, s, BAD_RECORD(XML_STRAY_END, s->at, m.end), err);
    }
    if (m.kind == XML_START_TAG && *depth == MOST_NESTING) {
        bad_stretch bad = BAD_RECORD(XML_TOO_DEEP, s->at, m.end, MOST_NESTING);
        bad.code = RECUT_LIMIT;
        return scan_halt(s, bad, err);
    }
    if ((m.kind == XML_START_TAG || m.kind == XML_EMPTY_TAG) &&
        !sampled_names_allow(&x->f->options->outer_elements, m.name)) {
        return scan_halt(s, describe_unsampled(x->f, s->at, m), err);
    }
    const xml_setup *setup = x->f->own;
    if (m.kind == XML_OTHER && setup->refuses_other_declarations &&
        xml_is_other_declaration((slice){s->bytes + s->at, m.end - s->at}, setup->declarations)) {
        return scan_halt(s, BAD_RECORD(LATE_DECLARATION, s->at, m.end), err);
    }
    if (holds_opening(s, m, s->at)) {
        if (m.section == XML_COMMENT) {
            return scan_pass_bad(x->f, s, bad_on_line(BAD_RECORD(NESTED_COMMENT, s->at, m.end), s->at), err);
        }
        scan_stats_note(&s->found->stats, xml_anomaly_of(m.section), s->at);
    }
    *depth = *depth + (m.kind == XML_START_TAG) - (m.kind == XML_END_TAG);
    s->at = m.end;
    return RECUT_OK;
}

/* Whether the start tag M proves the root that was settled wrong. If so it sets *BAD. */
static bool unsettles_root(const framing *f, const scan *s, xml_markup m, bad_stretch *bad) {
    enum { SHOWN_KEY_BYTES = 60 };
    const document_root *root = f->root;
    const uint32_t depth = s->state.words[0];
    const bool is_new = document_root_is_passed(f, s);
    if (root->is_record ? depth > 0 && is_record_start(f, s->bytes, s->at, m) : is_new && depth == 0) {
        *bad = BAD_RECORD(LATER_XML_DOCUMENT, s->at, m.end);
        return true;
    }
    for (size_t i = 0; is_new && i < ARRAY_COUNT(root->names); i++) {
        const settled_name *settled = &root->names.items[i];
        if (settled->depth == depth && xml_step_may_match(f, settled->name, m.name)) {
            *bad = BAD_RECORD(ROOT_KEY_AGAIN, s->at, m.end,
                              escaped_excerpt(settled->key, strlen(settled->key), SHOWN_KEY_BYTES).text);
            return true;
        }
    }
    return false;
}

static recut_status take_markup(xml_scan *x, recut_error *err) {
    const framing *f = x->f;
    scan *s = x->s;
    view v = scan_view(s, s->at, f->max_lookahead);
    xml_markup m = xml_read_markup_again(v.bytes, s->at, &x->ends);
    if (m.kind == XML_UNCLOSED && !v.final) {
        return v.limited ? recover(x, bad_still_open(f, s->at), waste_of(m, s->at), err) : RECUT_END;
    }
    if (m.fault != NULL) {
        s->found->stats.found |= is_record_start(f, s->bytes, s->at, m);
        return recover(x, describe_markup(s->at, s->at, m), waste_of(m, s->at), err);
    }
    bad_stretch bad;
    if (f->root != NULL && (m.kind == XML_START_TAG || m.kind == XML_EMPTY_TAG) &&
        unsettles_root(f, s, m, &bad)) {
        return scan_halt(s, bad, err);
    }
    return is_record_start(f, s->bytes, s->at, m) ? take_record(x, m, err) : take_outer_tag(x, m, err);
}

/* Passes text in which an entity may stand for records. RECUT_END if the window ends too soon to tell. */
static recut_status take_text_with_entities(const framing *f, scan *s, size_t end, recut_error *err) {
    enum { LONGEST_REFERENCE = 256 };
    const xml_setup *setup = f->own;
    while (s->at < end && scan_goes_on(s)) {
        const uint8_t *next = memchr(s->bytes + s->at, '&', end - s->at);
        s->at = next != NULL ? (size_t)(next - s->bytes) : end;
        if (next == NULL) {
            break;
        }
        slice text = {next, min_size(s->length - s->at, LONGEST_REFERENCE)};
        if (!s->final && text.length < LONGEST_REFERENCE && memchr(next, ';', text.length) == NULL) {
            return RECUT_END;
        }
        size_t length = setup->holder_length(setup->dtd, text);
        if (length > 0) {
            TRY(scan_pass_bad(f, s, BAD_RECORD(ENTITY_BETWEEN_RECORDS, s->at, s->at + length), err));
        } else {
            s->at++;
        }
    }
    return RECUT_OK;
}

static recut_status take_text(xml_scan *x, size_t end, recut_error *err) {
    scan *s = x->s;
    while (x->f->recovers && s->at < end && is_white_space(s->bytes[s->at])) {
        s->at++;
    }
    if (x->f->recovers && s->at < end) {
        if (!is_clear(x)) {
            return take_orphan(x, err);
        }
        end = min_size(end, x->outlook.clear_to);
    }
    if (((const xml_setup *)x->f->own)->holder_length != NULL) {
        return take_text_with_entities(x->f, s, end, err);
    }
    s->at = end;
    return RECUT_OK;
}

recut_status xml_scan_elements(const framing *f, scan *s, recut_error *err) {
    xml_scan x; /* too large to clear for each scan */
    x.f = f;
    x.s = s;
    x.nested_at = x.unclosed.count = 0;
    x.ends = (xml_section_ends){{0}, {0}};
    x.outlook = (xml_outlook){0};
    recut_status status = RECUT_OK;
    while (status == RECUT_OK && scan_goes_on(s)) {
        size_t bracket = next_bracket(&x, s->at);
        status = take_text(&x, min_size(bracket, s->stop), err);
        status = status == RECUT_OK && s->at == bracket && scan_goes_on(s) ? take_markup(&x, err) : status;
    }
    uint32_t depth = s->state.words[0];
    if (status == RECUT_OK && scan_is_at_end(s) && depth > 0) {
        s->state.words[0] = 0;
        return scan_pass_bad(
            f, s, BAD_RECORD(XML_CUT_OFF, s->at, s->at, depth, depth == 1 ? "element" : "elements"), err);
    }
    return status == RECUT_END ? RECUT_OK : status;
}

/* The depth is taken to be what it was at the cut given as a hint. */
guess_quality xml_guess(const framing *f, guess *g) {
    slice bytes = {g->bytes, g->length};
    marks brackets;
    marks_open(&brackets, find_bytes[f->isa], (byte_pair){.first = {'<'}}, bytes, g->from);
    for (size_t from = g->from + 1; marks_next_from(&brackets, from, &g->cut);) {
        xml_markup m = xml_read_markup(bytes, g->cut);
        if (is_record_start(f, g->bytes, g->cut, m)) {
            return GUESS_LIKELY;
        }
        from = m.end;
    }
    return GUESS_NONE;
}
