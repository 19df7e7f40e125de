#include "fields/xml/dtd.h"

#include "base/diagnostic.h"
#include "base/os.h"
#include "fields/xml/reference.h"

#include <expat.h>
#include <stdio.h>
#include <stdlib.h>

/* Before 2.7, expat follows a chain of entities by recursion, with no limit. This keeps chains short. */
enum { MOST_NESTED_ENTITIES = 1000 };

typedef struct {
    xml_dtd *dtd;
    XML_Parser parser;  /* of the DOCTYPE */
    XML_Parser current; /* that, or the parser of the external DTD */
    slice external;     /* its data is NULL once it has been read */
    char *system_id;    /* that the DOCTYPE names, or NULL */
    size_t nested_entities;
    recut_status status; /* RECUT_END after the DOCTYPE */
    recut_error *err;
} dtd_reading;

static void stop_unless_ok(dtd_reading *r, recut_status status) {
    if (status != RECUT_OK && r->status == RECUT_OK) {
        r->status = status;
        XML_StopParser(r->current, XML_FALSE);
    }
}

/* One allocation, which the first of the COUNT texts then starts. */
static recut_status copy_texts(slice *const *texts, size_t count, recut_error *err) {
    size_t length = 1;
    for (size_t i = 0; i < count; i++) {
        length += texts[i]->length;
    }
    uint8_t *out = os_malloc(length);
    if (out == NULL) {
        return FAIL_MEMORY(err);
    }
    for (size_t i = 0; i < count && texts[i]->data != NULL; out += texts[i++]->length) {
        texts[i]->data = memcpy(out, texts[i]->data, texts[i]->length);
    }
    return RECUT_OK;
}

/* Moves *REST past its next reference to an entity, and returns that name; an empty one at the end. */
static slice next_entity_name(slice *rest) {
    slice name = {0};
    for (const uint8_t *at;
         name.length == 0 && rest->length > 0 && (at = memchr(rest->data, '&', rest->length)) != NULL;) {
        name = xml_entity_name(slice_from(*rest, (size_t)(at - rest->data)));
        *rest = slice_from(*rest, (size_t)(at + 1 - rest->data));
    }
    return name;
}

static bool refers_to_another(slice text) {
    slice name = next_entity_name(&text);
    while (name.length > 0 && xml_html_text(name) != NULL) {
        name = next_entity_name(&text);
    }
    return name.length > 0;
}

static recut_status add_entity(dtd_reading *r, xml_entity entity, bool is_parameter) {
    slice text = entity.text;
    r->nested_entities += text.length > 0 && (is_parameter ? memchr(text.data, '%', text.length) != NULL
                                                           : refers_to_another(text));
    if (r->nested_entities > MOST_NESTED_ENTITIES) {
        return FAIL_AS(r->err, DTD_TOO_LARGE, NULL, MOST_NESTED_ENTITIES, "entities that refer to others");
    }
    if (is_parameter || xml_predefined_text(entity.name) != NULL) {
        return RECUT_OK;
    }
    TRY(ARRAY_RESERVE(r->dtd->entities, 1, r->err));
    TRY(copy_texts((slice *[]){&entity.name, &entity.text}, 2, r->err));
    return ARRAY_APPEND(r->dtd->entities, &entity, r->err);
}

/* expat reports only the first declaration of a name. */
static void take_entity(void *context, const char *name, int is_parameter, const char *text, int length,
                        const char *base, const char *system_id, const char *public_id,
                        const char *notation) {
    (void)base, (void)system_id, (void)public_id, (void)notation;
    xml_entity entity = {.name = slice_of(name), .text = {(const uint8_t *)text, (size_t)length}};
    stop_unless_ok(context, add_entity(context, entity, is_parameter != 0));
}

static recut_status add_default(xml_dtd *dtd, xml_default declared, recut_error *err) {
    declared.order = ARRAY_COUNT(dtd->defaults);
    TRY(ARRAY_RESERVE(dtd->defaults, 1, err));
    TRY(copy_texts((slice *[]){&declared.element, &declared.name, &declared.value}, 3, err));
    return ARRAY_APPEND(dtd->defaults, &declared, err);
}

static void take_attribute(void *context, const char *element, const char *name, const char *type,
                           const char *value, int is_required) {
    enum { LONGEST_ELEMENT_NAME = 1024 }; /* which each of its attributes copies */
    (void)type, (void)is_required;
    dtd_reading *r = context;
    xml_default declared = {slice_of(element), slice_of(name), value != NULL ? slice_of(value) : (slice){0},
                            0};
    if (declared.element.length > LONGEST_ELEMENT_NAME) {
        stop_unless_ok(
            r, FAIL_AS(r->err, DTD_TOO_LARGE, NULL, LONGEST_ELEMENT_NAME, "bytes in an element's name"));
    } else {
        stop_unless_ok(r, add_default(r->dtd, declared, r->err));
    }
}

static void begin_doctype(void *context, const char *name, const char *system_id, const char *public_id,
                          int has_subset) {
    (void)name, (void)public_id, (void)has_subset;
    dtd_reading *r = context;
    if (system_id != NULL && (r->system_id = os_strdup(system_id)) == NULL) {
        stop_unless_ok(r, FAIL_MEMORY(r->err));
    }
}

