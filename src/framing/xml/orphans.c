#include "framing/xml/orphans.h"

static size_t find_bracket(slice bytes, size_t at) {
    const uint8_t *found = memchr(bytes.data + at, '<', bytes.length - at);
    return found != NULL ? (size_t)(found - bytes.data) : bytes.length;
}

/* Whether a record's name stands anywhere after AT as it would in an end tag. */
static bool may_hold_end_tag(const framing *f, slice bytes, size_t at, size_t *names_at) {
    const xml_setup *names = f->own;
    bool holds = false;
    for (size_t i = 0; i < names->count; i++) {
        const uint8_t *p = bytes.data + at;
        while (p != NULL && names_at[i] <= at) {
            p = memmem(p + 1, (size_t)(bytes.data + bytes.length - p - 1), names->each[i].data,
                       names->each[i].length);
            names_at[i] = p == NULL                      ? bytes.length
                          : p[-1] == '/' || p[-1] == ':' ? (size_t)(p - bytes.data)
                                                         : 0;
        }
        holds |= names_at[i] < bytes.length;
    }
    return holds;
}

/* BYTES end with the stray tag, at TAG, and hold only sound markup from AT on. */
static size_t orphan_begin(slice bytes, size_t at, size_t tag, size_t reach) {
    uint32_t begins[MOST_NESTING + 1]; /* for each level that has been opened */
    size_t earliest = bytes.length - min_size(bytes.length, reach);
    size_t depth = 0;
    begins[0] = (uint32_t)max_size(at, min_size(earliest, tag));
    while ((at = find_bracket(bytes, at)) < tag) {
        xml_markup m = xml_read_markup(bytes, at);
        if (at < earliest || (m.kind == XML_END_TAG && depth == 0) ||
            (m.kind == XML_START_TAG && depth == MOST_NESTING)) {
            depth = 0;
            begins[0] = (uint32_t)max_size(begins[0], m.end);
        } else if (m.kind == XML_START_TAG) {
            begins[++depth] = (uint32_t)m.end;
        } else {
            depth -= m.kind == XML_END_TAG;
        }
        at = m.end;
    }
    at = begins[depth];
    while (is_white_space(bytes.data[at])) {
        at++;
    }
    return at;
}

void xml_look_ahead(const framing *f, const scan *s, xml_section_ends *ends, xml_outlook *outlook) {
    size_t reach = min_size(256 * KIB, f->max_record);
    slice bytes = scan_window(s);
    /* What the window settles if nothing in it ends the gap. */
    size_t settled = s->final ? s->length : s->length - min_size(s->length, reach);
    outlook->clear_to = settled;
    outlook->orphan_end = 0;
    if (settled > s->at && !may_hold_end_tag(f, bytes, s->at, outlook->names_at)) {
        return;
    }
    for (size_t at = s->at; (at = find_bracket(bytes, at)) < s->length;) {
        view v = scan_view(s, at, f->max_lookahead);
        xml_markup m = xml_read_markup_again(v.bytes, at, ends);
        if (m.kind == XML_UNCLOSED && !v.limited && !v.final) {
            return;
        }
        if (m.fault != NULL || xml_is_namesake(f, m.name)) {
            bool is_stray = m.kind == XML_END_TAG;
            outlook->clear_to =
                is_stray ? orphan_begin((slice){bytes.data, m.end}, s->at, at, reach) : at + 1;
            outlook->orphan_end = is_stray ? m.end : 0;
            return;
        }
        at = m.end;
    }
}
