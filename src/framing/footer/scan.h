/* The options "footer" and "trailer": a scan that hands on a record only once it has seen that enough others
 * follow. So no reader needs to know where the file ends, and each split of a cluster decides alone. */
#ifndef RECUT_FRAMING_FOOTER_SCAN_H
#define RECUT_FRAMING_FOOTER_SCAN_H

#include "framing/scan.h"

/* A trailer is the last of them. A bad stretch counts as one. */
static inline uint64_t footer_records(const framing *f) {
    return max_size(f->options->footer, f->trailer != NULL);
}

/* It holds only separators, white space and Ctrl-Z. */
bool row_is_blank(const framing *f, slice record);

/* Whether a record at the end of a file is only what an editor left there, and goes uncounted. */
bool footer_passes_over(const framing *f, slice record, bool is_bad);

/* As the framing's own scan, for an S that has found nothing yet. It ends before whatever may still prove to
 * be the footer. Having come to the real one, it passes on to the end of the file, whatever its stop. A
 * speculative scan that may have started inside the footer stays where it is. */
recut_status scan_short_of_footer(const framing *f, scan *s, recut_error *err);

/* Takes the footer off the bytes from which the separator and the header are to be judged. */
recut_status hide_footer_from_head(const framing *f, file_head *head, recut_error *err);

#endif
