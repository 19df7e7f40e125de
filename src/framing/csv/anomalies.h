/* Empty rows and empty lines, which their writer may have meant otherwise than they are read. */
#ifndef RECUT_FRAMING_CSV_ANOMALIES_H
#define RECUT_FRAMING_CSV_ANOMALIES_H

#include "framing/csv/row.h"

/* For each row that the scan passes, of any kind, but for those that the kernel takes. */
void csv_note_row(const framing *f, scan *s, csv_row row);

/* For the COUNT rows that the kernel took. */
void csv_note_plain_rows(const framing *f, scan *s, const span *rows, size_t count);

void csv_report_anomalies(const framing *f, scan_stats stats, const char *file);

#endif
