/* XML: the elements that repeat. */
#include "base/escape.h"
#include "base/os.h"
#include "framing/xml/markup.h"
#include "inspect/detect/text.h"

#include "base/ascii.h"

#include <stdio.h>
#include <stdlib.h>
#include <xxhash.h>

enum { MOST_PATHS = 1024, MOST_LEVELS = 64, MOST_OFFERED = 4 };

/* All the elements of one name under one path. Path 0 is the document. */
typedef struct {
    slice name;
    slice first_part; /* the name of the first attribute, or else child, of the first of them */
    size_t parent;
    size_t count, bytes;
    size_t last_parent; /* the parent's count when the last was met */
    bool repeats;       /* within one parent */
    bool has_attribute, has_child;
    bool is_offered;
} element_path;

typedef struct {
    element_path paths[MOST_PATHS];
    size_t count;
    uint16_t slots[2 * MOST_PATHS]; /* a hash table of the paths, by parent and name */
    struct {
        size_t path, begin;
    } open[MOST_LEVELS];
    size_t depth;
    size_t unfollowed; /* open elements that there was no room for */
    size_t start_tags, end_tags;
    size_t length;
    size_t loose_text; /* outside all elements */
} outline;

static slice first_attribute(slice bytes, xml_markup m) {
    slice rest = {m.name.data + m.name.length, m.end - (size_t)(m.name.data + m.name.length - bytes.data)};
    const uint8_t *equals = memchr(rest.data, '=', rest.length);
    return without_white_space((slice){rest.data, equals != NULL ? (size_t)(equals - rest.data) : 0});
}

/* 0 if there is no room for it. */
static size_t path_of(outline *o, size_t parent, slice bytes, xml_markup m) {
    size_t slot = XXH3_64bits_withSeed(m.name.data, m.name.length, parent) % COUNT_OF(o->slots);
    for (size_t path; (path = o->slots[slot]) != 0; slot = (slot + 1) % COUNT_OF(o->slots)) {
        if (o->paths[path].parent == parent && slice_equal(o->paths[path].name, m.name)) {
            return path;
        }
    }
    if (o->count == MOST_PATHS) {
        return 0;
    }
    element_path *above = &o->paths[parent];
    slice attribute = first_attribute(bytes, m);
    o->paths[o->count] =
        (element_path){m.name, attribute, .parent = parent, .has_attribute = attribute.length > 0};
    above->first_part = above->first_part.length > 0 ? above->first_part : m.name;
    above->has_child = true;
    o->slots[slot] = (uint16_t)o->count;
    return o->count++;
}

static void close_to(outline *o, size_t depth, size_t end) {
    for (; o->depth > depth; o->depth--) {
        o->paths[o->open[o->depth - 1].path].bytes += end - o->open[o->depth - 1].begin;
    }
}

static void take_start_tag(outline *o, slice bytes, size_t at, xml_markup m) {
    size_t parent = o->depth > 0 ? o->open[o->depth - 1].path : 0;
    size_t path = o->unfollowed == 0 && o->depth < MOST_LEVELS ? path_of(o, parent, bytes, m) : 0;
    o->start_tags++;
    o->end_tags += m.kind == XML_EMPTY_TAG;
    if (path == 0) {
        o->unfollowed += m.kind == XML_START_TAG;
        return;
    }
    element_path *e = &o->paths[path];
    e->repeats |= e->count++ > 0 && e->last_parent == o->paths[parent].count;
    e->last_parent = o->paths[parent].count;
    o->open[o->depth].path = path;
    o->open[o->depth++].begin = at;
    close_to(o, o->depth - (m.kind == XML_EMPTY_TAG), m.end);
}

static void take_end_tag(outline *o, xml_markup m) {
    o->end_tags++;
    if (o->unfollowed > 0) {
        o->unfollowed--;
        return;
    }
    size_t depth = o->depth;
    while (depth > 0 && !slice_equal(o->paths[o->open[depth - 1].path].name, m.name)) {
        depth--;
    }
    close_to(o, depth > 0 ? depth - 1 : o->depth, m.end);
}

