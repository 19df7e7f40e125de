/* The heuristics of a table's head, by example. */
#include "framing/csv/row.h"
#include "framing/csv/sample.h"
#include "framing/header/judge.h"
#include "support/unit.h"

typedef struct {
    const char *name, *text;
    header_verdict verdict;
    const char *header; /* how the row that the verdict is about starts; NULL for the first line */
} example;

static const example examples[] = {
    {"words above numbers", "id,n\n1,2\n", HEADER_FITS, NULL},
    {"only text", "Ann,Faro\nBo,Porto\n", HEADER_FITS, NULL},
    {"one word is enough", "0.1,0.2,label\n0.3,0.4,1\n", HEADER_FITS, NULL},
    {"a year", "district,2022\nnorth,1500\nsouth,2010\n", HEADER_FITS, NULL},
    {"rising years", "2019,2020,2021\n1999,2001,1987\n", HEADER_FITS, NULL},
    {"places from 0", "0,1,2\n5,6,7\n", HEADER_FITS, NULL},
    {"two of them", "0,1\n5,6\n", HEADER_FITS, NULL},
    {"an empty corner", ",5,10\na,1,2\nb,3,4\n", HEADER_FITS, NULL},
    {"one column beside its labels", ",x\nname,Ann\nage,30\nsize,4\n", HEADER_FITS, NULL},
    {"quoted numbers above bare ones", "\"1\",\"2\"\n3,4\n", HEADER_FITS, NULL},
    {"dates above numbers", "x,2024-01-31,2024-02-29\na,1,2\n", HEADER_FITS, NULL},
    {"ranges and shares above numbers", "x,0-4,25%\na,1,2\n", HEADER_FITS, NULL},
    {"a long name",
     "How many cups of coffee did you drink on each of the working days of the week before this "
     "one?,7\n3,4\n",
     HEADER_FITS, NULL},
    {"a header that comes again", "id,v\n1,2\nid,v\nid,v\n", HEADER_FITS, NULL},
    {"a row of units", "depth,heat\nm,C\n1,2\n3,4\n5,6\n", HEADER_FITS, NULL},
    {"a word in the first row of data", "k,n\na,unknown\nb,1\nc,2\n", HEADER_FITS, NULL},
    {"short rows", "a,b,c\n1,2\n3\n4,5\n", HEADER_FITS, NULL},
    {"one wide row", "a,b\n1,2,3\n4,5\n", HEADER_FITS, NULL},
    {"one column, and a stray comma", "name\nAnn\nBo\nLee, Jo\n", HEADER_FITS, NULL},

    {"a gap in one column", "n\n1\n\nnone yet\n2\n3\n", HEADER_FITS, NULL},
    {"numbers", "1,2.5\n3,4.5\n", HEADER_IS_DATA, NULL},
    {"places from 1", "1,2,3\n4,5,6\n", HEADER_IS_DATA, NULL},
    {"an id of 0", "0,Ann\n1,Bo\n", HEADER_IS_DATA, NULL},
    {"a year among years", "Ann,1990\nBo,1985\n", HEADER_IS_DATA, NULL},
    {"dates", "Ann,2024-01-31\nBo,2023-05-06\n", HEADER_IS_DATA, NULL},
    {"dates in words", "31 Jan 2024,a\n6 May 2023,b\n", HEADER_IS_DATA, NULL},
    {"times", "a,9:30\nb,10:15\n", HEADER_IS_DATA, NULL},
    {"prices", "a,$5.00\nb,$6.50\n", HEADER_IS_DATA, NULL},
    {"truth values", "a,true\nb,false\n", HEADER_IS_DATA, NULL},
    {"a missing number is no word", "1,NA\n2,3\n", HEADER_IS_DATA, NULL},
    {"nor is a word that recurs", "1,low\n2,3\n3,4\n4,low\n5,6\n", HEADER_IS_DATA, NULL},
    {"all in quotes", "\"1\",\"a\"\n\"2\",\"b\"\n", HEADER_IS_DATA, NULL},
    {"a single row", "1,a\n", HEADER_IS_DATA, NULL},

    {"titles", "Sales\nMay 2024\n\nid,n\n1,2\n", HEADER_FITS, "id"},
    {"more titles than rows", "a\nb\nc\nd\nid,n\n1,2\n", HEADER_FITS, "id"},
    {"a padded title", ",Sales,\n,,\nk,n,m\na,1,2\n", HEADER_FITS, "k"},
    {"padded in quotes", "\"Sales\",\"\"\n\"\",\"\"\n\"k\",\"n\"\n\"a\",\"1\"\n", HEADER_FITS, "\"k"},
    {"a title above usual names", "Staff\nname,city\nAnn,Faro\n", HEADER_FITS, "name"},
    {"a title above years", "Output\narea,2022\nnorth,1.5\n", HEADER_FITS, "area"},
    {"a title above numbers", "Sales\n1,2\n3,4\n", HEADER_IS_UNCLEAR, "1"},
    {"a title above text", "Staff\nAnn,Faro\nBo,Porto\n", HEADER_IS_UNCLEAR, "Ann"},
    {"a title of two fields", "Sales, 2024\nid,n,m\n1,2,3\n", HEADER_IS_LOWER, "id"},
    {"as wide as the table", "Sales, May\n\nid,n\n1,2\n", HEADER_IS_LOWER, "id"},
    {"names of groups", ",men,,women,\nk,n,share,n,share\na,1,2,3,4\n", HEADER_IS_LOWER, "k"},
    {"a title above one column", "Sales\n\nn\n1\n2\n", HEADER_IS_LOWER, "n"},
    {"a comment", "# made today, by hand\nid,n\n1,2\n", HEADER_IS_LOWER, "id"},

    {"row names", "\"a\",\"b\"\n\"1\",2,3\n\"2\",4,5\n", HEADER_LACKS_FIRST_NAME, NULL},
    {"a last column that is mostly empty", "a,b\nx,1,\ny,2,\nz,3,4\n", HEADER_LACKS_FIRST_NAME, NULL},
    {"wider rows", "a,b\n1,2,3,4\n5,6,7\n", HEADER_IS_NARROW, NULL},
};

