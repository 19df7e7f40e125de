#include "plan/chain.h"

/* Repairs build on scans that are not yet joined until there are this many for each block. After that only
 * the next block is scanned, so a file on which every guess is wrong is read a bounded number of times. */
enum { HOPEFUL_SCANS = 3 };

typedef struct chain_link {
    plan_task pass;
    size_t older; /* as chain.newest */
} chain_link;

static uint64_t stop_of(const chain *c, size_t k) {
    return k + 1 == c->block_count ? CURSOR_TO_THE_END : c->blocks[k + 1].boundary;
}

static bool lies_past(const chain *c, size_t k, const checkpoint *mark) {
    return checkpoint_address(mark) >= stop_of(c, k);
}

recut_status chain_request(const chain *c, size_t k, const checkpoint *from, buffer *tasks,
                           recut_error *err) {
    plan_task pass = {.kind = PLAN_SCAN, .subject = k, .from = *from, .stop = stop_of(c, k)};
    pass.from.at.line = pass.from.at.number = 1;
    pass.lead = k + 1 < c->block_count ? checkpoint_lead(&c->blocks[k + 1].start) : 0;
    return lies_past(c, k, from) ? RECUT_OK : buffer_append(tasks, &pass, sizeof pass, err);
}

recut_status chain_add(chain *c, const plan_task *scanned, recut_error *err) {
    if (c->newest.bytes.data == NULL) {
        TRY(ARRAY_RESERVE(c->newest, c->block_count, err));
        memset(c->newest.bytes.data, 0, c->block_count * sizeof(size_t));
    }
    size_t *newest = c->newest.items + scanned->subject;
    chain_link link = {*scanned, *newest};
    TRY(ARRAY_APPEND(c->links, &link, err));
    *newest = ARRAY_COUNT(c->links);
    return RECUT_OK;
}

/* The newest scan of block K that began at FROM; if that is NULL, the newest that did not fail. */
static const plan_task *find_scan(const chain *c, size_t k, const checkpoint *from) {
    size_t place = c->newest.bytes.data != NULL ? c->newest.items[k] : 0;
    while (place != 0) {
        const chain_link *link = c->links.items + place - 1;
        if (from != NULL ? checkpoints_coincide(&link->pass.from, from) : !link->pass.failed) {
            return &link->pass;
        }
        place = link->older;
    }
    return NULL;
}

bool chain_join_next(chain *c) {
    if (chain_complete(c)) {
        return false;
    }
    checkpoint before = c->current;
    if (lies_past(c, c->joined, &before)) {
        c->joined++;
        return true;
    }
    const plan_task *pass = find_scan(c, c->joined, &before);
    c->damaged = pass != NULL && pass->failed;
    if (pass == NULL || pass->failed) {
        return false;
    }
    c->current = plan_task_place(pass, &before);
    scan_stats stats = pass->stats;
    for (size_t kind = 0; kind < ANOMALY_KINDS; kind++) {
        stats.anomalies[kind].offset += before.at.offset - pass->from.at.offset;
        stats.anomalies[kind].line += before.at.line - 1;
    }
    scan_stats_add(&c->stats, &stats);
    c->joined = pass->ended ? c->block_count : c->joined + 1;
    return true;
}

recut_status chain_request_repairs(const chain *c, buffer *tasks, recut_error *err) {
    bool hopeful = ARRAY_COUNT(c->links) < HOPEFUL_SCANS * c->block_count;
    size_t end = hopeful ? c->block_count : c->joined + 1;
    const checkpoint *from = &c->current; /* NULL after a block that no scan got through */
    for (size_t k = c->joined; k < end; k++) {
        if (from != NULL && lies_past(c, k, from)) {
            continue;
        }
        const plan_task *pass = find_scan(c, k, from);
        if (pass == NULL && from != NULL) {
            TRY(chain_request(c, k, from, tasks, err));
            pass = find_scan(c, k, NULL);
        }
        from = pass != NULL && !pass->failed && !pass->ended ? &pass->reached : NULL;
    }
    return RECUT_OK;
}

void chain_free(chain *c) {
    buffer_free(&c->links.bytes);
    buffer_free(&c->newest.bytes);
}
