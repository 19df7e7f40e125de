/* A place between records. */
#ifndef RECUT_FRAMING_CUT_H
#define RECUT_FRAMING_CUT_H

#include "framing/framing.h"

/* All that is needed to take up reading in the middle of a file. */
typedef struct {
    uint64_t offset;
    uint64_t line;   /* that holds OFFSET; 0 if it is not known, and then it stays 0 */
    uint64_t number; /* of the next record */
    bool after_cr;   /* the byte before is a CR, so an LF here ends no further line */
    framing_state state;
} cut;

#endif
