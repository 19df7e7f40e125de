#include "table/news.h"

static void unbind(column *c) {
    c->evidence = NULL;
    for (size_t i = 0; i < type_child_count(c->type); i++) {
        unbind(&c->children[i]);
    }
}

static bool bind_members(column *columns, const name_list *names, const evidence *parent);

/* The items of an element that repeats share its evidence. Nothing adds to evidence that is irregular. */
static bool bind_column(column *c, const evidence *e, bool is_item_of_repeat) {
    if (evidence_is_irregular(e)) {
        return true;
    }
    c->evidence = e;
    if (c->kind < TYPE_LIST) {
        return true;
    }
    if (!c->is_inferred || c->kind == TYPE_MAP || evidence_is_map(e)) {
        return false;
    }
    if (c->kind == TYPE_LIST && (e->seen & SEEN_REPEATED) != 0 && !is_item_of_repeat) {
        return bind_column(c->children, e, true);
    }
    return bind_members(c->children, &c->type->names, e);
}

static bool bind_members(column *columns, const name_list *names, const evidence *parent) {
    bool are_bound = true;
    for (size_t i = 0; are_bound && i < names->count; i++) {
        const size_t index = name_list_find(&parent->names, name_at(names, i), i);
        are_bound = index != NAME_ABSENT && !columns[i].is_skipped &&
                    bind_column(&columns[i], &parent->members.items[index], false);
    }
    return are_bound;
}

bool news_bind(column *table, const table_schema *schema, const evidence *root) {
    unbind(table);
    column *fields = table->children + (type_child_count(table->type) - schema->fields.count);
    if (evidence_is_irregular(root)) {
        return false;
    }
    /* Only typed values are observed as the root itself. */
    return schema->is_whole_record ? (root->seen & (SEEN_STRING | SEEN_LITERAL | SEEN_ITEMS)) != 0 &&
                                         bind_column(fields, root, false)
                                   : bind_members(fields, &schema->fields, root);
}

bool is_known_text(appender *a, const column *c, const field *value) {
    field text = {.kind = FIELD_TEXT};
    recut_error ignored;
    return evidence_covers_any_text(c->evidence) ||
           (decoded_text(&a->decoder, *value, &text.raw, &ignored) == RECUT_OK &&
            evidence_covers(c->evidence, &a->spelling, &text));
}

bool is_known_value(appender *a, const column *c, const field *value) {
    const evidence *e = c->evidence;
    const bool is_repeat = c->kind == TYPE_LIST && c->children->evidence == e;
    const bool is_empty = value->raw.length == strlen("[]");
    field text = *value;
    switch (value->kind) {
    case FIELD_OBJECT:
        return (e->seen & SEEN_OBJECT) != 0 && (c->kind == TYPE_STRUCT || is_empty);
    case FIELD_ARRAY:
        return (e->seen & SEEN_ITEMS) != 0 && ((c->kind == TYPE_LIST && !is_repeat) || is_empty);
    case FIELD_MATCHES:
        return is_repeat;
    case FIELD_TEXT:
        return is_repeat || is_known_text(a, c, value);
    case FIELD_ELEMENT:
        if (is_repeat) {
            return true;
        }
        return a->elements_are_text || element_is_leaf(a->decoder.framing, &text) ? is_known_text(a, c, &text)
                                                                                  : c->kind == TYPE_STRUCT;
    default:
        return evidence_covers(e, &a->spelling, value);
    }
}
