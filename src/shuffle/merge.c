/* A tournament of losers. Each run's next key carries a code that says where, and with which byte, it first
 * differs from the key that last beat it. Two keys beaten by the same one are ordered by their codes alone
 * unless those are equal, so shared prefixes are not compared again and again. */
#include "shuffle/merge.h"

#include "base/os.h"
#include "shuffle/store.h"

#include <stdlib.h>

#define BEST_READ (128 * KIB)
#define CODE_EQUAL ((uint64_t)0)
#define CODE_ENDED UINT64_MAX
enum { CODE_BYTES = 3 };

typedef struct {
    pair current; /* lies in the window */
    shuffle_place place;
    buffer window;
    size_t next;          /* in the window */
    uint64_t offset, end; /* of what is still in the file */
    uint64_t sure_end;    /* pairs that start before it are below the range's upper bound */
    uint64_t bounds[2];   /* of the partition */
} run_reader;

typedef struct {
    uint64_t code;
    size_t run;
} player;

struct merge {
    merge_plan plan;
    const merge_range *range;
    bool continues_key; /* the next pair has the last key of the range before */
    size_t read_bytes;
    player *losers;  /* a binary tree from 1, with run i as leaf count + i; the winner is at 0 */
    buffer last_key; /* given out */
    run_reader readers[];
};

size_t merge_width(const runs *r, size_t first, size_t memory, const budget *limits) {
    size_t width = 0;
    for (size_t need = 0; first + width < runs_count(r); width++) {
        need += limits->run_buffer + runs_at(r, first + width)->longest;
        if (need > memory && width >= 2) {
            break;
        }
    }
    return width;
}

/* Brings WANTED bytes from the next one on into the window, or all that are left. */
static recut_status fill(const merge *m, run_reader *r, size_t wanted, recut_error *err) {
    size_t held = r->window.length - r->next;
    if (held >= wanted || r->offset == r->end) {
        return RECUT_OK;
    }
    if (held > 0) {
        memmove(r->window.data, r->window.data + r->next, held);
    }
    r->window.length = held;
    r->next = 0;
    size_t likely = held + (r->sure_end > r->offset ? r->sure_end - r->offset : 0) + m->range->gap;
    size_t length = min_size(max_size(wanted, min_size(m->read_bytes, likely)) - held, r->end - r->offset);
    TRY(buffer_reserve(&r->window, length, err));
    TRY(spill_file_read(&m->plan.runs->file, r->offset, r->window.data + held, length, err));
    r->window.length += length;
    r->offset += length;
    return RECUT_OK;
}

/* Ranks pairs as the tournament does. It cannot tell apart those of the bound's own run. */
static bool is_below(const merge *m, size_t run, const merge_bound *bound) {
    const run_reader *r = &m->readers[run];
    int order = memcmp(r->current.key, bound->key.data, min_size(r->current.key_length, bound->key.length));
    if (order == 0 && r->current.key_length != bound->key.length) {
        return r->current.key_length < bound->key.length;
    }
    order = order != 0 ? order : place_compare(place_rank(r->place), bound->rank);
    return order != 0 ? order < 0 : run < bound->run;
}

/* Returns RECUT_END if the run has no more in the range. */
static inline recut_status advance(merge *m, size_t run, recut_error *err) {
    run_reader *r = &m->readers[run];
    uint64_t at = r->offset - (r->window.length - r->next);
    if (at == r->end) {
        return RECUT_END;
    }
    TRY(fill(m, r, PAIR_LONGEST_HEADER, err));
    TRY(fill(m, r, pair_length(pair_read(r->window.data + r->next)) + BLOCK_MOST_OVERHEAD, err));
    r->next = (size_t)(run_pair_read(r->window.data + r->next, &r->current, &r->place) - r->window.data);
    return at < r->sure_end || is_below(m, run, &m->range->to) ? RECUT_OK : RECUT_END;
}

