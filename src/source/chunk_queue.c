#include "source/chunk_queue.h"

#include "base/pipeline.h"

enum { CHUNKS_PER_THREAD = 2 };

typedef struct chunk {
    struct chunk *next;
    restart_point start;
    uint64_t sought_from; /* the stored offset at which the search for it began */
    size_t listed;        /* or its place in the list */
    uint64_t stop_bit;
    decoder *decoder; /* NULL until it first runs */
    page_list pages;
    bool is_busy;      /* a thread has its decoder and pages */
    bool is_withdrawn; /* no thread is to take it further: the leader wants it, or it is out of the queue */
    bool is_dropped;   /* the thread that has it is to free it */
    bool is_starved;   /* until the leader has loaded more */
} chunk;

/* There is one for each thread. */
typedef struct {
    side_task task;
    chunk_queue *queue;
    bool is_offered; /* until it has found nothing more to do */
} assistant;

struct chunk_queue {
    const coding *coding;
    coded_input *in;
    const restart_list *list; /* or NULL */
    chunk_limits limits;
    uint64_t reach;     /* how far past the last restart point a search goes, and the most in the backlog */
    uint64_t most_held; /* by the chunks */

    page_list taken;        /* the leader's alone: what was decoded before its decoder took the lead */
    size_t drained;         /* of the first of those */
    uint64_t lead_taken_at; /* the decoded offset */

    pthread_mutex_t lock; /* guards all below, and the chunks */
    pthread_cond_t released;
    assistant *assistants;
    bool is_closing;
    chunk *first, *last;
    size_t count;
    uint64_t held;
    page_list spare_pages;
    decoder **spare_decoders;
    size_t spare_decoder_count;
    size_t next_listed;
    uint64_t spacing;                /* stored bytes from a chunk's start to its stop */
    uint64_t sought_from, search_at; /* UINT64_MAX once there is no more to seek */
    uint64_t last_point;             /* the stored offset of the furthest, found or passed */
    bool is_searching, search_is_starved;
    uint8_t scratch[]; /* the search's */
};

/* A decoder's window fills as fast as it writes, so a page may stand for as much again. */
#define HELD_BY_PAGE (2 * (uint64_t)PAGE_BYTES)

static size_t most_chunks(const chunk_queue *q) {
    return CHUNKS_PER_THREAD * q->limits.threads;
}

static void recycle_page(chunk_queue *q, page *p) {
    page_give(&q->spare_pages, p);
    q->held -= HELD_BY_PAGE;
}

/* One that has written much may hold a large window, which no one would be counting. */
static void recycle_decoder(chunk_queue *q, decoder *d, uint64_t written) {
    if (written <= q->coding->decoder_bytes && q->spare_decoder_count < q->limits.threads) {
        q->spare_decoders[q->spare_decoder_count++] = d;
    } else {
        decoder_close(d);
    }
}

static void free_chunk(chunk_queue *q, chunk *c) {
    while (c->pages.first != NULL) {
        recycle_page(q, page_list_pop(&c->pages));
    }
    if (c->decoder != NULL) {
        q->held -= q->coding->decoder_bytes;
        recycle_decoder(q, c->decoder, c->decoder->decoded);
    }
    free(c);
}

static void drop_first(chunk_queue *q) {
    chunk *c = q->first;
    q->first = c->next;
    q->count--;
    c->is_withdrawn = c->is_dropped = true;
    if (!c->is_busy) {
        free_chunk(q, c);
    }
}

/* A lack of memory here and below only makes the reading slower. */
static void add_chunk(chunk_queue *q, chunk model) {
    chunk *c = os_malloc(sizeof *c);
    if (c != NULL) {
        *c = model;
        *(q->first != NULL ? &q->last->next : &q->first) = c;
        q->last = c;
        q->count++;
    }
}

static void seek_from(chunk_queue *q, uint64_t offset) {
    q->sought_from = q->search_at = offset;
    q->search_is_starved = false;
}

/* A file of one huge frame is not read twice over. */
static bool can_search(const chunk_queue *q) {
    return !q->is_searching && !q->search_is_starved && q->count < most_chunks(q) &&
           q->search_at < q->last_point + q->reach;
}

