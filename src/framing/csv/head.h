/* What the head of a CSV file declares: its separator, its escape for quotes, and its header. */
#ifndef RECUT_FRAMING_CSV_HEAD_H
#define RECUT_FRAMING_CSV_HEAD_H

#include "framing/framing.h"

recut_status csv_read_head(framing *f, file_head *head, recut_error *err);

#endif
