/* Each function writes one record of a kind, and is told its number from 0. */
#ifndef RECUT_BENCH_RECORDS_H
#define RECUT_BENCH_RECORDS_H

#include <stdint.h>

typedef void record_maker(uint64_t number);

/* columns.c */
record_maker make_ledger_line, make_request_pairs;

/* json.c */
record_maker make_person, make_order, make_order_in_array, make_minified_order, make_chinese_order,
    make_long_strings, make_deep_nesting, make_json_decoys;

/* posts.c */
record_maker make_post_row, make_wide_row, make_post, make_post_in_array, make_xml_post, make_post_line,
    make_post_pairs;

/* prices.c */
record_maker make_billing_code;

/* text.c */
record_maker make_export_row, make_csv_row, make_csv_decoys, make_log_entry, make_xml_book, make_fastq_read,
    make_sorted_pair, make_equal_pair, make_prefixed_pair;

#endif
