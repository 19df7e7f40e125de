#include "plan/chain.h"

/* Repairs build on scans that are not yet joined until there are this many for each block. After that only
 * the next block is scanned, so a file on which every guess is wrong is read a bounded number of times. */
enum { HOPEFUL_SCANS = 3 };

typedef struct chain_link {
    plan_task pass;
    size_t older; /* as chain.newest */
} chain_link;

static uint64_t stop_of(const chain *c, size_t block) {
    return block + 1 == c->block_count ? CURSOR_TO_THE_END : (block + 1) * c->block_size;
}

recut_status chain_request(const chain *c, size_t block, const cut *from, buffer *tasks, recut_error *err) {
    plan_task pass = {.kind = PLAN_SCAN, .subject = block, .from = *from, .stop = stop_of(c, block)};
    pass.from.line = pass.from.number = 1;
    return from->offset < pass.stop ? buffer_append(tasks, &pass, sizeof pass, err) : RECUT_OK;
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

/* The newest scan of BLOCK that began at FROM; if that is NULL, the newest that did not fail. */
static const plan_task *find_scan(const chain *c, size_t block, const cut *from) {
    size_t place = c->newest.bytes.data != NULL ? c->newest.items[block] : 0;
    while (place != 0) {
        const chain_link *link = c->links.items + place - 1;
        if (from != NULL ? cuts_coincide(&link->pass.from, from) : !link->pass.failed) {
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
    cut before = c->current.at;
    if (before.offset < stop_of(c, c->joined)) {
        const plan_task *pass = find_scan(c, c->joined, &before);
        c->damaged = pass != NULL && pass->failed;
        if (pass == NULL || pass->failed) {
            return false;
        }
        c->current = pass->reached;
        c->current.at.line += before.line - 1;
        c->current.at.number += before.number - 1;
        scan_stats stats = pass->stats;
        for (size_t kind = 0; kind < ANOMALY_KINDS; kind++) {
            stats.anomalies[kind].line += before.line - 1;
        }
        scan_stats_add(&c->stats, &stats);
    }
    c->joined++;
    return true;
}

recut_status chain_request_repairs(const chain *c, buffer *tasks, recut_error *err) {
    bool hopeful = ARRAY_COUNT(c->links) < HOPEFUL_SCANS * c->block_count;
    size_t end = hopeful ? c->block_count : c->joined + 1;
    const cut *from = &c->current.at; /* NULL after a block that no scan got through */
    for (size_t block = c->joined; block < end; block++) {
        if (from != NULL && from->offset >= stop_of(c, block)) {
            continue;
        }
        const plan_task *pass = find_scan(c, block, from);
        if (pass == NULL && from != NULL) {
            TRY(chain_request(c, block, from, tasks, err));
            pass = find_scan(c, block, NULL);
        }
        from = pass != NULL && !pass->failed ? &pass->reached.at : NULL;
    }
    return RECUT_OK;
}

void chain_free(chain *c) {
    buffer_free(&c->links.bytes);
    buffer_free(&c->newest.bytes);
}