/* Advances to the run's first pair in the range. */
static recut_status enter_range(merge *m, size_t run, recut_error *err) {
    run_reader *r = &m->readers[run];
    const merge_bound *from = &m->range->from;
    const merge_bound *to = &m->range->to;
    r->window.length = r->next = 0;
    r->offset = max_size(r->bounds[0], merge_bound_is_set(from) ? from->offsets.items[run] : 0);
    r->sure_end = merge_bound_is_set(to) ? to->offsets.items[run] : r->bounds[1];
    r->end = merge_bound_is_set(to) && to->run == run ? r->sure_end : r->bounds[1];
    do {
        TRY(advance(m, run, err));
    } while (merge_bound_is_set(from) && from->run != run && is_below(m, run, from));
    return RECUT_OK;
}

/* Keys are taken in steps of CODE_BYTES. The code of a KEY that first differs from a lower one at SHARED
 * holds the start of that step, complemented, then its bytes, and how many it has. A lower code is a lower
 * key. */
static uint64_t code_of(slice key, size_t shared) {
    size_t start = shared - shared % CODE_BYTES;
    size_t length = min_size(key.length - start, CODE_BYTES);
    uint64_t bytes = word_at(key.data + start) & ~(UINT64_MAX >> 8 * length);
    return (uint64_t)(UINT32_MAX - 1 - start) << 32 | bytes >> 32 | length;
}

static size_t start_of(uint64_t code) {
    return UINT32_MAX - 1 - (size_t)(code >> 32);
}

/* Their codes are equal. Says whether A wins, and gives the loser its code against the winner. */
static bool break_tie(const merge *m, player *a, player *b) {
    const run_reader *x = &m->readers[a->run];
    const run_reader *y = &m->readers[b->run];
    if (a->code == CODE_ENDED) {
        return true;
    }
    if (a->code != CODE_EQUAL) {
        slice left = pair_key(x->current);
        slice right = pair_key(y->current);
        size_t limit = min_size(left.length, right.length);
        size_t shared = shared_length(left.data, right.data, start_of(a->code), limit);
        if (shared < limit || left.length != right.length) {
            bool wins = shared < limit ? left.data[shared] < right.data[shared] : left.length == limit;
            (wins ? b : a)->code = code_of(wins ? right : left, shared);
            return wins;
        }
    }
    int order = place_compare(x->place, y->place);
    bool wins = order != 0 ? order < 0 : a->run < b->run;
    (wins ? b : a)->code = CODE_EQUAL;
    return wins;
}

/* Leaves the loser at NODE, and returns the winner. */
static inline player play(const merge *m, player *node, player challenger) {
    player holder = *node;
    if (holder.code == challenger.code) {
        bool holds = break_tie(m, node, &challenger);
        holder = *node;
        *node = holds ? challenger : holder;
        return holds ? holder : challenger;
    }
    /* Exchanged by masks, since a branch here would be mispredicted half the time. */
    uint64_t holds = 0 - (uint64_t)(holder.code < challenger.code);
    player change = {(holder.code ^ challenger.code) & holds, (holder.run ^ challenger.run) & holds};
    *node = (player){holder.code ^ change.code, holder.run ^ change.run};
    return (player){challenger.code ^ change.code, challenger.run ^ change.run};
}

/* Every run starts as if beaten by a key below all others. The first player to reach a node waits there. */
static recut_status start_tournament(merge *m, recut_error *err) {
    size_t count = m->plan.count;
    for (size_t node = 0; node < count; node++) {
        m->losers[node].run = count;
    }
    for (size_t i = 0; i < count; i++) {
        recut_status status = enter_range(m, i, err);
        if (status > RECUT_END) {
            return status;
        }
        player p = {status == RECUT_OK ? code_of(pair_key(m->readers[i].current), 0) : CODE_ENDED, i};
        size_t node = (count + i) / 2;
        for (; node > 0 && m->losers[node].run != count; node /= 2) {
            p = play(m, &m->losers[node], p);
        }
        m->losers[node] = p;
    }
    return RECUT_OK;
}