static void search(chunk_queue *q) {
    uint64_t from = q->search_at;
    uint64_t reached = from;
    restart_point point;
    bool found = false;
    recut_error ignored;
    q->is_searching = true;
    pthread_mutex_unlock(&q->lock);
    recut_status status =
        coding_search(q->coding, q->in, FETCH_AHEAD, q->scratch, &reached, &point, &found, &ignored);
    pthread_mutex_lock(&q->lock);
    q->is_searching = false;
    if (q->search_at != from) {
        return; /* the leader has overtaken it */
    }
    if (found) {
        q->last_point = point.stored_bit / 8;
        uint64_t stop = q->last_point + q->spacing;
        add_chunk(q, (chunk){.start = point, .sought_from = q->sought_from, .stop_bit = 8 * stop});
        seek_from(q, stop);
    } else {
        q->search_is_starved = reached == from;
        q->search_at = status == RECUT_OK ? reached : UINT64_MAX;
    }
}

static void add_listed_chunks(chunk_queue *q) {
    recut_error ignored;
    for (; q->list != NULL && q->next_listed < q->list->count && q->count < most_chunks(q);
         q->next_listed++) {
        chunk c = {.listed = q->next_listed, .stop_bit = NO_BIT};
        if (q->list->get(q->list->context, c.listed, &c.start, NULL, &ignored) == RECUT_OK) {
            add_chunk(q, c);
        }
    }
}

/* D is a spare decoder, or NULL. Offsets count from the chunk's start until it takes the lead. */
static decoder *start_decoder(const chunk_queue *q, const chunk *c, decoder *d) {
    recut_error ignored;
    uint8_t window[RESTART_WINDOW_BYTES];
    restart_point start = c->start;
    restart_point next = {.stored_bit = NO_BIT};
    const restart_list *list = q->list;
    bool is_known =
        list == NULL || (list->get(list->context, c->listed, &start, window, &ignored) == RECUT_OK &&
                         (c->listed + 1 == list->count ||
                          list->get(list->context, c->listed + 1, &next, NULL, &ignored) == RECUT_OK));
    if (!is_known || (d == NULL && decoder_open(q->coding, &d, &ignored) != RECUT_OK)) {
        decoder_close(d);
        return NULL;
    }
    start.decoded = 0;
    decoder_start(d, &start, window, false);
    d->stop_bit = c->stop_bit;
    d->limit_bit = next.stored_bit;
    return d;
}

static bool can_decode(const chunk_queue *q, const chunk *c) {
    if (c->is_busy || c->is_withdrawn || c->is_starved) {
        return false;
    }
    if (c->decoder == NULL) {
        return q->held + q->coding->decoder_bytes + HELD_BY_PAGE <= q->most_held;
    }
    bool has_room = c->pages.first != NULL && c->pages.last->length < PAGE_BYTES;
    return decoder_can_run(c->decoder) && (has_room || q->held + HELD_BY_PAGE <= q->most_held);
}

static bool make_room(chunk_queue *q, chunk *c) {
    if (c->pages.first != NULL && c->pages.last->length < PAGE_BYTES) {
        return true;
    }
    page *added = page_take(&q->spare_pages);
    if (added != NULL) {
        page_list_push(&c->pages, added);
        q->held += HELD_BY_PAGE;
    }
    return added != NULL;
}

/* Fills a page, or less. False if the chunk is gone. */
static bool decode_page(chunk_queue *q, chunk *c) {
    if (!make_room(q, c)) {
        c->is_withdrawn = true;
        return true;
    }
    bool is_new = c->decoder == NULL;
    decoder *d =
        is_new && q->spare_decoder_count > 0 ? q->spare_decoders[--q->spare_decoder_count] : c->decoder;
    q->held += is_new ? q->coding->decoder_bytes : 0;
    c->is_busy = true;
    pthread_mutex_unlock(&q->lock);
    d = is_new ? start_decoder(q, c, d) : d;
    page *p = c->pages.last;
    if (d != NULL) {
        p->length += decoder_run(d, q->in, FETCH_AHEAD, p->bytes + p->length, PAGE_BYTES - p->length);
    }
    pthread_mutex_lock(&q->lock);
    c->is_busy = false;
    c->decoder = d;
    c->is_starved = d != NULL && decoder_can_run(d) && p->length < PAGE_BYTES;
    c->is_withdrawn |= d == NULL;
    q->held -= d == NULL ? q->coding->decoder_bytes : 0;
    pthread_cond_signal(&q->released);
    if (c->is_dropped) {
        free_chunk(q, c);
        return false;
    }
    return true;
}

