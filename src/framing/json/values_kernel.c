/* Each rule of the grammar is a test on masks that marks the tokens which break it. A value's fault is marked
 * no later than the token after its last, so the values that end before the first mark are valid. */
#include "framing/json/values_kernel.h"

#include "framing/json/scalar_masks.h"
#include "framing/json/token_masks.h"

/* The kind of each open level: bit 5 of its bracket, or OUTERMOST, which no bracket closes. */
enum { IN_OBJECT = 0x20, OUTERMOST = 1 };

/* What each token of a block stands in; a bracket stands in what is before it. */
typedef struct {
    uint64_t in_object, outermost, faults;
} surroundings;

ALWAYS_INLINE surroundings follow_brackets(const uint8_t *p, uint64_t brackets, uint8_t *kinds,
                                           size_t *depth) {
    uint64_t kind = kinds[*depth];
    surroundings s = {0 - (kind >> 5), 0 - (kind & OUTERMOST), 0};
    uint64_t object_flips = 0;
    uint64_t outermost_flips = 0;
    for (; brackets != 0; brackets &= brackets - 1) {
        uint32_t at = mask_first(brackets);
        size_t opens = p[at] >> 1 & 1;
        kinds[*depth + 1] = p[at] & IN_OBJECT;
        if (UNLIKELY(kinds[*depth + opens] != (p[at] & IN_OBJECT))) {
            break;
        }
        *depth += 2 * opens - 1;
        uint64_t change = kind ^ kinds[*depth];
        kind ^= change;
        object_flips |= change >> 5 << at;
        outermost_flips |= (change & OUTERMOST) << at;
    }
    s.in_object ^= mask_parity(object_flips) << 1;
    s.outermost ^= mask_parity(outermost_flips) << 1;
    s.faults = brackets;
    return s;
}

/* The same with no loop, for a block of objects that hold no brackets. False if it is not one. */
ALWAYS_INLINE bool follow_flat_objects(uint64_t openers, uint64_t brackets, uint8_t *kinds, size_t *depth,
                                       surroundings *s) {
    uint64_t inside = mask_parity(brackets) ^ (0 - (uint64_t)*depth);
    if (*depth > 1 || kinds[*depth] == 0 || (inside & brackets) != openers) {
        return false;
    }
    *s = (surroundings){inside ^ brackets, ~(inside ^ brackets), 0};
    kinds[1] = IN_OBJECT;
    *depth = inside >> 63;
    return true;
}

typedef struct {
    json_setting setting;
    size_t most_levels, depth;
    uint8_t kinds[MOST_NESTING + 2];
    struct {
        uint64_t scalar, closed, space, comma, colon, key;
    } carry;
    scalar_carries scalars;
} grammar;

/* Of the outermost values: the first token of each, and the one after its last. */
typedef struct {
    uint64_t begins, ends, faults;
} value_bounds;

ALWAYS_INLINE value_bounds check_grammar(grammar *g, const uint8_t *p) {
    block b = block_load(p);
    uint64_t strings = block_match(b, '"');
    uint64_t space = block_match_set(b, json_spaces);
    uint64_t openers = block_match(block_or(b, 0x20), '{');
    uint64_t closers = block_match(block_or(b, 0x20), '}');
    uint64_t brackets = openers | closers;
    uint64_t square = brackets & block_below(b, 'a');
    uint64_t commas = block_match(b, ',');
    uint64_t colons = block_match(b, ':');
    uint64_t scalars = ~(strings | space | brackets | commas | colons);
    uint64_t after_scalar = mask_next(scalars, &g->carry.scalar);
    uint64_t faults = check_scalars(p, b, scalars, scalars & ~after_scalar, &g->scalars);

    if (UNLIKELY(g->depth + mask_count(openers) > g->most_levels)) {
        return (value_bounds){.faults = 1};
    }
    surroundings around;
    if (square != 0 || !follow_flat_objects(openers, brackets, g->kinds, &g->depth, &around)) {
        around = follow_brackets(p, brackets, g->kinds, &g->depth);
    }
    uint64_t starts = openers | strings | (scalars & ~after_scalar);
    uint64_t ended = mask_next(closers | strings, &g->carry.closed) | (after_scalar & ~scalars);
    uint64_t after_value = ended | mask_next(space, &g->carry.space);
    uint64_t after_colon = mask_next(colons, &g->carry.colon);
    uint64_t keys = starts &
                    (g->setting == AMONG_MEMBERS ? around.in_object | around.outermost : around.in_object) &
                    ~after_colon;
    uint64_t after_key = mask_next(keys, &g->carry.key);
    uint64_t no_commas = g->setting >= AMONG_ELEMENTS ? 0 : around.outermost;
    uint64_t unwanted = g->setting == AMONG_VALUES_BUT_ARRAYS ? square & around.outermost : 0;
    faults |= around.faults | unwanted | (starts & after_value & ~no_commas) |
              (commas & (~after_value | no_commas)) |
              (closers & (mask_next(commas, &g->carry.comma) | after_colon)) | (keys & ~strings) |
              (after_key ^ colons);
    return (value_bounds){starts & around.outermost & ~after_colon, ended & around.outermost & ~after_key,
                          faults};
}