recut_status merge_open(const merge_plan *plan, merge **opened, recut_error *err) {
    merge *m = *opened = os_calloc(1, sizeof *m + plan->count * sizeof(run_reader));
    if (m == NULL || (m->losers = os_calloc(plan->count, sizeof(player))) == NULL) {
        return FAIL_MEMORY(err);
    }
    m->plan = *plan;
    m->read_bytes = min_size(BEST_READ, plan->memory / plan->count / 2);
    for (size_t i = 0; i < plan->count; i++) {
        TRY(runs_locate(plan->runs, plan->first + i, plan->partition, m->readers[i].bounds, err));
    }
    return RECUT_OK;
}

recut_status merge_start(merge *m, const merge_range *range, recut_error *err) {
    static const merge_range whole;
    m->range = range != NULL ? range : &whole;
    m->continues_key = m->range->from.rank.major > 0;
    return start_tournament(m, err);
}

/* The winner, which has been given out, makes way for the next pair of its run. */
static inline recut_status replay(merge *m, recut_error *err) {
    player p = {CODE_ENDED, m->losers[0].run};
    recut_status status = advance(m, p.run, err);
    if (status > RECUT_END) {
        return status;
    }
    if (status == RECUT_OK) {
        slice key = pair_key(m->readers[p.run].current);
        size_t shared =
            shared_length(key.data, m->last_key.data, 0, min_size(key.length, m->last_key.length));
        p.code = shared == key.length ? CODE_EQUAL : code_of(key, shared);
    }
    for (size_t node = (m->plan.count + p.run) / 2; node > 0; node /= 2) {
        p = play(m, &m->losers[node], p);
    }
    m->losers[0] = p;
    return RECUT_OK;
}

static inline recut_status pass_winner(merge *m, recut_error *err) {
    if (m->losers[0].code != CODE_EQUAL) {
        pair winner = m->readers[m->losers[0].run].current;
        m->last_key.length = 0;
        TRY(buffer_reserve(&m->last_key, winner.key_length, err));
        copy_padded(m->last_key.data, winner.key, winner.key_length);
        m->last_key.length = winner.key_length;
    }
    return replay(m, err);
}

recut_status merge_next(merge *m, block_format format, sorted_block *out, recut_error *err) {
    if (is_cancelled(m->plan.cancel)) {
        return FAIL_CANCELLED(err);
    }
    block_clear(out);
    /* Pairs count too, since they may add no text. */
    while (m->losers[0].code != CODE_ENDED && out->text.length + out->counts.pairs < m->plan.block_bytes) {
        const run_reader *winner = &m->readers[m->losers[0].run];
        bool starts_key = m->losers[0].code != CODE_EQUAL && !m->continues_key;
        m->continues_key = false;
        TRY(buffer_reserve(&out->text, pair_length(winner->current) + BLOCK_MOST_OVERHEAD, err));
        block_add(out, format, winner->current, starts_key, winner->place);
        TRY(pass_winner(m, err));
    }
    return out->counts.pairs > 0 ? RECUT_OK : RECUT_END;
}

bool merge_peek(const merge *m, merged_pair *next) {
    const run_reader *winner = &m->readers[m->losers[0].run];
    *next = (merged_pair){winner->current, winner->place, m->losers[0].run};
    return m->losers[0].code != CODE_ENDED;
}

recut_status merge_pass_pair(merge *m, recut_error *err) {
    return pass_winner(m, err);
}

void merge_close(merge *m) {
    if (m != NULL) {
        for (size_t i = 0; i < m->plan.count; i++) {
            buffer_free(&m->readers[i].window);
        }
        buffer_free(&m->last_key);
        free(m->losers);
        free(m);
    }
}