static chunk *first_to_decode(chunk_queue *q) {
    add_listed_chunks(q);
    chunk *c = q->first;
    while (c != NULL && !can_decode(q, c)) {
        c = c->next;
    }
    return c;
}

static void assist(side_task *task);

static void offer_work(chunk_queue *q) {
    if (q->is_closing || (!can_search(q) && first_to_decode(q) == NULL)) {
        return;
    }
    for (assistant *a = q->assistants; a < q->assistants + q->limits.threads - 1; a++) {
        if (!a->is_offered) {
            a->is_offered = true;
            side_task_withdraw(&a->task);
            side_task_offer(&a->task, assist);
            return;
        }
    }
}

/* Searching comes first, since it is quick and makes work for others. A thread then stays with one chunk,
 * whose window is in its cache. */
static void assist(side_task *task) {
    assistant *a = (assistant *)task;
    chunk_queue *q = a->queue;
    pthread_mutex_lock(&q->lock);
    for (chunk *c = NULL; !q->is_closing && !is_cancelled(q->limits.stopping);) {
        if (c != NULL && can_decode(q, c)) {
            c = decode_page(q, c) ? c : NULL;
        } else if (can_search(q)) {
            c = NULL;
            search(q);
        } else if ((c = first_to_decode(q)) == NULL) {
            break;
        } else {
            c->is_busy = true;
            offer_work(q);
            c->is_busy = false;
        }
    }
    a->is_offered = false;
    pthread_mutex_unlock(&q->lock);
}

void chunk_queue_supply(chunk_queue *q, const decoder *leader) {
    pthread_mutex_lock(&q->lock);
    if (q->in->keeps_backlog) {
        uint64_t position = decoder_position(leader);
        uint64_t searched = min_size(q->search_at, q->last_point + q->reach);
        pthread_mutex_unlock(&q->lock);
        coded_input_slide(q->in, position, min_size(searched + q->limits.threads * MIB, position + q->reach));
        pthread_mutex_lock(&q->lock);
        q->search_is_starved = false;
        for (chunk *c = q->first; c != NULL; c = c->next) {
            c->is_starved = false;
        }
    }
    offer_work(q);
    pthread_mutex_unlock(&q->lock);
}

/* The leader's thread works on later chunks for as long as another thread has the first. */
static void withdraw_first(chunk_queue *q) {
    q->first->is_withdrawn = true;
    while (q->first->is_busy) {
        chunk *later = first_to_decode(q);
        if (later != NULL) {
            decode_page(q, later);
        } else if (can_search(q)) {
            search(q);
        } else {
            pthread_cond_wait(&q->released, &q->lock);
        }
    }
}

static bool take_first(chunk_queue *q, decoder **leader, const restart_point *here) {
    withdraw_first(q);
    chunk *c = q->first;
    decoder *d = c->decoder;
    bool (*follow)(void *, const void *) = q->coding->type->follow;
    bool counts = d != NULL && (d->outcome == RECUT_OK || d->outcome == RECUT_END) &&
                  (follow == NULL || follow(d->state, (*leader)->state));
    if (counts) {
        d->checked = d->checked > 0 ? d->checked + here->decoded : (*leader)->checked;
        recycle_decoder(q, *leader, here->decoded - q->lead_taken_at);
        q->lead_taken_at = here->decoded;
        q->held -= q->coding->decoder_bytes;
        q->taken = c->pages;
        d->decoded += here->decoded;
        *leader = d;
        c->decoder = NULL;
        c->pages = (page_list){0};
    }
    drop_first(q);
    return counts;
}

/* Where the leader meets the next chunk, or will if that is found in time. */
static void set_stop(chunk_queue *q, decoder *leader, uint64_t after_bit) {
    if (q->first == NULL && 8 * min_size(q->search_at, NO_BIT / 8) <= after_bit) {
        seek_from(q, after_bit / 8 + q->spacing);
    }
    uint64_t from = q->first != NULL ? q->first->sought_from : q->sought_from;
    leader->stop_bit = max_size(8 * from, after_bit + (q->coding->sync_unit == 0));
}