/* A value ends where the white space before the next token starts. */
ALWAYS_INLINE void put_values(const token_buffer *s, size_t index, value_bounds bounds, span_writer *out) {
    for (; bounds.begins != 0; bounds.begins &= bounds.begins - 1) {
        (out->begun++)->begin = token_buffer_place(s, index + mask_first(bounds.begins));
    }
    for (; bounds.ends != 0; bounds.ends &= bounds.ends - 1) {
        uint32_t end = token_buffer_place(s, index + mask_first(bounds.ends));
        while (s->bytes[end - 1] <= ' ') {
            end--;
        }
        (out->ended++)->end = end;
    }
}

/* Checks the buffer's last tokens, up to the padding's first. */
ALWAYS_INLINE void cut_at_end(const token_buffer *s, size_t left, value_bounds *bounds) {
    bounds->faults &= mask_prefix(left);
    bounds->ends &= mask_prefix(s->carry.in_string != 0 ? left : left + 1);
}

kernel_outcome KERNEL(find_json_values)(const kernel_run *run, json_setting setting, size_t most_levels) {
    enum { LOOKAHEAD = sizeof "false" };
    token_buffer s;
    token_buffer_open(&s, run->bytes, run->from, run->to);
    grammar g; /* too large to clear for each run */
    g.setting = setting;
    g.most_levels = most_levels;
    g.depth = 0;
    g.kinds[0] = OUTERMOST;
    memset(&g.carry, 0, sizeof g.carry);
    g.scalars = (scalar_carries){0};
    span_writer out = span_writer_of(run);
    bool finished = false;
    uint64_t faults = 0;
    /* Fillings grow, so that little is wasted where doubts come often. */
    for (size_t blocks = 4; !finished; blocks = min_size(2 * blocks, STEP_BYTES / BLOCK)) {
        token_buffer_fill(&s, blocks);
        if ((finished = s.at >= s.to)) {
            token_buffer_finish(&s);
        }
        size_t index = 0;
        for (; finished ? index <= s.count : index + BLOCK + LOOKAHEAD <= s.count; index += BLOCK) {
            value_bounds bounds = check_grammar(&g, s.tokens + index);
            if (UNLIKELY(s.count - index < BLOCK)) {
                cut_at_end(&s, s.count - index, &bounds);
            }
            faults = bounds.faults;
            bounds.ends &= mask_before_first(faults);
            put_values(&s, index, bounds, &out);
            if (UNLIKELY(faults != 0 || span_writer_is_full(&out))) {
                finished = true;
                break;
            }
        }
        if (!finished) {
            token_buffer_drop(&s, index);
        }
    }
    /* What reaches the end of the bytes may go on, or turn out to be a key. */
    out.ended -= out.ended > run->spans && out.ended[-1].end == s.to;
    return (kernel_outcome){(size_t)(out.ended - run->spans), faults != 0 || s.faulty};
}
