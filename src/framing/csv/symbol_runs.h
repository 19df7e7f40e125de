/* Runs of symbols, such as ~@~, that may separate fields or end rows. */
#ifndef RECUT_FRAMING_CSV_SYMBOL_RUNS_H
#define RECUT_FRAMING_CSV_SYMBOL_RUNS_H

#include "base/ascii.h"
#include "base/tally.h"

enum { LONGEST_SYMBOL_RUN = 8 };

/* Not empty fields, nor a piece of markup, a path, a number or a sentence. */
bool symbol_run_may_be_mark(slice run);

/* Counts such runs in BYTES, the commonest first. */
void symbol_runs_count(slice bytes, histogram *runs);

#endif