static void end_doctype(void *context) {
    stop_unless_ok(context, RECUT_END);
}

/* Leaves its outcome in R. */
static void parse(dtd_reading *r, XML_Parser parser, slice text, bool is_given) {
    XML_Parser outer = r->current;
    r->current = parser;
    bool is_parsed = XML_Parse(parser, (const char *)text.data, (int)text.length, XML_TRUE) == XML_STATUS_OK;
    r->current = outer;
    if (is_parsed || r->status != RECUT_OK) {
        return;
    }
    enum XML_Error fault = XML_GetErrorCode(parser);
    unsigned long line = XML_GetCurrentLineNumber(parser);
    r->status = fault == XML_ERROR_NO_MEMORY                    ? FAIL_MEMORY(r->err)
                : fault == XML_ERROR_AMPLIFICATION_LIMIT_BREACH ? FAIL_AS(r->err, DTD_EXPANDS, NULL)
                : is_given ? FAIL_AS(r->err, GIVEN_DTD_MALFORMED, NULL, line, XML_ErrorString(fault))
                           : FAIL_AS(r->err, DOCTYPE_MALFORMED, NULL, line, XML_ErrorString(fault));
}

/* Any other file is taken to be empty. If it were passed over, expat would ignore the declarations after it.
 */
static int read_external(XML_Parser parser, const char *context, const char *base, const char *system_id,
                         const char *public_id) {
    (void)base, (void)public_id;
    dtd_reading *r = XML_GetUserData(parser);
    bool is_the_dtd = system_id == NULL || (r->system_id != NULL && strcmp(system_id, r->system_id) == 0);
    slice text = slice_of("");
    if (is_the_dtd && r->external.data != NULL) {
        text = r->external;
        r->external = (slice){0};
    }
    XML_Parser inner = XML_ExternalEntityParserCreate(parser, context, NULL);
    if (inner == NULL) {
        r->status = FAIL_MEMORY(r->err);
        return XML_STATUS_ERROR;
    }
    parse(r, inner, text, true);
    XML_ParserFree(inner);
    return r->status == RECUT_OK ? XML_STATUS_OK : XML_STATUS_ERROR;
}

static int compare(slice a, slice b) {
    return a.length != b.length ? (a.length < b.length ? -1 : 1) : memcmp(a.data, b.data, a.length);
}

static int by_name(const void *left, const void *right) {
    return compare(((const xml_entity *)left)->name, ((const xml_entity *)right)->name);
}

static int by_element(const void *left, const void *right) {
    const xml_default *a = left, *b = right;
    int order = compare(a->element, b->element);
    return order != 0 ? order : (a->order > b->order) - (a->order < b->order);
}

static int by_attribute(const void *left, const void *right) {
    int order = compare(((const xml_default *)left)->name, ((const xml_default *)right)->name);
    return order != 0 ? order : by_element(left, right);
}

static xml_entity *find_entity(const xml_dtd *dtd, slice name) {
    size_t count = ARRAY_COUNT(dtd->entities);
    return count > 0
               ? bsearch(&(xml_entity){.name = name}, dtd->entities.items, count, sizeof(xml_entity), by_name)
               : NULL;
}

const xml_entity *xml_dtd_entity(const xml_dtd *dtd, slice name) {
    return find_entity(dtd, name);
}

/* While an entity is measured it is endless, which is what it stays if it is met again within itself. */
static void measure(const xml_dtd *dtd, xml_entity *entity, size_t depth) {
    if (entity->levels > 0) {
        return;
    }
    entity->levels = 1;
    entity->cost = ENDLESS_EXPANSION;
    size_t cost = depth < MOST_ENTITY_LEVELS ? entity->text.length : ENDLESS_EXPANSION;
    for (slice rest = entity->text, name;
         cost < ENDLESS_EXPANSION && (name = next_entity_name(&rest)).length > 0;) {
        xml_entity *inner = find_entity(dtd, name);
        if (inner != NULL) {
            measure(dtd, inner, depth + 1);
            cost += inner->cost;
            entity->levels = max_size(entity->levels, inner->levels + 1);
        }
    }
    entity->cost =
        entity->levels <= MOST_ENTITY_LEVELS ? min_size(cost, ENDLESS_EXPANSION) : ENDLESS_EXPANSION;
}

