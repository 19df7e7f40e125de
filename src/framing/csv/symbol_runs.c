#include "framing/csv/symbol_runs.h"

/* Brackets make a mark only around it, as in <|>. */
bool symbol_run_may_be_mark(slice run) {
    if (run.length < 2 || run.length > LONGEST_SYMBOL_RUN) {
        return false;
    }
    bool is_enclosed = run.length > 2 && run.data[0] == '<' && run.data[run.length - 1] == '>';
    bool is_odd = false;
    for (size_t at = is_enclosed; at < run.length - is_enclosed; at++) {
        if (is_one_of(run.data[at], "<>[]{}()'`/\\.?\x1b")) {
            return false;
        }
        is_odd |= !is_one_of(run.data[at], ",;\t-=");
    }
    return is_odd && (memchr(run.data, '\t', run.length) == NULL || starts_with(run, slice_of("\t|")));
}

void symbol_runs_count(slice bytes, histogram *runs) {
    for (size_t at = 0; at < bytes.length; at++) {
        slice run = {bytes.data + at, 0};
        /* A full stop or the like ends a value, and is no part of what follows. */
        for (; at < bytes.length && is_symbol(bytes.data[at]) && !is_one_of(bytes.data[at], ".)?"); at++) {
            run.length++;
        }
        if (symbol_run_may_be_mark(run)) {
            histogram_add(runs, run);
        }
    }
    histogram_sort(runs);
}
