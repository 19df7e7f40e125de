/* Each step is given the place of a value, and returns the place after it, or NULL at a doubt. A member's
 * prefix runs from after the { or the comma to its value. */
#include "fields/json/shred_kernel.h"

#include "fields/json/values.h"
#include "fields/shred_forecast.h"

static const uint8_t *take_escaped_string(shredder *s, field *cell, const uint8_t *text) {
    uint8_t *out = s->text.data + s->text.length;
    decoded_string decoded = decode_string(text, out);
    *cell = (field){{out, (size_t)(decoded.out - out)}, FIELD_STRING, false};
    s->text.length += cell->raw.length;
    return decoded.is_utf8 ? decoded.quote + 1 : NULL;
}

ALWAYS_INLINE const uint8_t *take_string(shredder *s, field *cell, const uint8_t *text) {
    const uint8_t *at = text;
    uint64_t stops = 0;
    while ((stops = block_match_either(block_load(at), '"', '\\')) == 0) {
        at += BLOCK;
    }
    at += mask_first(stops);
    if (UNLIKELY(*at != '"')) {
        return take_escaped_string(s, cell, text);
    }
    *cell = (field){{text, (size_t)(at - text)}, FIELD_STRING, false};
    return at + 1;
}

static const uint8_t *take_object(shredder *s, shred_node *node, size_t row, const uint8_t *at);
static const uint8_t *take_array(shredder *s, shred_node *node, size_t row, const uint8_t *at);

static const uint8_t *take_other(shred_node *node, size_t row, const uint8_t *at) {
    field value = take_value(&at);
    if (node->role == SHRED_SKIPPED) {
        return at;
    }
    if (node->role >= SHRED_STRUCT) {
        bool is_first_null = node->states[row] == SHRED_ABSENT && field_is_null(value);
        node->states[row] = SHRED_NULL;
        return is_first_null ? at : NULL;
    }
    bool is_first = node->fields[row].kind == FIELD_MISSING;
    node->fields[row] = value;
    return is_first ? at : NULL;
}

ALWAYS_INLINE const uint8_t *take_any(shredder *s, shred_node *node, size_t row, const uint8_t *at) {
    if (node->role == SHRED_VALUE && node->fields[row].kind == FIELD_MISSING) {
        if (*at == '"') {
            return take_string(s, &node->fields[row], at + 1);
        }
        if (*at == 'n') {
            node->fields[row] = (field){{at, 0}, FIELD_NULL, false};
            return at + strlen("null");
        }
        if ((*at | 0x20) != '{') {
            const uint8_t *end = skip_literal(at);
            node->fields[row] = (field){{at, (size_t)(end - at)}, FIELD_LITERAL, false};
            return end;
        }
    } else if (node->role == SHRED_STRUCT && *at == '{') {
        return take_object(s, node, row, at);
    } else if (node->role == SHRED_LIST && *at == '[') {
        return take_array(s, node, row, at);
    }
    return take_other(node, row, at);
}

/* FROM follows the { or a comma, and a name comes next. */
static shred_node *find_member(shredder *s, shred_node *parent, shred_forecast *forecast,
                               const uint8_t *from) {
    uint8_t *name = s->text.data + s->text.length;
    decoded_string decoded = decode_string(skip_space(from) + 1, name);
    shred_node *member = shred_find_member(s, parent, (slice){name, (size_t)(decoded.out - name)}, false);
    if (member != NULL) {
        const uint8_t *value = skip_colon(decoded.quote + 1);
        shred_learn(forecast, member, (slice){from, (size_t)(value - from)});
    }
    return member;
}

static const uint8_t *take_object(shredder *s, shred_node *node, size_t row, const uint8_t *at) {
    if (UNLIKELY(node->states[row] != SHRED_ABSENT)) {
        return NULL;
    }
    node->states[row] = SHRED_PRESENT;
    for (shred_forecast *forecast = &node->first;;) {
        shred_node *member = member_as_forecast(forecast, ++at);
        if (UNLIKELY(member == NULL)) {
            if (*skip_space(at) == '}') {
                return skip_space(at) + 1;
            }
            if ((member = find_member(s, node, forecast, at)) == NULL) {
                return NULL;
            }
        }
        forecast = &member->next;
        if ((at = take_any(s, member, row, skip_space(at + member->prefix_length))) == NULL) {
            return NULL;
        }
        if (*at != ',' && *(at = skip_space(at)) != ',') {
            return at + 1;
        }
    }
}

static const uint8_t *take_array(shredder *s, shred_node *node, size_t row, const uint8_t *at) {
    if (UNLIKELY(node->states[row] != SHRED_ABSENT)) {
        return NULL;
    }
    const size_t before = node->items;
    for (at = skip_space(at + 1); *at != ']';) {
        size_t item = 0;
        if (!shred_add_item(s, node, &item) || (at = take_any(s, node->children, item, at)) == NULL) {
            return NULL;
        }
        if (*at != ',' && *(at = skip_space(at)) != ',') {
            break;
        }
        at = skip_space(at + 1);
    }
    node->states[row] = SHRED_PRESENT + (uint32_t)(node->items - before);
    return at + 1;
}

bool KERNEL(shred_json)(shredder *s, slice record) {
    size_t row = 0;
    return record.data[0] == '{' && shred_add_item(s, &s->records, &row) &&
           take_object(s, s->records.children, row, record.data) != NULL;
}
