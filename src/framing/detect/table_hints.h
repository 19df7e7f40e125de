/* Hints that a CSV file needs one more option. */
#ifndef RECUT_FRAMING_DETECT_TABLE_HINTS_H
#define RECUT_FRAMING_DETECT_TABLE_HINTS_H

#include "framing/framing.h"

/* Call it once the head is settled or bad. */
void table_give_hints(const framing *f, const file_head *head);

#endif