/* The first declaration of an attribute counts, even if it gives no default. */
static recut_status settle_defaults(xml_dtd *dtd, recut_error *err) {
    xml_default *all = dtd->defaults.items;
    size_t count = ARRAY_COUNT(dtd->defaults);
    qsort(all, count, sizeof *all, by_attribute);
    for (size_t i = 1; i < count; i++) {
        if (slice_equal(all[i].name, all[i - 1].name) && slice_equal(all[i].element, all[i - 1].element)) {
            all[i].value.data = NULL;
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (all[i].value.data != NULL) {
            all[kept++] = all[i];
        } else {
            free((void *)all[i].element.data);
        }
    }
    dtd->defaults.bytes.length = kept * sizeof *all;
    qsort(all, kept, sizeof *all, by_element);
    for (size_t i = MOST_DEFAULTS; i < kept; i++) {
        if (slice_equal(all[i].element, all[i - MOST_DEFAULTS].element)) {
            return FAIL_AS(err, DTD_TOO_LARGE, NULL, MOST_DEFAULTS, "defaults for one element");
        }
    }
    return RECUT_OK;
}

/* expat bounds its expansion and its memory by the size of the document, in which an external DTD does not
 * count. So comments as long as that go first. A failure shows again at the next parse. */
static void allow_for(slice external, XML_Parser parser) {
    char comment[4 * KIB];
    const int length =
        snprintf(comment, sizeof comment, "<!--%*s-->", (int)(sizeof comment - sizeof "<!---->"), "");
    for (size_t done = 0; done < external.length; done += (size_t)length) {
        XML_Parse(parser, comment, length, XML_FALSE);
    }
}

recut_status xml_dtd_read(slice doctype, slice external, xml_dtd *dtd, recut_error *err) {
    dtd_reading r = {.dtd = dtd, .external = external, .err = err};
    if (os_faulted(OS_ALLOCATE) || (r.parser = XML_ParserCreate("UTF-8")) == NULL) {
        return FAIL_MEMORY(err);
    }
    XML_SetUserData(r.parser, &r);
    XML_SetParamEntityParsing(r.parser, XML_PARAM_ENTITY_PARSING_ALWAYS);
    XML_UseForeignDTD(r.parser, XML_TRUE);
    XML_SetDoctypeDeclHandler(r.parser, begin_doctype, end_doctype);
    XML_SetEntityDeclHandler(r.parser, take_entity);
    XML_SetAttlistDeclHandler(r.parser, take_attribute);
    XML_SetExternalEntityRefHandler(r.parser, read_external);
    allow_for(external, r.parser);
    parse(&r, r.parser, doctype.length > 0 ? doctype : slice_of("<!DOCTYPE any>"), false);
    XML_ParserFree(r.parser);
    free(r.system_id);
    TRY(r.status == RECUT_END ? RECUT_OK : r.status);
    if (ARRAY_COUNT(dtd->entities) > 0) {
        qsort(dtd->entities.items, ARRAY_COUNT(dtd->entities), sizeof(xml_entity), by_name);
    }
    for (size_t i = 0; i < ARRAY_COUNT(dtd->entities); i++) {
        measure(dtd, &dtd->entities.items[i], 0);
    }
    return ARRAY_COUNT(dtd->defaults) > 0 ? settle_defaults(dtd, err) : RECUT_OK;
}

/* The entities that ENTITY refers to have been marked. */
static bool may_hold_records(const xml_dtd *dtd, const xml_entity *entity, const framing *f) {
    slice text = entity->text;
    for (size_t at = 0; at < text.length; at++) {
        if (text.data[at] == '<') {
            xml_markup m = xml_read_markup(text, at);
            if (m.fault != NULL || xml_is_namesake(f, m.name)) {
                return true;
            }
            at = max_size(m.end - 1, at);
        }
    }
    for (slice name; (name = next_entity_name(&text)).length > 0;) {
        const xml_entity *inner = find_entity(dtd, name);
        if (inner != NULL && inner->may_hold_records) {
            return true;
        }
    }
    return false;
}

bool xml_dtd_mark_holders(xml_dtd *dtd, const framing *f) {
    bool any = false;
    for (size_t level = 0; level <= MOST_ENTITY_LEVELS; level++) {
        for (size_t i = 0; i < ARRAY_COUNT(dtd->entities); i++) {
            xml_entity *entity = &dtd->entities.items[i];
            bool is_unread = entity->text.data == NULL || entity->cost == ENDLESS_EXPANSION;
            if (is_unread ? level == 0 : level == entity->levels) {
                entity->may_hold_records = is_unread || may_hold_records(dtd, entity, f);
                any |= entity->may_hold_records;
            }
        }
    }
    return any;
}

const xml_default *xml_dtd_defaults(const xml_dtd *dtd, slice element, size_t *count) {
    const xml_default *all = dtd->defaults.items;
    size_t first = 0;
    for (size_t end = ARRAY_COUNT(dtd->defaults); first < end;) {
        size_t middle = (first + end) / 2;
        if (compare(all[middle].element, element) < 0) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    for (*count = 0;
         first + *count < ARRAY_COUNT(dtd->defaults) && slice_equal(all[first + *count].element, element);) {
        ++*count;
    }
    return *count > 0 ? all + first : NULL;
}

void xml_dtd_free(xml_dtd *dtd) {
    for (size_t i = 0; i < ARRAY_COUNT(dtd->entities); i++) {
        free((void *)dtd->entities.items[i].name.data);
    }
    for (size_t i = 0; i < ARRAY_COUNT(dtd->defaults); i++) {
        free((void *)dtd->defaults.items[i].element.data);
    }
    buffer_free(&dtd->entities.bytes);
    buffer_free(&dtd->defaults.bytes);
}
