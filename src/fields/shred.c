#include "fields/shred.h"

#include "base/os.h"
#include "fields/members.h"

#include <stdlib.h>
#include <xxhash.h>

/* No member starts with the > that ends a tag. */
static void forget_prefix(shred_node *node) {
    node->prefix[0] = '>';
    node->prefix_mask = 1;
}

recut_status shred_node_add_children(shred_node *node, size_t count, recut_error *err) {
    /* One more, which is never met, is what every forecast starts with. */
    node->children = os_calloc(count + 1, sizeof *node->children);
    node->by_name = (shred_node **)os_calloc(count + 1, sizeof *node->by_name);
    if (node->children == NULL || node->by_name == NULL) {
        return FAIL_MEMORY(err);
    }
    node->child_count = count;
    shred_node *none = &node->children[count];
    node->first = node->first_attribute = (shred_forecast){none, none};
    for (size_t i = 0; i <= count; i++) {
        node->by_name[i] = &node->children[i];
        node->children[i].next = node->first;
        forget_prefix(&node->children[i]);
    }
    return RECUT_OK;
}

static int compare_names(slice a, slice b) {
    if (a.length != b.length) {
        return a.length < b.length ? -1 : 1;
    }
    return a.length > 0 ? memcmp(a.data, b.data, a.length) : 0;
}

static int by_name(const void *left, const void *right) {
    return compare_names((*(shred_node *const *)left)->name, (*(shred_node *const *)right)->name);
}

static int by_wanted_name(const void *name, const void *node) {
    return compare_names(*(const slice *)name, (*(shred_node *const *)node)->name);
}

static shred_node *find_child(const shred_node *parent, slice name) {
    shred_node **found = (shred_node **)bsearch(&name, (void *)parent->by_name, parent->child_count,
                                                sizeof *parent->by_name, by_wanted_name);
    return found != NULL ? *found : NULL;
}

/* Two names may come to share a node. Then they are only looked up more often. */
static shred_node *find_unknown(shred_node *parent, slice name) {
    enum { SLOTS = 256, MOST_PROBES = 4 };
    if (parent->unknown == NULL && (parent->unknown = os_calloc(SLOTS, sizeof *parent->unknown)) == NULL) {
        return NULL;
    }
    const uint64_t hash = XXH3_64bits(name.data, name.length);
    shred_node *node = NULL;
    for (size_t i = 0; i < MOST_PROBES; i++) {
        node = &parent->unknown[(hash + i) % SLOTS];
        if (node->role != SHRED_SKIPPED) {
            shred_node *none = &parent->children[parent->child_count];
            *node = (shred_node){.role = SHRED_SKIPPED, .next = {none, none}, .name_hash = hash};
        }
        if (node->name_hash == hash) {
            break;
        }
    }
    return node;
}

shred_node *shred_find_member(const shredder *s, shred_node *parent, slice name, bool is_xml) {
    shred_node *child = find_child(parent, name);
    if (child != NULL || !s->unknown.are_skipped) {
        return child;
    }
    const size_t alias = is_xml && s->unknown.find_xml_alias != NULL
                             ? s->unknown.find_xml_alias(parent->names, name, s->unknown.folds_case)
                             : NAME_ABSENT;
    return alias != NAME_ABSENT ? &parent->children[alias] : find_unknown(parent, name);
}

void shred_node_finish(shred_node *node, const name_list *names) {
    node->names = names;
    for (size_t i = 0; i < node->child_count; i++) {
        node->children[i].name = name_at(names, i);
    }
    qsort((void *)node->by_name, node->child_count, sizeof *node->by_name, by_name);
    node->own_text = find_child(node, slice_of(OWN_TEXT_NAME));
}

void shred_learn(shred_forecast *forecast, shred_node *member, slice prefix) {
    memcpy(member->prefix, prefix.data, BLOCK);
    member->prefix_length = prefix.length;
    member->prefix_mask = mask_prefix(prefix.length);
    if (prefix.length >= BLOCK) {
        forget_prefix(member);
    }
    *forecast = (shred_forecast){member, forecast->likely != member ? forecast->likely : forecast->other};
}

static size_t cell_size(const shred_node *node) {
    return node->role == SHRED_SKIPPED ? 0 : node->role >= SHRED_STRUCT ? sizeof(uint32_t) : sizeof(field);
}

/* The nodes that share its rows. */
static size_t member_count(const shred_node *node) {
    return node->role == SHRED_STRUCT ? node->child_count : 0;
}

static bool grow_cells(shredder *s, shred_node *node, size_t old_rows, size_t rows) {
    size_t size = cell_size(node);
    if (size > 0) {
        s->cell_bytes += (rows - old_rows) * size;
        uint8_t *cells = s->cell_bytes <= s->most_cell_bytes ? os_realloc(node->fields, rows * size) : NULL;
        if (cells == NULL) {
            return false;
        }
        memset(cells + old_rows * size, 0, (rows - old_rows) * size);
        node->fields = (field *)(void *)cells;
    }
    for (size_t i = 0; i < member_count(node); i++) {
        if (!grow_cells(s, &node->children[i], old_rows, rows)) {
            return false;
        }
    }
    return true;
}

bool shred_grow_list(shredder *s, shred_node *list) {
    size_t room = max_size(2 * list->room, 8);
    s->is_out_of_room = !grow_cells(s, list->children, list->room, room);
    list->room = s->is_out_of_room ? list->room : room;
    return !s->is_out_of_room;
}

static void clear_cells(shred_node *node, size_t rows) {
    if (rows > 0 && node->fields != NULL) {
        memset(node->fields, 0, rows * cell_size(node));
    }
    rows = node->role == SHRED_LIST ? node->items : rows;
    node->items = 0;
    for (size_t i = 0; rows > 0 && i < node->child_count; i++) {
        clear_cells(&node->children[i], rows);
    }
}

static size_t count_cells(const shred_node *node, size_t rows) {
    if (node->role == SHRED_SKIPPED) {
        return 0;
    }
    size_t count = rows;
    for (size_t i = 0; i < node->child_count; i++) {
        count += count_cells(&node->children[i], node->role == SHRED_LIST ? node->items : rows);
    }
    return count;
}

size_t shredder_cell_count(const shredder *s) {
    return count_cells(&s->records, 0);
}

static void free_cells(shred_node *node) {
    free(node->fields);
    node->fields = NULL;
    node->items = node->room = 0;
    for (size_t i = 0; i < node->child_count; i++) {
        free_cells(&node->children[i]);
    }
}

recut_status shredder_begin(shredder *s, size_t bytes, size_t most_cell_bytes, recut_error *err) {
    s->most_cell_bytes = most_cell_bytes;
    if (s->is_out_of_room) {
        free_cells(&s->records); /* the next block may need them in other lists */
        s->cell_bytes = 0;
        s->is_out_of_room = false;
    }
    s->records.role = SHRED_LIST;
    clear_cells(&s->records, 0);
    s->text.length = 0;
    return buffer_reserve(&s->text, shred_text_room(bytes), err);
}

static void free_children(shred_node *node) {
    for (size_t i = 0; i < node->child_count; i++) {
        free_children(&node->children[i]);
    }
    free(node->children);
    free(node->unknown);
    free((void *)node->by_name);
}

void shredder_free(shredder *s) {
    free_cells(&s->records);
    free_children(&s->records);
    buffer_free(&s->text);
    *s = (shredder){0};
}
