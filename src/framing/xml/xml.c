/* Outermost XML elements of one name. The state is the number of elements open around the cut. */
#include "base/escape.h"
#include "framing/fields.h"
#include "framing/marks.h"
#include "framing/scan.h"
#include "framing/xml/markup.h"

enum { OPEN_SLOTS = 2 * MOST_NESTING };

/* The namesakes that are open at a place, outermost first. When a record turns out never to close, reading
 * resumes at the next of them, and its search for an end tag goes on from that place: so a run of unclosed
 * records is searched once. */
typedef struct {
    uint32_t begins[OPEN_SLOTS]; /* a ring */
    size_t first, count;
    size_t at;
} open_elements;

typedef struct {
    const framing *f;
    scan *s;
    marks brackets;
    size_t asked; /* the marks before here have been passed */
    open_elements unclosed, spare;
} xml_scan;

static bool is_namesake(const framing *f, slice name) {
    return xml_name_matches(buffer_slice(&f->options->xml), name);
}

/* Broken and unclosed ones too. */
static bool is_record_start(const framing *f, const uint8_t *bytes, size_t at, xml_markup m) {
    return m.name.data == bytes + at + 1 && is_namesake(f, m.name);
}

/* The first < from FROM on, or the window's length. */
static size_t next_bracket(xml_scan *x, size_t from) {
    if (from < x->asked) {
        marks_seek(&x->brackets, from);
    }
    size_t at = 0;
    at = marks_next_from(&x->brackets, from, &at) ? at : x->s->length;
    x->asked = at + 1;
    return at;
}

static bool is_space(uint8_t byte) {
    return byte == ' ' || byte == '\t' || is_line_end(byte);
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
    xml_markup own = xml_read_markup(v.bytes, bad.begin);
    size_t at = own.fault == NULL ? own.end : bad.begin + 1;
    while ((at = min_size(next_bracket(x, at), v.bytes.length)) < v.bytes.length && wasted <= may_waste) {
        xml_markup m = xml_read_markup(v.bytes, at);
        if (m.kind == XML_UNCLOSED && !v.limited && !v.final) {
            return RECUT_END;
        }
        if (is_record_start(f, s->bytes, at, m)) {
            break;
        }
        if (at - bad.begin >= f->max_record) {
            return scan_set_aside(f, s, bad, (resumption){at + 1, at + 1, wasted}, err);
        }
        wasted += m.fault != NULL ? m.end - at : 0;
        at = m.fault != NULL ? at + 1 : m.end;
    }
    if (at == v.bytes.length && !v.limited && !v.final && wasted <= may_waste) {
        return RECUT_END;
    }
    size_t end = at;
    while (is_space(s->bytes[end - 1]) && !(at == v.bytes.length && v.limited)) {
        end--;
    }
    s->state.words[0] = at == s->length ? 0 : s->state.words[0]; /* the cut-off is this stretch */
    return scan_set_aside(f, s, bad, (resumption){end, at, wasted}, err);
}

static bad_stretch describe_markup(size_t begin, size_t at, xml_markup m) {
    size_t end = m.kind == XML_BROKEN ? m.end + 1 : m.end;
    return bad_on_line(bad_record(begin, end, "%s; it opens on", m.fault), at);
}

/* The search that has come furthest with the record whose start tag spans BEGIN to END. */
static open_elements *search_for(xml_scan *x, size_t begin, size_t end) {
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
    open->at = end;
    return open;
}

/* Pairs namesakes until none is open, too many are, or the view or its sound markup ends. Returns the last
 * markup read. */
static xml_markup close_elements(xml_scan *x, slice bytes, open_elements *open) {
    xml_markup m = {0};
    while (open->count > 0 && open->count <= MOST_NESTING &&
           (open->at = min_size(next_bracket(x, open->at), bytes.length)) < bytes.length) {
        m = xml_read_markup(bytes, open->at);
        if (m.fault != NULL) {
            break;
        }
        if (m.kind == XML_START_TAG && is_namesake(x->f, m.name)) {
            open->begins[(open->first + open->count++) % OPEN_SLOTS] = (uint32_t)open->at;
        }
        open->count -= m.kind == XML_END_TAG && is_namesake(x->f, m.name);
        open->at = m.end;
    }
    return m;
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
    open_elements *open = search_for(x, begin, start.end);
    xml_markup last = close_elements(x, v.bytes, open);
    if (open->count == 0) {
        return scan_add(s, begin, open->at, open->at, err);
    }
    size_t wasted = last.fault != NULL ? last.end - open->at : 0;
    bad_stretch bad;
    if (open->count > MOST_NESTING) {
        bad = bad_record(begin, open->at, "element is not closed within %d levels of nesting, the limit",
                         MOST_NESTING);
        bad.code = RECUT_LIMIT;
    } else if (last.kind == XML_BROKEN || (last.kind == XML_UNCLOSED && v.final)) {
        bad = describe_markup(begin, open->at, last);
    } else if (v.final || v.limited) {
        bad = v.limited ? bad_still_open(f, begin)
                        : bad_record(begin, s->length, "element is not closed by the end of the file");
    } else {
        return RECUT_END;
    }
    return recover(x, bad, wasted, err);
}

