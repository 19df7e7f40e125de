/* A table that is loaded in one pass, on a guess of its types, equals one that is read in two. */
#include "support/effort.h"
#include "support/job_setup.h"
#include "support/rng.h"
#include "support/table_text.h"

#include <stdatomic.h>

#define SETTINGS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define ADD(text, ...) assert_int_equal(buffer_printf(text, &(recut_error){0}, __VA_ARGS__), RECUT_OK)

enum { MOST_FILES = 2, ALIKE = 4, COLUMNS = 4 };

typedef struct {
    buffer text;
    atomic_size_t bytes_read;
} counted_file;

static int read_counted(void *context, uint64_t offset, void *bytes, size_t capacity, size_t *length) {
    counted_file *file = context;
    *length = min_size(capacity, file->text.length - offset);
    memcpy(bytes, file->text.data + offset, *length);
    file->bytes_read += *length;
    return 0;
}

static void take_rejects(buffer *rejects) {
    if (access("rejects", F_OK) == 0) {
        ADD(rejects, "it exists\n");
        append_file(rejects, "rejects");
        assert_int_equal(unlink("rejects"), 0);
    }
}

/* Returns the table. Each file then has the bytes that loading read. */
static table_text compare(counted_file *files, size_t count, const char *const *settings,
                          const char *const *more) {
    recut_source *source = recut_source_new();
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(recut_source_add_callback(source, i == 0 ? "a" : "b", read_counted, &files[i],
                                                   RECUT_ACCESS_RANDOM, files[i].text.length, NULL),
                         RECUT_OK);
    }
    table_text twice = {0};
    table_text once = {.loads = true};
    buffer rejects[2] = {{0}};
    table_text_read(source, settings, more, &twice);
    take_rejects(&rejects[0]);
    files->bytes_read = 0;
    table_text_read(source, settings, more, &once);
    take_rejects(&rejects[1]);
    assert_int_equal(once.failure.code, twice.failure.code);
    assert_string_equal(once.failure.code != RECUT_OK ? once.failure.text : "",
                        twice.failure.code != RECUT_OK ? twice.failure.text : "");
    assert_string_equal(once.schema.data, twice.schema.data);
    assert_string_equal(once.warnings.data, twice.warnings.data);
    assert_true(slice_equal(buffer_slice(&once.rows), buffer_slice(&twice.rows)));
    assert_true(slice_equal(buffer_slice(&rejects[0]), buffer_slice(&rejects[1])));
    buffer_free(&rejects[0]);
    buffer_free(&rejects[1]);
    table_text_free(&twice);
    recut_source_free(source);
    return once;
}

/* A column keeps to one row of such a table, but for a rare value from anywhere in it. */
typedef const char *const alike_values[ALIKE];

static alike_values cells[] = {
    {"1", "22", "-7", "0"},
    {"1000", "54321", "", "123456789012"},
    {"1.5", "22.25", "3", "0.125"},
    {"1.200", "3.450", "7.000", "12.125"},
    {"1.9", "2.1", "3.4", "1.10"},
    {"\"1,5\"", "\"2,25\"", "3", "\"1.234,5\""},
    {"0.12345678901234567", "1e5", "2E10", "9007199254740993"},
    {"0.30000000000000004", "-12.345678901234567", "0.1234567891", "0.123456789100"},
    {"0.30000000000000004", "NA", "1700000000.123456", "0.30000000000000005"},
    {"true", "FALSE", "", "True"},
    {"2024-01-31", "1999-12-01", "2024-02-29", ""},
    {"2024-01-31T10:00:00", "2024-01-31 23:59:59.25", "2020-05-05", "1500-01-01T00:00:00"},
    {"2024-01-31T10:00:00Z", "2024-01-31T10:00:00+01:00", "", "2024-01-31T10:00:00.123456789Z"},
    {"03/04/2024", "01/02/2023", "11/12/2020", "05/05/2005"},
    {"25/02/2024", "02/25/2024", "10:30:00", "007"},
    {"", "", " ", ""},
    {"NA", "null", "", "NaN"},
    {"tea", "\"a\nb\"", "\"say \"\"x\"\"\"", "caf\xc3\xa9"},
};
static const char *const bad_cells[] = {"1,2", "\xff", "\"a,\"b", "\nc0,c1,c2,c3\n1"};

