#include "support/decoding.h"

#include "base/pipeline.h"
#include "source/decoded_stream.h"
#include "source/source.h"
#include "support/outcome.h"
#include "support/staged_input.h"

#include <semaphore.h>

/* A few bytes can stand for gigabytes. */
#define MOST_TEXT (8 * MIB)

typedef struct {
    stream *s;
    const decoding_way *way;
    decoded *result;
} reading;

typedef struct {
    side_task task;
    sem_t ran;
} marker;

static void post_marker(side_task *task) {
    sem_post(&((marker *)task)->ran);
}

/* The pool's one other thread takes its tasks in order. */
static void wait_for_assistants(void) {
    marker m;
    sem_init(&m.ran, 0, 0);
    side_task_offer(&m.task, post_marker);
    while (sem_wait(&m.ran) != 0) {
    }
    side_task_withdraw(&m.task);
    sem_destroy(&m.ran);
}

static const decoder *leader_of(stream *s) {
    return stream_is_decoded(s) ? ((decoded_stream *)s)->leader : NULL;
}

static recut_status read_all(void *context, void *item, recut_error *err) {
    (void)item;
    const reading *r = context;
    buffer *text = &r->result->text;
    size_t size = r->way->read_size != 0 ? r->way->read_size : 64 * KIB;
    size_t next_wait = 0;
    for (size_t got = 1; got > 0 && text->length < MOST_TEXT; text->length += got) {
        const decoder *leader = leader_of(r->s);
        TRY(buffer_reserve(text, size, err));
        TRY(r->s->read(r->s, text->data + text->length, min_size(size, MOST_TEXT - text->length), &got, err));
        r->result->takeovers += leader_of(r->s) != leader;
        if (r->way->threads > 1 && !r->way->races && text->length >= next_wait) {
            next_wait = text->length + 200 + text->length / 64;
            wait_for_assistants();
        }
    }
    return RECUT_END;
}

static void keep_warning(void *context, const char *text) {
    add_bytes(context, text, strlen(text) + 1);
}

static recut_status read_stream(stream *s, const recut_options *options, const decoding_way *way,
                                decoded *result) {
    static const pipeline_stage stages[] = {{read_all, true}};
    if (way->list != NULL && stream_can_restart(s)) {
        restart_list list = list_of_points(way->list);
        stream_use_restarts(s, &list);
    }
    if (way->threads > 1) {
        TRY(source_decode_ahead(s, options, way->threads, NULL, &result->failure));
    }
    pipeline plan = {.stages = stages,
                     .stage_count = COUNT_OF(stages),
                     .context = &(reading){s, way, result},
                     .threads = way->races ? max_size(way->threads, 1) : 1 + (way->threads > 1),
                     .window = 1};
    TRY(pipeline_run(&plan, &result->failure));
    return result->text.length < MOST_TEXT ? source_check_at_end(s, options, "in", &result->failure)
                                           : RECUT_OK;
}

static size_t read_ready_staged(stream *s, uint8_t *bytes, size_t capacity) {
    size_t got = 0;
    recut_error ignored;
    s->read(s, bytes, capacity, &got, &ignored);
    return got;
}

void decode(slice stored, const decoding_way *way, decoded *result) {
    const recut_options options = {.encoding = {.data = (uint8_t *)way->encoding},
                                   .split_size = way->chunk_bytes != 0 ? way->chunk_bytes : GIB,
                                   .memory = way->memory != 0 ? way->memory : 128 * MIB,
                                   .warnings = {.take_text = keep_warning, .context = &result->warnings}};
    result->text.length = result->warnings.length = result->takeovers = 0;
    result->is_piped = way->pipe_size > 0;
    stream *s = staged_stream(stored, way->pipe_size);
    s->read_ready = way->pipe_size > 0 ? read_ready_staged : NULL;
    result->status = source_open_stream(&options, "in", &s, &result->failure);
    if (result->status == RECUT_OK) {
        result->status = read_stream(s, &options, way, result);
    }
    stream_close(s);
}

static bool says(const decoded *d, const char *words) {
    return d->status == RECUT_IO && strstr(d->failure.text, words) != NULL;
}

/* Where ISA-L gives up on a wrong match depends a little on where its input and output end, and where xz and
 * zstd give up depends on what a pipe has sent. */
static bool end_near_the_same_fault(const decoded *a, const decoded *b) {
    size_t leeway = 0;
    if (says(a, "the gzip data is corrupt") || says(b, "the gzip data is corrupt")) {
        leeway = KIB;
    } else if ((a->is_piped || b->is_piped) && (says(a, "data is corrupt") || says(b, "data is corrupt"))) {
        leeway = 2 * MIB;
    }
    size_t common = min_size(a->text.length, b->text.length);
    return leeway > 0 && a->status == b->status &&
           max_size(a->text.length, b->text.length) - common <= leeway &&
           slice_equal((slice){a->text.data, common}, (slice){b->text.data, common});
}

const char *decoded_difference(const decoded *a, const decoded *b) {
    if (end_near_the_same_fault(a, b)) {
        return NULL;
    }
    if (a->status != b->status) {
        return "the status differs";
    }
    if (!slice_equal(buffer_slice(&a->text), buffer_slice(&b->text))) {
        return "the text differs";
    }
    if (a->status != RECUT_OK && strcmp(a->failure.text, b->failure.text) != 0) {
        return "the failure differs";
    }
    return slice_equal(buffer_slice(&a->warnings), buffer_slice(&b->warnings)) ? NULL : "the warnings differ";
}