bool chunk_queue_pass(chunk_queue *q, decoder **leader, const restart_point *here) {
    pthread_mutex_lock(&q->lock);
    uint64_t stored = here->stored_bit / 8;
    q->last_point = max_size(q->last_point, stored);
    double ratio = stored < here->decoded ? (double)stored / (double)here->decoded : 1;
    q->spacing = (uint64_t)((double)q->limits.chunk_bytes * ratio) + 1;
    add_listed_chunks(q);
    while (q->first != NULL && q->first->start.stored_bit <= here->stored_bit &&
           !restart_points_coincide(&q->first->start, here)) {
        drop_first(q);
    }
    bool is_taken =
        q->first != NULL && restart_points_coincide(&q->first->start, here) && take_first(q, leader, here);
    if (!is_taken) {
        (*leader)->arrived = NOT_ARRIVED;
        if (q->list == NULL) {
            set_stop(q, *leader, here->stored_bit);
        }
    }
    pthread_mutex_unlock(&q->lock);
    return is_taken;
}

size_t chunk_queue_drain(chunk_queue *q, uint8_t *bytes, size_t capacity) {
    size_t got = 0;
    while (q->taken.first != NULL && got < capacity) {
        const page *p = q->taken.first;
        size_t length = min_size(p->length - q->drained, capacity - got);
        memcpy(bytes + got, p->bytes + q->drained, length);
        got += length;
        if ((q->drained += length) == p->length) {
            q->drained = 0;
            pthread_mutex_lock(&q->lock);
            recycle_page(q, page_list_pop(&q->taken));
            pthread_mutex_unlock(&q->lock);
        }
    }
    return got;
}

recut_status chunk_queue_open(coded_input *in, decoder *leader, const chunk_limits *limits,
                              const restart_list *list, size_t first_listed, chunk_queue **opened,
                              recut_error *err) {
    /* Until the leader has passed a restart point. */
    enum { USUAL_RATIO = 8 };
    chunk_queue *q = os_malloc(sizeof *q + DECODER_INPUT_BYTES);
    decoder **spares = os_calloc(limits->threads, sizeof(decoder *));
    assistant *assistants = os_calloc(limits->threads, sizeof *assistants);
    if (q == NULL || spares == NULL || assistants == NULL) {
        free(q);
        free(assistants);
        free((void *)spares);
        return FAIL_MEMORY(err);
    }
    *q = (chunk_queue){.coding = leader->coding,
                       .in = in,
                       .list = list,
                       .limits = *limits,
                       .reach = limits->memory / 4,
                       .most_held = limits->memory - limits->memory / 4,
                       .lock = PTHREAD_MUTEX_INITIALIZER,
                       .released = PTHREAD_COND_INITIALIZER,
                       .assistants = assistants,
                       .spare_decoders = spares,
                       .next_listed = first_listed,
                       .spacing = limits->chunk_bytes / USUAL_RATIO + 1,
                       .search_at = UINT64_MAX};
    for (size_t i = 0; i < limits->threads; i++) {
        assistants[i].queue = q;
    }
    coded_input_share(in, leader->fetched);
    if (list == NULL) {
        /* What the leader has fetched from a pipe is not there for others. */
        q->last_point = in->keeps_backlog ? leader->fetched : decoder_position(leader);
        seek_from(q, q->last_point + q->spacing);
        leader->stop_bit = 8 * q->sought_from;
    }
    *opened = q;
    return RECUT_OK;
}

void chunk_queue_give_up(chunk_queue *q) {
    pthread_mutex_lock(&q->lock);
    while (q->first != NULL) {
        drop_first(q);
    }
    q->next_listed = SIZE_MAX;
    pthread_mutex_unlock(&q->lock);
}

void chunk_queue_close(chunk_queue *q) {
    if (q == NULL) {
        return;
    }
    pthread_mutex_lock(&q->lock);
    q->is_closing = true;
    pthread_mutex_unlock(&q->lock);
    for (size_t i = 0; i < q->limits.threads; i++) {
        side_task_withdraw(&q->assistants[i].task);
    }
    free(q->assistants);
    chunk_queue_give_up(q);
    while (q->spare_decoder_count > 0) {
        decoder_close(q->spare_decoders[--q->spare_decoder_count]);
    }
    page_list_free(&q->taken);
    page_list_free(&q->spare_pages);
    pthread_cond_destroy(&q->released);
    pthread_mutex_destroy(&q->lock);
    free((void *)q->spare_decoders);
    free(q);
}
