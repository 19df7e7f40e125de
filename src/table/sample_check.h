/* Some values fit a type one by one, and rule it out together: 1.9 and 1.10 are versions, and 1.200 beside
 * 987 may be 1200. So a type that was inferred from a sample keeps its evidence, against which later values
 * are held. */
#ifndef RECUT_TABLE_SAMPLE_CHECK_H
#define RECUT_TABLE_SAMPLE_CHECK_H

#include "table/append.h"
#include "table/evidence.h"

/* Whether the sample would have left C as text, had TEXT been in it. TEXT is as for scalar_evidence_add. */
static inline bool contradicts_sample(const appender *a, const column *c, slice text) {
    const evidence *sample = c->type->sample;
    if (sample == NULL) {
        return false;
    }
    scalar_evidence more = sample->scalars;
    return scalar_evidence_add(&more, &a->spelling, text, false) &&
           scalar_choose(&more, sample->context).kind == TYPE_STRING;
}

#endif