void decoded_free(decoded *result) {
    buffer_free(&result->text);
    buffer_free(&result->warnings);
}

static recut_status keep_point(void *context, const restart_point *point, const uint8_t *window,
                               recut_error *err) {
    kept_point kept = {.point = *point};
    add_bytes(&kept.window, window, point->window_length);
    return ARRAY_APPEND(*(kept_points *)context, &kept, err);
}

/* NULL if it cannot restart. */
static stream *open_restartable(slice stored, const recut_options *options) {
    stream *s = staged_stream(stored, 0);
    recut_error ignored;
    if (source_open_stream(options, "in", &s, &ignored) == RECUT_OK && stream_can_restart(s)) {
        return s;
    }
    stream_close(s);
    return NULL;
}

static void read_from(stream *s, const restart_point *point, const uint8_t *window, decoded *result) {
    result->text.length = 0;
    must(stream_restart(s, point, window, point->decoded, &result->failure));
    result->status = read_all(&(reading){s, &(decoding_way){0}, result}, NULL, &result->failure);
}

kept_points record_points(slice stored, const char *encoding, uint64_t spacing) {
    const recut_options options = {.encoding = {.data = (uint8_t *)encoding}};
    kept_points points = {0};
    stream *s = open_restartable(stored, &options);
    if (s != NULL) {
        decoded result = {0};
        stream_listen(s, &(restart_listener){0, spacing, true, keep_point, &points});
        read_from(s, &(restart_point){0}, NULL, &result);
        decoded_free(&result);
    }
    stream_close(s);
    return points;
}

static recut_status get_point(void *context, size_t index, restart_point *point, uint8_t *window,
                              recut_error *err) {
    (void)err;
    const kept_point *kept = &((const kept_points *)context)->items[index];
    *point = kept->point;
    if (window != NULL) {
        memcpy(window, kept->window.data, kept->window.length);
    }
    return RECUT_OK;
}

restart_list list_of_points(const kept_points *points) {
    return (restart_list){.count = ARRAY_COUNT(*points), .get = get_point, .context = (void *)points};
}

void kept_points_free(kept_points *points) {
    for (size_t i = 0; i < ARRAY_COUNT(*points); i++) {
        buffer_free(&points->items[i].window);
    }
    buffer_free(&points->bytes);
}

decoding_way random_decoding_way(rng *d, const char *encoding) {
    static const size_t pipe_sizes[] = {0, 0, 0, 3, 100, MIB};
    static const size_t read_sizes[] = {13, 64, 100, 1000, 0};
    static const size_t chunk_sizes[] = {1, 1, 200, 2000};
    static const uint64_t memories[] = {0, 0, 0, 7 * MIB};
    decoding_way way = {.encoding = encoding, .threads = 2 + rng_below(d, 3)};
    way.pipe_size = RNG_PICK(d, pipe_sizes);
    way.read_size = RNG_PICK(d, read_sizes);
    way.chunk_bytes = RNG_PICK(d, chunk_sizes);
    way.memory = RNG_PICK(d, memories);
    way.races = rng_one_in(d, 4);
    return way;
}

/* A failure in order may come sooner, when the first bytes are looked at, or later: a reading that restarts
 * knows less of what to check, and zlib and ISA-L give up at different places. */
static bool is_rest_of(const decoded *in_order, uint64_t offset, const decoded *rest) {
    if (in_order->status != RECUT_OK || in_order->text.length == MOST_TEXT) {
        return true;
    }
    return rest->status == RECUT_END && offset + rest->text.length == in_order->text.length &&
           (rest->text.length == 0 ||
            memcmp(in_order->text.data + offset, rest->text.data, rest->text.length) == 0);
}

const char *restart_fault(slice stored, const char *encoding, const decoded *in_order) {
    enum { MOST_TRIED = 12 };
    const recut_options options = {.encoding = {.data = (uint8_t *)encoding}};
    stream *s = open_restartable(stored, &options);
    kept_points points = record_points(stored, encoding, 1);
    decoded rest = {0};
    const char *fault = NULL;
    size_t count = ARRAY_COUNT(points);
    for (size_t i = 0; s != NULL && fault == NULL && i < count; i += 1 + count / MOST_TRIED) {
        const kept_point *kept = &points.items[i];
        read_from(s, &kept->point, kept->window.data, &rest);
        fault =
            is_rest_of(in_order, kept->point.decoded, &rest) ? NULL : "a recorded point gives other bytes";
    }
    for (size_t from = 0; s != NULL && fault == NULL && from < stored.length;
         from += 1 + stored.length / MOST_TRIED) {
        restart_point point;
        bool found = false;
        must(stream_find_restart(s, from, stored.length, &point, &found, &rest.failure));
        if (found && (point.stored_bit < 8 * from || point.stored_bit >= 8 * stored.length)) {
            fault = "a point is found out of bounds";
        }
        for (size_t i = 0; found && fault == NULL && i < count; i++) {
            if (restart_points_coincide(&point, &points.items[i].point)) {
                read_from(s, &point, NULL, &rest);
                fault = is_rest_of(in_order, points.items[i].point.decoded, &rest)
                            ? NULL
                            : "a found point gives other bytes";
            }
        }
    }
    decoded_free(&rest);
    kept_points_free(&points);
    stream_close(s);
    return fault;
}
