/* Short fields of ASCII: by width, and as logfmt. */
#include "prose.h"
#include "records.h"

static void put_words_in(size_t width, size_t words) {
    begin_column(width);
    for (; words > 0; words--) {
        put_word();
        put(" ");
    }
    end_column();
}

static void put_amount_in(size_t width) {
    put_right_aligned(mostly_small(0, 90000), width - 3);
    put(".");
    put_number(between(0, 99), 2);
}

void make_ledger_line(uint64_t number) {
    put_right_aligned(number + 1, 10);
    put_date();
    put_letters("ABCDEFGH", 3);
    put_words_in(24, between(1, 3));
    put_words_in(14, 1);
    put_right_aligned(mostly_small(1, 900), 5);
    put_amount_in(10);
    put_amount_in(12);
    put_right_aligned(between(1, 99999), 6);
    put_words_in(30, between(1, 5));
    put("\n");
}

void make_request_pairs(uint64_t number) {
    static const spelling in_quotes = {" ", "\\\"", "x=1 "};
    const bool fails = one_in(15);
    put("ts=");
    put_date();
    put("T12:");
    put_number(number / 6000 % 60, 2);
    put(":");
    put_number(number / 100 % 60, 2);
    put(fails ? "Z level=error msg=\"" : one_in(6) ? "Z level=warn msg=\"" : "Z level=info msg=\"");
    put_sentences(between(2, 8), &in_quotes);
    put("\" method=");
    PUT_ONE_OF("GET", "POST", "PUT", "DELETE");
    put(" path=/api/");
    put_word();
    put(" request_id=");
    put_letters("0123456789abcdef", 16);
    if (fails) {
        put(" err=\"");
        put_sentences(between(3, 12), &in_quotes);
        put("\"");
    }
    put(" status=");
    put_number(fails ? between(500, 504) : between(200, 206), 1);
    put(" bytes=");
    put_number(mostly_small(0, 90000), 1);
    put(" seconds=");
    put_price();
    put("\n");
}