static recut_status take_outer_tag(xml_scan *x, xml_markup m, recut_error *err) {
    scan *s = x->s;
    uint32_t *depth = &s->state.words[0];
    if (m.kind == XML_END_TAG && (*depth == 0 || is_namesake(x->f, m.name))) {
        return scan_pass_bad(x->f, s, bad_record(s->at, m.end, "end tag has no start tag"), err);
    }
    if (m.kind == XML_START_TAG && *depth == MOST_NESTING) {
        bad_stretch bad = bad_record(s->at, m.end, "more than %d levels of nesting, the limit", MOST_NESTING);
        bad.code = RECUT_LIMIT;
        return scan_halt(s, bad, err);
    }
    *depth = *depth + (m.kind == XML_START_TAG) - (m.kind == XML_END_TAG);
    s->at = m.end;
    return RECUT_OK;
}

static recut_status take_markup(xml_scan *x, recut_error *err) {
    const framing *f = x->f;
    scan *s = x->s;
    view v = scan_view(s, s->at, f->max_lookahead);
    xml_markup m = xml_read_markup(v.bytes, s->at);
    if (m.kind == XML_UNCLOSED && !v.final) {
        return v.limited ? recover(x, bad_still_open(f, s->at), m.end - s->at, err) : RECUT_END;
    }
    if (m.fault != NULL) {
        s->found->stats.found |= is_record_start(f, s->bytes, s->at, m);
        return recover(x, describe_markup(s->at, s->at, m), m.end - s->at, err);
    }
    return is_record_start(f, s->bytes, s->at, m) ? take_record(x, m, err) : take_outer_tag(x, m, err);
}

static recut_status scan_xml(const framing *f, scan *s, recut_error *err) {
    xml_scan x; /* too large to clear for each scan */
    x.f = f;
    x.s = s;
    x.asked = s->at;
    x.unclosed.count = 0;
    marks_open(&x.brackets, find_bytes[f->isa], (byte_pair){.first = {'<'}}, scan_window(s), s->at);
    recut_status status = RECUT_OK;
    while (status == RECUT_OK && scan_goes_on(s)) {
        s->at = min_size(next_bracket(&x, s->at), s->stop);
        status = scan_goes_on(s) ? take_markup(&x, err) : RECUT_OK;
    }
    uint32_t depth = s->state.words[0];
    if (status == RECUT_OK && scan_is_at_end(s) && depth > 0) {
        s->state.words[0] = 0;
        return scan_pass_bad(f, s,
                             bad_record(s->at, s->at, "the document is cut off, with %u %s still open", depth,
                                        depth == 1 ? "element" : "elements"),
                             err);
    }
    return status == RECUT_END ? RECUT_OK : status;
}

/* The depth is taken to be what it was at the cut given as a hint. */
static guess_quality guess_xml(const framing *f, guess *g) {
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

static recut_status prepare_xml(framing *f, recut_error *err) {
    const char *name = option_string(&f->options->xml);
    if (strpbrk(name, " \t\r\n<>/=") != NULL) {
        return FAIL(err, RECUT_USAGE, "--xml takes an element's name alone, such as page; not '%s'",
                    ESCAPED(name));
    }
    return RECUT_OK;
}

static recut_status check_xml_at_end(const framing *f, scan_stats stats, const char *file, recut_error *err) {
    (void)err;
    if (stats.found == 0) {
        options_warn(f->options, "%s: no element is called '%s' (letter case counts)", ESCAPED(file),
                     ESCAPED(option_string(&f->options->xml)));
    }
    return RECUT_OK;
}

static part_layout layout_of(const framing *f, slice bytes) {
    (void)f, (void)bytes;
    return LAYOUT_XML_DOCUMENT;
}

const framing_type framing_xml = {.name = "xml",
                                  .extensions = NAMES("xml"),
                                  .part_extension = "xml",
                                  .tree = &xml_tree,
                                  .prepare = prepare_xml,
                                  .scan = scan_xml,
                                  .guess = guess_xml,
                                  .check_at_end = check_xml_at_end,
                                  .parts.layout = layout_of};
