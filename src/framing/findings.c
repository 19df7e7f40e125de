#include "framing/findings.h"

#include <stdlib.h>

typedef struct packed_bad {
    uint32_t begin, end, fault_at;
    diagnostic_id diagnostic;
    uint8_t code;
    bool names_line;
    size_t reason_at;
    const char *advice;
} packed_bad;

static packed_bad *packed(const findings *found) {
    return found->bads.items;
}

static const char *reason_of(const findings *found, size_t index) {
    return (const char *)found->reasons.data + packed(found)[index].reason_at;
}

size_t findings_bads(const findings *found) {
    return ARRAY_COUNT(found->bads);
}

recut_status findings_add_bad(findings *found, const bad_stretch *bad, recut_error *err) {
    packed_bad entry = {(uint32_t)bad->begin, (uint32_t)bad->end, (uint32_t)bad->fault_at, bad->diagnostic,
                        (uint8_t)bad->code,   bad->names_line,    found->reasons.length,   bad->advice};
    size_t count = findings_bads(found);
    if (count > 0 && strcmp(reason_of(found, count - 1), bad->reason) == 0) {
        entry.reason_at = packed(found)[count - 1].reason_at;
    } else {
        TRY(buffer_append(&found->reasons, bad->reason, strlen(bad->reason) + 1, err));
    }
    return ARRAY_APPEND(found->bads, &entry, err);
}

bad_stretch findings_bad(const findings *found, size_t index) {
    const packed_bad *entry = &packed(found)[index];
    bad_stretch bad = {.begin = entry->begin,
                       .end = entry->end,
                       .diagnostic = entry->diagnostic,
                       .code = (recut_status)entry->code,
                       .advice = entry->advice,
                       .names_line = entry->names_line,
                       .fault_at = entry->fault_at};
    memcpy(bad.reason, reason_of(found, index), strlen(reason_of(found, index)));
    return bad;
}

static int compare_places(const void *left, const void *right) {
    const packed_bad *a = left;
    const packed_bad *b = right;
    uint64_t a_place = (uint64_t)a->begin << 32 | a->end;
    uint64_t b_place = (uint64_t)b->begin << 32 | b->end;
    return (a_place > b_place) - (a_place < b_place);
}

void findings_sort_bads(findings *found) {
    qsort(found->bads.bytes.data, findings_bads(found), sizeof(packed_bad), compare_places);
}

void findings_recycle(findings *found) {
    buffer_recycle(&found->spans);
    buffer_recycle(&found->bads.bytes);
    buffer_recycle(&found->reasons);
    found->unlisted = 0;
    found->stats = (scan_stats){0};
}

void findings_free(findings *found) {
    buffer_free(&found->spans);
    buffer_free(&found->bads.bytes);
    buffer_free(&found->reasons);
}