static void draw_outline(outline *o, slice bytes) {
    o->count = o->paths[0].count = 1;
    o->length = bytes.length;
    size_t after = 0;
    for (const uint8_t *next; (next = memchr(bytes.data + after, '<', bytes.length - after)) != NULL;) {
        size_t at = (size_t)(next - bytes.data);
        o->loose_text +=
            o->depth == 0 ? without_white_space((slice){bytes.data + after, at - after}).length : 0;
        xml_markup m = xml_read_markup(bytes, at);
        if (m.kind == XML_START_TAG || m.kind == XML_EMPTY_TAG) {
            take_start_tag(o, bytes, at, m);
        } else if (m.kind == XML_END_TAG) {
            take_end_tag(o, m);
        }
        after = max_size(m.end, at + 1);
    }
    o->loose_text += o->depth == 0 ? bytes.length - after : 0;
    close_to(o, 0, bytes.length);
}

/* The repeating path with the most bytes, among those not yet offered; 0 for none. */
static size_t largest_path(const outline *o) {
    size_t best = 0;
    for (size_t i = 1; i < o->count; i++) {
        const element_path *e = &o->paths[i];
        best = e->repeats && !e->is_offered && e->bytes > o->paths[best].bytes ? i : best;
    }
    return best;
}

static bool is_inside(const outline *o, size_t inner, size_t outer) {
    while (inner != 0 && inner != outer) {
        inner = o->paths[inner].parent;
    }
    return inner == outer;
}

/* Siblings that are records too, as ways are beside nodes: they are built alike. */
static bool is_peer(const element_path *main, const element_path *e) {
    return e != main && e->parent == main->parent && e->first_part.length > 0 &&
           ((slice_equal(e->first_part, main->first_part) &&
             (e->repeats || (e->has_attribute && e->has_child))) ||
            (e->repeats && e->has_child && percent(e->bytes, main->bytes) >= A_PART));
}

/* A few folders that are filled by many elements with parts of their own are not the records. */
static size_t records_in(const outline *o, size_t path) {
    const element_path *outer = &o->paths[path];
    size_t count = outer->count;
    for (const element_path *e = o->paths + 1; e < o->paths + o->count; e++) {
        count += is_peer(outer, e) ? e->count : 0;
    }
    for (size_t i = path + 1; i < o->count && count <= XML_FOLDER; i++) {
        const element_path *e = &o->paths[i];
        if (e->count >= XML_FOLDER * outer->count && percent(e->bytes, outer->bytes) > MOSTLY &&
            e->first_part.length > 0 && is_inside(o, i, path)) {
            return records_in(o, i);
        }
    }
    return path;
}

/* A root such as <PubmedArticleSet> or <releases> is named for its records, even where it has only one. 0 for
 * none. */
static size_t lone_record(const outline *o) {
    const element_path *root = &o->paths[1];
    for (size_t i = 2; i < o->count; i++) {
        const element_path *e = &o->paths[i];
        if (e->parent == 1 && e->count == 1 && e->has_child && percent(e->bytes, root->bytes) > MOSTLY &&
            root->name.length > e->name.length && starts_with(root->name, e->name)) {
            return i;
        }
    }
    return 0;
}

