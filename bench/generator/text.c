#include "prose.h"
#include "records.h"

static const spelling in_export = {"\n", "\"", "a|b-c \\"};
static const spelling in_csv = {"\n", "\"\"", "café; "};
static const spelling in_xml = {"\n      ", "&quot;", "<i>é</i> &amp; "};
static const spelling in_one_line = {" ", "\"", "é "};

static void put_columns(uint64_t id, const char *sep) {
    put_number(id, 1);
    put(sep);
    put_word();
    put(sep);
    put_date();
    put(sep);
    put_price();
    put(sep);
}

/* The ids are scattered, so that a job has something to sort. */
void make_export_row(uint64_t number) {
    (void)number;
    put_columns(between(1, 99999999), "|");
    put_sentences(mostly_small(2, 34), &in_export);
    put("|-|\n");
}

void make_csv_row(uint64_t number) {
    put_columns(number + 1, ",");
    if (one_in(4)) {
        put_word();
    } else {
        put("\"");
        put_sentences(mostly_small(3, 45), &in_csv);
        put("\"");
    }
    put("\n");
}

/* One row, whose last field spans several ranges and is full of what look like rows. */
void make_csv_decoys(uint64_t number) {
    put_columns(number + 1, ",");
    put("\"");
    for (size_t n = between(15000, 40000); n > 0; n--) {
        put_columns(n, ",");
        put_word();
        put("\n");
    }
    put("\"\n");
}

static void put_java_name(void) {
    PUT_ONE_OF("com.example.", "org.apache.", "java.util.", "io.netty.");
    for (size_t n = between(2, 4); n > 0; n--) {
        put_word();
        put(n > 1 ? "." : "");
    }
}

static void put_exception(void) {
    PUT_ONE_OF(
        "java.lang.IllegalStateException: ", "java.io.IOException: ", "java.net.SocketTimeoutException: ");
    put_sentences(between(2, 8), &in_one_line);
    for (size_t n = mostly_small(3, 40); n > 0; n--) {
        put("\n\tat ");
        put_java_name();
        put("(");
        put_word();
        put(".java:");
        put_number(mostly_small(10, 2000), 1);
        put(")");
    }
    put("\n");
}

void make_log_entry(uint64_t number) {
    bool fails = one_in(12);
    put_date();
    put(" ");
    put_number(number / 360000 % 24, 2);
    put(":");
    put_number(number / 6000 % 60, 2);
    put(":");
    put_number(number / 100 % 60, 2);
    put(fails ? " ERROR [worker-" : one_in(5) ? " WARN  [worker-" : " INFO  [worker-");
    put_number(between(1, 32), 1);
    put("] ");
    put_java_name();
    put(" - ");
    put_sentences(mostly_small(3, 25), &in_one_line);
    put("\n");
    for (bool more = fails; more;) {
        put_exception();
        more = one_in(4);
        put(more ? "Caused by: " : "");
    }
}

void make_xml_book(uint64_t number) {
    put(one_in(50) ? "  <!-- <book> entries below are unchecked -->\n  <book id=\"" : "  <book id=\"");
    put_number(number, 1);
    put("\" published=\"");
    put_date();
    put("\">\n    <title>");
    put_sentences(between(1, 7), &in_xml);
    for (size_t n = mostly_small(1, 4), i = 0; i < n; i++) {
        put(i == 0 ? "</title>\n    <author>" : "</author>\n    <author>");
        put_word();
    }
    put("</author>\n    <price currency=\"EUR\" amount=\"");
    put_price();
    bool literal = one_in(10);
    put(literal ? "\"/>\n    <summary><![CDATA[" : "\"/>\n    <summary>");
    put_sentences(mostly_small(5, 100), &in_xml);
    put(literal ? "]]></summary>\n  </book>\n" : "</summary>\n  </book>\n");
}

void make_fastq_read(uint64_t number) {
    size_t length = 151 - mostly_small(0, 100);
    put("@SRR1234567.");
    put_number(number + 1, 1);
    put(" length=");
    put_number(length, 1);
    put("\n");
    put_letters("ACGT", length);
    put("\n+\n");
    put_letters("#+5<?@ABCDEFFFGGHHHIIIIIJJJJJ", length);
    put("\n");
}

static void put_value(void) {
    put("\t");
    put_sentences(mostly_small(4, 36), &in_one_line);
    put("\n");
}

void make_sorted_pair(uint64_t number) {
    put_number(number, 12);
    put_value();
}

void make_equal_pair(uint64_t number) {
    (void)number;
    put("the only key");
    put_value();
}

void make_prefixed_pair(uint64_t number) {
    (void)number;
    put("https://example.org/archive/2025/collections/documents/public/reports/quarterly/regional/"
        "attachment/");
    put_letters("0123456789abcdef", 12);
    put_value();
}
