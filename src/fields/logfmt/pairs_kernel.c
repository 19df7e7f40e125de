#include "fields/logfmt/pairs_kernel.h"

#include "base/utf8.h"
#include "fields/logfmt/text.h"
#include "fields/logfmt/tokens.h"
#include "fields/members.h"
#include "fields/shred.h"
#include "simd/utf8_kernel.h"

logfmt_token KERNEL(next_logfmt_token)(slice text, size_t at, logfmt_line *line) {
    return token_after(text, at, line);
}

/* Parity tells what is quoted if each quote that it opens follows a key, and each that it closes ends a
 * token.
 *
 *   bytes    a=b=c d="e f"
 *   keys     1.....1......
 *   openers  ..1.....1.... */
bool KERNEL(has_plain_quotes)(slice record) {
    struct {
        uint64_t escaped, quoted, space, key, equals, closing;
    } carry = {.space = 1};
    uint64_t doubts = 0;
    for (size_t at = 0; at < record.length; at += BLOCK) {
        const block b = block_load(record.data + at);
        const uint64_t within = mask_prefix(record.length - at);
        const uint64_t quotes =
            block_match(b, '"') & within & ~mask_escaped(block_match(b, '\\'), &carry.escaped);
        const uint64_t quoted = mask_parity(quotes) ^ carry.quoted;
        carry.quoted = 0 - (quoted >> 63);
        const uint64_t spaces = spaces_of(b);
        const uint64_t key_ends = key_ends_of(b);
        const uint64_t keys = mask_next(spaces, &carry.space) & ~key_ends & ~block_match(b, '[');
        const uint64_t equals = mask_past(keys, ~key_ends, &carry.key) & block_match(b, '=');
        doubts |= (quotes & quoted & ~mask_next(equals, &carry.equals)) |
                  (mask_next(quotes & ~quoted, &carry.closing) & within & ~spaces);
    }
    return (doubts | carry.quoted) == 0;
}

/* A walk's state is its logfmt_line, and these. Its PASSED is the first words, while they are the only ones.
 */
enum { LINE_BITS = 3, AFTER_WORD = 4, WORDS_LIE_APART = 8, HAS_ENDED = 16 };

static void note_word(child_walk *walk, slice word) {
    if (walk->passed.length == 0) {
        walk->passed = word;
    } else if ((walk->state & AFTER_WORD) != 0) {
        walk->passed.length = (size_t)(word.data + word.length - walk->passed.data);
    } else {
        walk->state |= WORDS_LIE_APART;
    }
    walk->state |= AFTER_WORD;
}

static bool give_words(child_walk *walk, child_field *child) {
    static const uint8_t name[BUFFER_PADDING] = OWN_TEXT_NAME;
    const bool lie_apart = (walk->state & WORDS_LIE_APART) != 0;
    const bool has_words = walk->passed.length > 0 && (walk->state & HAS_ENDED) == 0;
    walk->state |= HAS_ENDED;
    *child = (child_field){.name = {{name, strlen(OWN_TEXT_NAME)}, FIELD_TEXT, false},
                           .value = {lie_apart ? walk->parent.raw : walk->passed, FIELD_TEXT, lie_apart}};
    return has_words;
}

ALWAYS_INLINE bool next_child(child_walk *walk, child_field *child) {
    static const uint8_t truth[BUFFER_PADDING] = "true";
    const slice text = {walk->parent.raw.data, walk->parent.raw.length};
    logfmt_line line = walk->state & LINE_BITS;
    logfmt_token t = {.end = walk->at};
    while (UNLIKELY((t = token_after(text, t.end, &line)).kind == TOKEN_WORD)) {
        note_word(walk, t.key);
    }
    walk->at = t.end;
    walk->state = (walk->state & ~(size_t)(LINE_BITS | AFTER_WORD)) | line;
    if (t.kind == TOKEN_NONE) {
        return (walk->passed.length > 0) && give_words(walk, child);
    }
    const buffer *nulls = &walk->framing->options->null;
    child->name = (field){t.key, FIELD_TEXT, false};
    child->is_attribute = false;
    child->value = (field){t.value, FIELD_TEXT, false};
    if (UNLIKELY(t.kind == TOKEN_BARE_KEY)) {
        child->value.raw = (slice){truth, strlen("true")};
    } else if (t.has_escapes) {
        child->value = (field){{text.data + t.begin, t.end - t.begin}, FIELD_TEXT, true};
    } else if (UNLIKELY(nulls->data != NULL) && !t.is_quoted && option_list_has(nulls, t.value)) {
        child->value = (field){{t.value.data, 0}, FIELD_NULL, false};
    }
    return true;
}

bool KERNEL(next_logfmt_child)(child_walk *walk, child_field *child) {
    return next_child(walk, child);
}

/* KEY is padded, and not empty. */
ALWAYS_INLINE bool is_named(const shred_node *node, slice key) {
    return node->prefix_length == key.length &&
           (~blocks_equal(block_load(key.data), block_load(node->prefix)) & node->prefix_mask) == 0 &&
           key.length < BLOCK;
}

/* A member's prefix is its key. */
ALWAYS_INLINE shred_node *find_member(const shredder *s, shred_node *parent, shred_forecast *forecast,
                                      slice key) {
    if (is_named(forecast->likely, key)) {
        return forecast->likely;
    }
    if (is_named(forecast->other, key)) {
        return forecast->other;
    }
    shred_node *member = shred_find_member(s, parent, key, false);
    if (member != NULL) {
        shred_learn(forecast, member, key);
    }
    return member;
}

ALWAYS_INLINE bool take_value(const framing *f, shredder *s, shred_node *node, size_t row, field value) {
    if (UNLIKELY(node->role == SHRED_LIST)) {
        node->states[row] = (node->states[row] == SHRED_ABSENT ? SHRED_PRESENT : node->states[row]) + 1;
        if (!shred_add_item(s, node, &row)) {
            return false;
        }
        node = node->children;
    }
    if (UNLIKELY(node->role != SHRED_VALUE || node->fields[row].kind != FIELD_MISSING)) {
        return node->role == SHRED_SKIPPED;
    }
    if (value.is_encoded) {
        uint8_t *out = s->text.data + s->text.length;
        value = (field){{out, logfmt_decode(f->isa, value.raw, out)}, FIELD_TEXT, false};
        s->text.length += value.raw.length;
    }
    node->fields[row] = value;
    return true;
}

bool KERNEL(shred_logfmt)(const framing *f, shredder *s, slice record) {
    size_t row = 0;
    if (!KERNEL(is_all_utf8)(record) || !shred_add_item(s, &s->records, &row)) {
        return false;
    }
    shred_node *root = s->records.children;
    root->states[row] = SHRED_PRESENT;
    child_walk walk = children_of(f, (field){record, FIELD_TEXT, false});
    child_field child;
    for (shred_forecast *forecast = &root->first; next_child(&walk, &child);) {
        shred_node *member = find_member(s, root, forecast, child.name.raw);
        if (member == NULL || !take_value(f, s, member, row, child.value)) {
            return false;
        }
        forecast = &member->next;
    }
    return true;
}