static void propose_path(outline *o, const text_sample *s, size_t path, int score, proposal_list *list) {
    const element_path *main = &o->paths[path];
    char names[LONGEST_PROPOSED_VALUE + 1];
    size_t used = 0;
    size_t bytes = 0;
    size_t kinds = 0;
    for (element_path *e = o->paths + 1; e < o->paths + o->count; e++) {
        if (e == main || is_peer(main, e)) {
            e->is_offered = true;
            if (used + 1 + e->name.length < sizeof names &&
                memchr(e->name.data, ',', e->name.length) == NULL) {
                names[used] = ',';
                memcpy(names + used + 1, e->name.data, e->name.length);
                used += 1 + e->name.length;
                bytes += e->bytes;
                kinds++;
            }
        }
    }
    if (kinds == 0) {
        return;
    }
    int share = percent(bytes, o->length);
    proposal p = {.kind = "XML", .score = share >= A_TRACE || score > SCORE_LIKELY ? score : 0};
    slice value = {(const uint8_t *)names + 1, used - 1};
    propose_text(&p, "xml", value);
    const bool is_lone = path == lone_record(o);
    if (is_lone) {
        proposal_explain(&p, "The root is named for the element %s, and has one of them.",
                         escaped_excerpt(main->name.data, main->name.length, 80).text);
    } else if (!main->repeats) {
        proposal_explain(&p, "No element repeats, so the outermost is the one record.");
    } else {
        proposal_explain(&p, "The %s %s %s, and %s %d%% of the %s.", kinds > 1 ? "elements" : "element",
                         escaped_excerpt(value.data, value.length, 80).text, kinds > 1 ? "repeat" : "repeats",
                         kinds > 1 ? "hold" : "holds", share, s->final ? "file" : "sample");
    }
    if (!is_lone && (!main->repeats || (share < HALF && o->length > KIB))) {
        proposal_doubt(&p, "Another element may be the record that you want.");
    }
    proposals_add(list, &p);
}

static void propose_elements(outline *o, const text_sample *s, proposal_list *list) {
    slice root = o->paths[1].name;
    bool is_html = equal_in_any_case(root, slice_of("html")) && !s->is_named;
    size_t path = lone_record(o) != 0 ? lone_record(o) : largest_path(o);
    if (!is_html) {
        propose_path(o, s, path != 0 ? records_in(o, path) : 1, SCORE_MARKUP, list);
    }
    for (int i = 1; i < MOST_OFFERED && (path = largest_path(o)) != 0; i++) {
        propose_path(o, s, path, SCORE_POSSIBLE + MOST_OFFERED - i, list);
    }
}

static recut_status propose_any_element(const text_sample *s, proposal_list *list, recut_error *err) {
    slice text = without_white_space(s->bytes);
    if (!starts_with(text, slice_of("<"))) {
        return RECUT_OK;
    }
    outline *o = os_calloc(1, sizeof *o);
    if (o == NULL) {
        return FAIL_MEMORY(err);
    }
    draw_outline(o, text);
    /* Chat logs and RDF have angle brackets too, but close nothing. */
    if (o->count > 1 && percent(o->loose_text, text.length) < A_PART &&
        (2 * o->end_tags >= o->start_tags || starts_with(text, slice_of("<?xml")))) {
        propose_elements(o, s, list);
    }
    free(o);
    return RECUT_OK;
}

static recut_status propose_xml(const text_sample *s, proposal_list *list, recut_error *err) {
    return s->is_named ? RECUT_OK : propose_any_element(s, list, err);
}

/* The name is wrong, or none was given. */
static recut_status improve_xml(const framing *f, const text_sample *s, uint64_t records, proposal *p,
                                recut_error *err) {
    proposal_list list = {.count = 0};
    TRY(records == 0 ? propose_any_element(s, &list, err) : RECUT_OK);
    const char *given = option_string(&f->options->xml);
    if (list.count == 0 || (given != NULL && strcmp(given, list.items[0].options[0].value) == 0)) {
        return RECUT_OK;
    }
    *p = list.items[0];
    char names[sizeof p->why] = "";
    for (size_t i = 0, used = 0; i < list.count && used < sizeof names; i++) {
        const char *value = list.items[i].options[0].value;
        used += (size_t)snprintf(names + used, sizeof names - used, "%s%s", i > 0 ? "; " : "",
                                 escaped_excerpt(value, strlen(value), 80).text);
    }
    p->why[0] = '\0';
    proposal_explain(p, "elements that could be its records: %s", names);
    return RECUT_OK;
}

const detector detector_xml = {propose_xml, improve_xml};
