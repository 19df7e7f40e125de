#include "framing/scan_stats.h"

#include <inttypes.h>
#include <stdio.h>

void scan_stats_add(scan_stats *total, const scan_stats *later) {
    total->found += later->found;
    total->framed += later->framed;
    total->trailer = later->trailer.outcome != TRAILER_UNSEEN ? later->trailer : total->trailer;
    total->own_count += later->own_count;
    total->width = total->width != 0 ? total->width : later->width;
    total->sep = later->sep > total->sep ? later->sep : total->sep;
    total->gap.lines = later->gap.lines + (later->gap.follows_record ? 0 : total->gap.lines);
    total->gap.follows_record |= later->gap.follows_record;
    for (size_t kind = 0; kind < ANOMALY_KINDS; kind++) {
        anomaly *sum = &total->anomalies[kind];
        if (sum->count == 0) {
            *sum = later->anomalies[kind];
        } else {
            sum->count += later->anomalies[kind].count;
        }
    }
}

place_text anomaly_place(anomaly a) {
    place_text place;
    if (a.line > 0) {
        snprintf(place.text, sizeof place.text, "line %" PRIu64 " (byte %" PRIu64 ")", a.line, a.offset);
    } else {
        snprintf(place.text, sizeof place.text, "byte %" PRIu64, a.offset);
    }
    return place;
}