static csv_dialect commas(void) {
    csv_dialect d = {.quote = '"', .escape = CSV_NONE};
    csv_dialect_set_sep(&d, slice_of(","));
    return d;
}

static header_judgement judge_text(const csv_dialect *d, slice text) {
    span rows[HEADER_SAMPLE_ROWS];
    size_t count = 0;
    for (csv_row row = {.next = 0}; row.next < text.length && count < COUNT_OF(rows);) {
        row = csv_read_row(d, text, row.next, true, text.length);
        rows[count] = (span){(uint32_t)row.begin, (uint32_t)row.end};
        count += row.filled > 0;
    }
    return header_judge(d, text.data, rows, count, false);
}

TEST(each_example_gets_its_verdict) {
    csv_dialect d = commas();
    for (const example *e = examples; e < examples + COUNT_OF(examples); e++) {
        header_judgement j = judge_text(&d, slice_of(e->text));
        const char *found = e->text + j.header.place.begin;
        if (j.verdict != e->verdict ||
            !(e->header == NULL ? found == e->text : starts_with(slice_of(found), slice_of(e->header)))) {
            fail_msg("%s: verdict %d on %s", e->name, (int)j.verdict, found);
        }
    }
}

TEST(only_a_backslash_that_mends_rows_is_an_escape) {
    static const struct {
        const char *text;
        bool shows;
    } samples[] = {
        {"id,t\n1,\"say \\\"hi\\\"\"\n", true},
        {"id,t\n1,\"5\\\"\"\n2,x\n", true},
        {"id,t\n1,\"5\\\", wide\"\n", true},
        {"id,t\n1,\"C:\\\"\n2,\"D:\\\"\n", false},
        {"id,t\n1,\"{\"\"a\"\":\"\"x\\\"\"y\"\"}\"\n2,b\n", false},
        {"id,t\n1,a\\\"b\n", false},
    };
    csv_dialect d = commas();
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        if (csv_shows_quote_escape(&d, slice_of(samples[i].text), true) != samples[i].shows) {
            fail_msg("%s", samples[i].text);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_example_gets_its_verdict),
                                       cmocka_unit_test(only_a_backslash_that_mends_rows_is_an_escape)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