static alike_values json_values[] = {
    {"1", "22", "null", "-70000"},
    {"1.5", "2", "1e3", "null"},
    {"true", "false", "null", "true"},
    {"\"a\"", "\"\"", "\"\\u00e9\"", "null"},
    {"null", "null", "null", "null"},
    {"[]", "[]", "null", "[]"},
    {"{}", "{}", "{ }", "null"},
    {"[1]", "[2,3]", "[]", "[null]"},
    {"[[1.5]]", "[[],[2]]", "[]", "null"},
    {"{\"x\":1}", "{\"y\":\"b\",\"x\":2}", "{}", "{\"y\":null}"},
    {"[{\"x\":true}]", "[{},{\"z\":[]}]", "[]", "null"},
    {"{\"z\":null}", "9007199254740993", "[\"a\"]", "{\"x\":1,\"x\":2}"},
};
static const char *const bad_json[] = {"1,\"late\":null", "1,\"c0\":2", "tru", "1}\n5\n{\"c0\":1"};

/* Each follows the name in a start tag. */
static alike_values xml_values[] = {
    {">1", ">22", ">", "> 3 "},
    {">1.5", ">2", ">&#49;.25", "><![CDATA[4]]>"},
    {">2024-01-31", ">", ">1999-12-01", ">NA"},
    {">tea", ">a &amp; b", ">", ">caf\xc3\xa9"},
    {">", ">", "> ", ">"},
    {" id='1'>", " id='2'>", ">", " id=''>"},
    {" id='1'>5", " id='2'>6", ">7", ">"},
    {"><x>1</x>", "><x>2</x><y/>", ">", "><y>b</y>"},
    {"><x>1</x><x>2</x>", "><x/>", "><x>3</x>", ">"},
    {">a<x>1</x>", "><x>2</x>", ">b", "><x k='v'/>"},
    {" xsi:nil='true'>", " xsi:nil='true' k='1'>", ">true", ">1.10"},
};
static const char *const bad_xml[] = {">\xff", ">&nothing;", "><late/>", " id='1' id='2'>"};

static void add_cell(buffer *text, size_t column, const char *value) {
    ADD(text, "%s%s", column > 0 ? "," : "", value);
}

static void add_member(buffer *text, size_t column, const char *value) {
    ADD(text, "%s\"c%zu\":%s", column > 0 ? "," : "", column, value);
}

static void add_element(buffer *text, size_t column, const char *value) {
    ADD(text, "<c%zu%s</c%zu>", column, value, column);
}

typedef struct {
    const char *option, *value;
    const char *heads[MOST_FILES], *open, *close;
    void (*add)(buffer *text, size_t column, const char *value);
    const alike_values *values;
    size_t kinds;
    const char *const *faults;
} format;

static const format formats[] = {
    {"csv",
     "true",
     {"c0,c1,c2,c3\n", "c1,c0,c2,late\n"},
     "",
     "\n",
     add_cell,
     cells,
     COUNT_OF(cells),
     bad_cells},
    {"json-values", "true", {"", ""}, "{", "}\n", add_member, json_values, COUNT_OF(json_values), bad_json},
    {"xml", "r", {"", ""}, "<r>", "</r>\n", add_element, xml_values, COUNT_OF(xml_values), bad_xml}};

static void add_records(const format *f, rng *d, const size_t *kinds, buffer *text) {
    const size_t records = 50 + rng_below(d, 600);
    const size_t odds = records * COLUMNS / (1 + rng_below(d, 2));
    const bool has_faults = rng_one_in(d, 4);
    for (size_t i = 0; i < records; i++) {
        ADD(text, "%s", f->open);
        for (size_t column = 0; column < COLUMNS; column++) {
            const bool is_rare = rng_one_in(d, odds);
            const size_t kind = is_rare && rng_one_in(d, 2) ? rng_below(d, f->kinds) : kinds[column];
            const size_t which = rng_below(d, is_rare ? ALIKE : ALIKE - 1);
            f->add(text, column,
                   has_faults && rng_one_in(d, odds) ? f->faults[which] : f->values[kind][which]);
        }
        ADD(text, "%s", f->close);
    }
}

