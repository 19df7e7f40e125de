/* Usage: generate KIND BYTES
 * Writes about that many bytes, the same each time, and then the number of records to standard error. */
#include "prose.h"
#include "records.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *name;
    record_maker *make;
    const char *head, *tail;
} kind;

static const char csv_header[] = "id,name,date,price,note\n";

static const kind kinds[] = {
    {"people.txt", make_person, "", ""},
    {"orders.json", make_order, "", ""},
    {"array.json", make_order_in_array, "[", "\n]\n"},
    {"minified.json", make_minified_order, "", ""},
    {"chinese.json", make_chinese_order, "", ""},
    {"long-strings.json", make_long_strings, "", ""},
    {"deep.json", make_deep_nesting, "", ""},
    {"decoys.json", make_json_decoys, "[", "\n]\n"},
    {"export.dat", make_export_row, "", ""},
    {"notes.csv", make_csv_row, csv_header, ""},
    {"decoys.csv", make_csv_decoys, csv_header, ""},
    {"app.log", make_log_entry, "", ""},
    {"books.xml", make_xml_book, "<?xml version=\"1.0\"?>\n<catalog>\n", "</catalog>\n"},
    {"posts.csv", make_post_row, "id,posted,author,title,votes,score,body\n", ""},
    {"wide.csv", make_wide_row,
     "a0,b0,c0,d0,e0,a1,b1,c1,d1,e1,a2,b2,c2,d2,e2,a3,b3,c3,d3,e3,a4,b4,c4,d4,e4,"
     "a5,b5,c5,d5,e5,a6,b6,c6,d6,e6,a7,b7,c7,d7,e7,a8,b8,c8,d8,e8,a9,b9,c9,d9,e9\n",
     ""},
    {"posts.json", make_post, "", ""},
    {"posts-array.json", make_post_in_array, "[", "\n]\n"},
    {"posts.xml", make_xml_post, "<forum>\n", "</forum>\n"},
    {"ledger.txt", make_ledger_line, "", ""},
    {"posts.txt", make_post_line, "", ""},
    {"requests.log", make_request_pairs, "", ""},
    {"posts.log", make_post_pairs, "", ""},
    {"prices.json", make_billing_code,
     "{\"reporting_entity_name\":\"Example Health\",\"last_updated_on\":\"2026-01-01\",\"in_network\":[",
     "\n]}\n"},
    {"reads.fastq", make_fastq_read, "", ""},
    {"sorted-keys.txt", make_sorted_pair, "", ""},
    {"equal-keys.txt", make_equal_pair, "", ""},
    {"prefixed-keys.txt", make_prefixed_pair, "", ""},
};

static int generate(const kind *k, uint64_t size) {
    uint64_t count = 0;
    prose_begin();
    put(k->head);
    while (bytes_written() < size) {
        k->make(count++);
    }
    put(k->tail);
    if (!prose_end()) {
        perror("generate");
        return EXIT_FAILURE;
    }
    fprintf(stderr, "%" PRIu64 "\n", count);
    return EXIT_SUCCESS;
}

int main(int argc, char **argv) {
    for (size_t i = 0; argc == 3 && i < sizeof kinds / sizeof *kinds; i++) {
        if (strcmp(argv[1], kinds[i].name) == 0) {
            return generate(&kinds[i], strtoull(argv[2], NULL, 10));
        }
    }
    fputs("usage: generate KIND BYTES, with a KIND from bench/generator/main.c\n", stderr);
    return EXIT_FAILURE;
}
