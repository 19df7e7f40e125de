#include "framing/line_groups_kernel.h"

#include "simd/block.h"

/* Writes two at a time, needed or not, so that the loop seldom branches on the data. */
ALWAYS_INLINE span *put_ends(uint64_t ends, size_t at, span *out) {
    span *after = out + mask_count(ends);
    do {
        for (int i = 0; i < 2; i++, ends &= ends - 1) {
            (out++)->end = (uint32_t)at + mask_first_or_any(ends);
        }
    } while (UNLIKELY(ends != 0));
    return after;
}

/* Every Nth line end is picked without visiting the others. Of three, with one to pass first:
 *   line ends .1..1.1..1.1
 *   picked    ....1......1 */
kernel_outcome KERNEL(find_line_groups)(const kernel_run *run, size_t lines) {
    uint64_t every_nth = 0;
    for (size_t i = 0; i < BLOCK; i += lines) {
        every_nth |= (uint64_t)1 << i;
    }
    const uint8_t *bytes = run->bytes;
    const size_t to = run->to;
    const span *full = span_writer_of(run).full;
    span *ended = run->spans;
    size_t to_pass = lines - 1;
    uint64_t after_cr = 0;
    uint64_t any_cr = 0;
    for (size_t from = run->from; from < to && ended <= full; from += STEP_BYTES) {
        uint64_t masks[STEP_BYTES / BLOCK];
        size_t blocks = 0;
        for (size_t at = from; at < min_size(to, from + STEP_BYTES); at += BLOCK) {
            block b = block_load(bytes + at);
            uint64_t crs = block_match(b, '\r');
            any_cr |= crs;
            masks[blocks++] = crs | (block_match(b, '\n') & ~mask_next(crs, &after_cr));
        }
        for (size_t i = 0; i < blocks && ended <= full; i++) {
            uint64_t picked = mask_deposit(to_pass < BLOCK ? every_nth << to_pass : 0, masks[i]);
            to_pass += mask_count(picked) * lines - mask_count(masks[i]);
            ended = put_ends(picked, from + i * BLOCK, ended);
        }
    }
    while (ended > run->spans && ended[-1].end >= to) {
        ended--;
    }
    size_t count = (size_t)(ended - run->spans);
    span *spans = run->spans;
    spans[0].begin = (uint32_t)run->from;
    for (size_t i = 1; i < count && any_cr == 0; i++) {
        spans[i].begin = spans[i - 1].end + 1;
    }
    for (size_t i = 1; i < count && any_cr != 0; i++) {
        const uint8_t *end = bytes + spans[i - 1].end;
        spans[i].begin = spans[i - 1].end + 1 + (end[0] == '\r' && end[1] == '\n');
    }
    return (kernel_outcome){count, false};
}