TEST(random_tables_load_as_they_are_read) {
    static const char *const extras[][2] = {
        {"quiet", "false"},      {"quiet", "false"},         {"rejects", "rejects"}, {"rejects", "rejects"},
        {"with", "number,file"}, {"fields", "c1,c3,c0"},     {"types", "c1:int64"},  {"types", "c2:string"},
        {"decimal-mark", ","},   {"date-format", "%d/%m/%Y"}};
    static const char *const jobs[] = {"1", "2", "3"};
    size_t whole = 0;
    const size_t trials = trials_for(300);
    for (size_t trial = 0; trial < trials; trial++) {
        rng d = {test_seed() * 1000003 + trial};
        const format *f = &formats[trial % COUNT_OF(formats)];
        size_t kinds[COLUMNS];
        for (size_t i = 0; i < COLUMNS; i++) {
            kinds[i] = rng_below(&d, f->kinds);
        }
        counted_file files[MOST_FILES] = {0};
        const size_t count = rng_one_in(&d, 4) ? MOST_FILES : 1;
        for (size_t i = 0; i < count; i++) {
            ADD(&files[i].text, "%s", f->heads[i * rng_below(&d, 2)]);
            add_records(f, &d, kinds, &files[i].text);
        }
        const char *const *extra = RNG_PICK(&d, extras);
        table_text got = compare(files, count, SETTINGS(f->option, f->value, "split-size", "400"),
                                 SETTINGS("jobs", RNG_PICK(&d, jobs), extra[0], extra[1]));
        whole += got.failure.code == RECUT_OK;
        table_text_free(&got);
        buffer_free(&files[0].text);
        buffer_free(&files[1].text);
    }
    assert_true(2 * whole >= trials - 1);
}

/* About 8M of rows, with LATE at PERCENT of them. */
static void add_rows(buffer *text, size_t percent, const char *late) {
    enum { ROWS = 40000 };
    ADD(text, "n,day,text\n");
    for (size_t i = 0; i < ROWS; i++) {
        ADD(text, "%s%zu,2024-01-%02zu,x%0190d\n", i == ROWS / 100 * percent ? late : "", i, i % 28 + 1, 0);
    }
}

TEST(input_is_read_again_only_as_far_as_a_late_value_demands) {
    static const struct {
        size_t percent;
        const char *late, *schema, *warning;
        size_t most_tenths; /* of the input that is read */
    } cases[] = {{0, "", "n:l,day:tdD,text:u", "", 14},
                 {50, "NA,NA,\n", "n:l,day:tdD,text:u", "", 14},
                 {50, "1\n", "n:l,day:tdD,text:u", "line 20002", 14},
                 {5, "0.5,,\n", "n:g,day:tdD,text:u", "", 18},
                 {99, "007,,\n", "n:u,day:tdD,text:u", "", 24},
                 {50, "n,day,text\n", "n:l,day:tdD,text:u", "1 bad record", 24}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        counted_file file = {0};
        add_rows(&file.text, cases[i].percent, cases[i].late);
        table_text got = compare(&file, 1, SETTINGS("csv", "true", "split-size", "32K"),
                                 SETTINGS("jobs", "2", "rejects", "rejects"));
        assert_string_equal(got.schema.data, cases[i].schema);
        assert_mentions((const char *)got.warnings.data, cases[i].warning);
        assert_in_range(10 * file.bytes_read / file.text.length, 10, cases[i].most_tenths);
        table_text_free(&got);
        buffer_free(&file.text);
    }
}

TEST(only_the_first_stream_takes_the_rows_that_were_loaded) {
    counted_file file = {0};
    add_rows(&file.text, 0, "");
    recut_source *source = recut_source_new();
    recut_table *table = NULL;
    assert_int_equal(recut_source_add_callback(source, "in.csv", read_counted, &file, RECUT_ACCESS_RANDOM,
                                               file.text.length, NULL),
                     RECUT_OK);
    assert_int_equal(recut_table_load(NULL, source, &table, NULL), RECUT_OK);
    for (size_t turn = 0; turn < 2; turn++) {
        file.bytes_read = 0;
        struct ArrowArrayStream stream;
        assert_int_equal(recut_table_stream(table, &stream, NULL), RECUT_OK);
        int64_t count = 0;
        for (struct ArrowArray rows; stream.get_next(&stream, &rows) == 0 && rows.release != NULL;
             rows.release(&rows)) {
            count += rows.length;
        }
        assert_null(recut_table_stream_error(&stream));
        stream.release(&stream);
        assert_int_equal(count, 40000);
        assert_int_equal(file.bytes_read / file.text.length, turn);
    }
    recut_table_close(table);
    recut_source_free(source);
    buffer_free(&file.text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_A_FOLDER(random_tables_load_as_they_are_read),
        IN_A_FOLDER(input_is_read_again_only_as_far_as_a_late_value_demands),
        cmocka_unit_test(only_the_first_stream_takes_the_rows_that_were_loaded)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
