/* Small tables, each read in several ways that must agree, and with each allocation failed in turn. */
#include "base/os.h"
#include "support/effort.h"
#include "support/table_text.h"
#include "support/unit.h"

#include <errno.h>
#include <stdatomic.h>

typedef struct {
    const char *settings[12];
    const char *files[3];
    const char *schema, *rows;
    const char *said; /* a part of the failure, or else of the one warning; NULL for neither */
    recut_status status;
} table_case;

#define CSV "csv", "true"
#define JSON "json", "true"
#define XML "xml", "r"
#define BAD RECUT_BAD_RECORD

static const table_case cases[] = {
    /* What text is inferred to be. */
    {{CSV},
     {"b,i,f,s\nTRUE, 7 ,7,x\nfalse,-9223372036854775808,2.5,\n,,,\"a\"\"\nb\"\n"},
     .schema = "b:b,i:l,f:g,s:u",
     "true,7,7,'x'\nfalse,-9223372036854775808,2.5,''\nnull,null,null,'a\"\nb'\n"},
    {{CSV},
     {"zeros,long,plus,big,fine,nan,none,minus\n7,7,7,0.5,0.5,1.5,,1\n007,12345678901234567890,+49,"
      "9007199254740993,0.12345678901234567891,NaN,,-0\n"},
     .schema = "zeros:u,long:u,plus:u,big:u,fine:u,nan:g,none:u,minus:g",
     "'7','7','7','0.5','0.5',1.5,'',1\n'007','12345678901234567890','+49','9007199254740993','0."
     "12345678901234567891',nan,'',-0\n"},
    {{CSV},
     {"d,t,z,mix\n1970-01-02,1970-01-02,1970-01-01T01:00+01:00,1970-01-01 00:00\n1969-12-31,1970-01-01 "
      "00:00:01.5,1970-01-01T00:00:02Z,1970-01-01 00:00Z\n"},
     .schema = "d:tdD,t:tsu:,z:tsu:UTC,mix:u",
     "1,86400000000,0,'1970-01-01 00:00'\n-1,1500000,2000000,'1970-01-01 00:00Z'\n"},
    {{CSV, "null", "NA"}, {"a,b\nNA,NA\n1,\"NA\"\n"}, .schema = "a:l,b:u", "null,null\n1,'NA'\n"},

    /* Other spellings. */
    {{CSV}, {"a;b\n2;1,5\n1,5;1.234,5\n"}, .schema = "a:g,b:g", "2,1.5\n1.5,1234.5\n"},
    {{CSV},
     {"a,b\n2,\"1,5\"\n\"1,5\",2\n"},
     .schema = "a:u,b:u",
     "'2','1,5'\n'1,5','2'\n",
     "1,5, and 1 more like it"},
    {{CSV},
     {"a;b\n3;3\n1.201;-12.345\n1.5;7\n"},
     .schema = "a:g,b:u",
     "3,'3'\n1.201,'-12.345'\n1.5,'7'\n",
     "'b' stays text"},
    {{CSV},
     {"a;b;c;d\n1.250;1.250;1.250;7\n0.125;1000;1000.125;8\n"},
     .schema = "a:g,b:g,c:g,d:l",
     "1.25,1.25,1.25,7\n0.125,1000,1000.125,8\n"},
    {{CSV},
     {"a,b,c,d\n1.200,1.234,0,1.234\n1.345,987,1.200,1.200\n0.500,1.001,1.250,987\n"},
     .schema = "a:g,b:g,c:g,d:u",
     "1.2,1.234,0,'1.234'\n1.345,987,1.2,'1.200'\n0.5,1.001,1.25,'987'\n",
     "'d' stays text"},
    {{CSV}, {"a\tb\n1.234\t1,5\n"}, .schema = "a:u,b:g", "'1.234',1.5\n", "if they are numbers"},
    {{CSV, "decimal-mark", "."}, {"a;b\n1.200;x\n"}, .schema = "a:g,b:u", "1.2,'x'\n"},
    {{CSV, "decimal-mark", ","}, {"a;b\n2;2\n1,5;1.5\n"}, .schema = "a:g,b:u", "2,'2'\n1.5,'1.5'\n"},
    {{CSV, "thousands", ","},
     {"a;b;c;d;e;f\n1,234;-1,234.5;1,23;0,123;1234,567;1,234,56\n12,34,567;1000;1;1;1;1\n"},
     .schema = "a:l,b:g,c:u,d:u,e:u,f:u",
     "1234,-1234.5,'1,23','0,123','1234,567','1,234,56'\n1234567,1000,'1','1','1','1'\n"},
    {{CSV, "thousands", ".", "types", "b:decimal(9,2)"},
     {"a;b\n1.200;1.234,5\n"},
     .schema = "a:l,b:d:9,2",
     "1200,123450\n"},
    {{CSV, "thousands", "\u202f", "decimal-mark", ","},
     {"a;b\n9\u202f223\u202f372\u202f036\u202f854\u202f775\u202f807;1\u202f000,5\n"},
     .schema = "a:l,b:g",
     "9223372036854775807,1000.5\n"},
    {{CSV, "thousands", ",", "decimal-mark", ","}, {"a\n"}, .said = "--thousands takes", RECUT_USAGE},
    {{CSV, "thousands", "e"}, {"a\n"}, .said = "--thousands takes", RECUT_USAGE},
    {{CSV},
     {"a,b,c,d,e,f,g\nNA,NA,1,n/"
      "a,NA,Nan,true\nNA,7,NULL,1970-01-02,NaN,inf,NA\nNA,\"None\",x,\\N,-inf,nan,false\nNA,#N/"
      "A,2,null,3,NA,true\n"},
     .schema = "a:u,b:l,c:u,d:tdD,e:g,f:u,g:u",
     "'NA',null,'1',null,null,'Nan','true'\n'NA',7,'NULL',1,nan,'inf','NA'\n'NA',null,'x',null,-inf,'nan','"
     "false'\n'NA',null,'2',null,3,'NA','true'\n"},
    {{CSV, "types", "a:int8,b:string"}, {"a,b\nNA,NA\n"}, .schema = "a:c,b:u", "null,'NA'\n"},
    {{JSON, "types", "a:int8"}, {"{\"a\":\"NA\"}"}, .schema = "a:c", "", "does not fit", BAD},
    {{CSV, "date-format", "%d/%m/%Y"}, {"a\n23/04/2024 9:00\n"}, .schema = "a:tsu:", "1713862800000000\n"},
    {{CSV}, {"a\n03/04/2024\n04/25/2024 9:00\n"}, .schema = "a:tsu:", "1709510400000000\n1714035600000000\n"},
    {{CSV}, {"a\n03/04/2024\n"}, .schema = "a:u", "'03/04/2024'\n", "if they are dates"},
    {{CSV}, {"t,n\n0:00:01,1970-01-01 00:00:00.0000001\n"}, .schema = "t:ttu,n:tsn:", "1000000,100\n"},
    {{CSV}, {"a\n25/04/2024\n04/25/2024\n"}, .schema = "a:u", "'25/04/2024'\n'04/25/2024'\n"},
    {{CSV}, {"a;b\n1,5;03/04/2024\nx;soon\n"}, .schema = "a:u,b:u", "'1,5','03/04/2024'\n'x','soon'\n"},
    {{CSV, "date-format", "%d/%m/%Y %H:%M"},
     {"a,b\n02/01/1970,01/01/1970 0:01\n1970-01-03,02/01/1970\n"},
     .schema = "a:tdD,b:tsu:",
     "1,60000000\n2,86400000000\n"},
    {{CSV, "date-format", "%Y-%d-%m"},
     {"a\n1970-02-01\n1970-01-25\n"},
     .schema = "a:u",
     "'1970-02-01'\n'1970-01-25'\n",
     "'1970-01-25' does not fit"},
    {{CSV, "decimal-mark", ";"}, {"a\n"}, .said = "--decimal-mark takes", RECUT_USAGE},
    {{CSV, "as", "json"}, {"a\n"}, .said = "--as has no effect", RECUT_USAGE},

    /* Given types. */
    {{CSV, "types", "a:int8,b:decimal(5,2),c:float32,d:date32,e:binary,f:float64"},
     {"a,b,c,d,e,f,g\n007,-1.5,0.1,1970-01-02T00:00,\xFF,1.10000000000000000000,1\n1e2,,-inf,,,NaN,2\n"},
     .schema = "a:c,b:d:5,2,c:f,d:tdD,e:z,f:g,g:l",
     "7,-150,0.1,1,'\xFF',1.1,1\n100,null,-inf,null,'',nan,2\n"},
    {{CSV, "types", "a:int64"},
     {"a\n1\n2.5\n3\n"},
     .schema = "a:l",
     "1\n",
     "line 3 (byte 4): column 'a' is int64, and '2.5' does not fit it",
     BAD},
    {{CSV, "types", "a:int16"}, {"a\n-32768\n32768\n"}, .schema = "a:s", "-32768\n", "'32768'", BAD},
    {{CSV, "types", "a:decimal(3,1)"}, {"a\n1.25\n"}, .schema = "a:d:3,1", "", "decimal(3,1)", BAD},
    {{CSV, "types", "a:date32"}, {"a\n2024-01-01 10:00\n"}, .schema = "a:tdD", "", "date32", BAD},
    {{CSV, "types", "a:float64"}, {"a\n9007199254740993\n"}, .schema = "a:g", "", "float64", BAD},
    {{CSV, "types", "b:bool"},
     {"a\n1\n"},
     .said = "names 'b', which is none of the fields\n  they are 'a'",
     RECUT_USAGE},
    {{CSV, "types", "b:bool"}, {""}, .schema = "b:b", ""},

    /* Which columns there are. */
    {{CSV}, {""}, .schema = "record:u", ""},
    {{CSV}, {"a,a,\n"}, .schema = "a:u,a_2:u,:u", ""},
    {{CSV},
     {"a,b\n1,x\n", "c;a\ntrue;2\n", "d,a\n"},
     .schema = "a:l,b:u,c:b,d:u",
     "1,'x',null,null\n2,null,true,null\n"},
    {{CSV, "types", "a:int8"}, {"a\n1\n", "a,b\n2,3\n"}, .schema = "a:c,b:l", "1,null\n2,3\n"},
    {{CSV}, {"a,b\n1,2\n3\n"}, .schema = "a:l,b:l", "1,2\n3,null\n", "line 3"},
    {{CSV},
     {"a,b\n1,2\nx,y,z\n"},
     .schema = "a:l,b:l",
     "1,2\n",
     "row has 3 fields, but the header names only 2",
     BAD},
    {{CSV, "no-header", "true"}, {"1,a\n2,b\n"}, .schema = "1:l,2:u", "1,'a'\n2,'b'\n"},
    {{CSV, "with", "line,file,number,offset"},
     {"file\n\"a\nb\"\nc\n"},
     .schema = "line:l,file:u,number:l,offset:l,file_2:u",
     "2,'in',1,5,'a\nb'\n4,'in',2,11,'c'\n"},
    {{CSV, "fields", "b,1"}, {"a,B\n1,2\n", "b,a\n3,4\n"}, .schema = "B:l,a:l", "2,1\n3,3\n"},
    {{CSV, "fields", "c"}, {"a,b\n1,2\n"}, .said = "the header has no 'c'", RECUT_USAGE},
    {{"lines", "2"}, {"1\n2\n3\n4\n"}, .schema = "record:u", "'1\n2'\n'3\n4'\n"},
    {{"lines", "1", "fields", "~(?<n>\\d+) (?<w>[a-z]+)?"},
     {"1 a\n2 \n"},
     .schema = "n:l,w:u",
     "1,'a'\n2,null\n"},
    {{"record-delimiter", "|-|\\n", "sep", "|", "header", "true"},
     {"a|b|-|\n1|x\ny|-|\n"},
     .schema = "a:l,b:u",
     "1,'x\ny'\n"},
    {{"fasta", "true"},
     {">a b c\nAC\nGT\n"},
     .schema = "id:u,description:u,sequence:u",
     "'a','b c','ACGT'\n"},

    /* Encodings. */
    {{CSV},
     {"a\n\xC3\xA9\ncaf\xE9\n"},
     .schema = "a:u",
     "'\xC3\xA9'\n",
     "column 'a' is not valid UTF-8",
     BAD},
    {{CSV}, {"caf\xE9\n1\n"}, .said = "--encoding", RECUT_USAGE},
    {{JSON},
     {"{\"a\":\"\\u00e9\\n\"}{\"a\":\"\\ud800\"}"},
     .schema = "a:u",
     "'\xC3\xA9\n'\n",
     "lone surrogate",
     BAD},
    {{JSON},
     {"{\"a\":{\"\\u0000\":1}}{\"\\u0000\":1}"},
     .schema = "a:u",
     "'{\"\\u0000\":1}'\n",
     "holds a NUL",
     BAD},

    /* JSON. */
    {{JSON},
     {"{\"b\":1,\"s\":\"1\"} {\"\\u0061\":true,\"b\":2.5,\"n\":null} null {\"s\":\"2024-01-01\"}"},
     .schema = "b:g,s:u,a:b,n:u",
     "1,'1',null,null\n2.5,null,true,null\nnull,null,null,null\nnull,'2024-01-01',null,null\n"},
    {{JSON},
     {"{\"o\":{\"x\":[1,null]},\"l\":[{\"a\":1},{\"b\":\"z\"}]} {\"l\":[]} "
      "{\"o\":{\"y\":[[]]},\"l\":[null,{\"a\":2}]}"},
     .schema = "o:+s<x:+l<item:l>,y:+l<item:+l<item:u>>>,l:+l<item:+s<a:l,b:u>>",
     "{[1,null],null},[{1,null},{null,'z'}]\nnull,[]\n{null,[[]]},[null,{2,null}]\n"},
    {{JSON},
     {"{\"m\":1,\"e\":{},\"n\":1,\"d\":{\"k\":1}} "
      "{\"m\":\"a\\n\",\"n\":12345678901234567890,\"d\":{\"k\":1,\"k\":2}} {\"m\":[1, 2]}"},
     .schema = "m:u,e:u,n:u,d:u",
     "'1','{}','1','{\"k\":1}'\n'\"a\\n\"',null,'12345678901234567890','{\"k\":1,\"k\":2}'\n'[1,2]',null,"
     "null,null\n"},
    {{JSON},
     {"{\"a\":1}{\"a\":1,\"a\":2}"},
     .schema = "a:l",
     "1\n",
     "more than one value for column 'a'",
     BAD},
    {{JSON}, {"[1,2.5]"}, .schema = "record:g", "1\n2.5\n"},
    {{JSON}, {"[[1],[2,3]]"}, .schema = "record:+l<item:l>", "[1]\n[2,3]\n"},
    {{JSON},
     {"[{\"a\":1},\"b\"]"},
     .schema = "record:u",
     "'{\"a\":1}'\n'\"b\"'\n",
     "not all the records are objects"},
    {{JSON, "types", "a:int32"},
     {"[{\"a\":\"1\",\"b\":2},3]"},
     .schema = "a:i,b:l",
     "1,2\n",
     "no object",
     BAD},
    {{JSON, "types", "record:source"}, {"{\"a\": 1}"}, .schema = "record:u", "'{\"a\":1}'\n"},
    {{JSON, "types", "z:bool"}, {"{\"a\":1}"}, .schema = "a:l,z:b", "1,null\n", "'z', which no record"},
    {{JSON, "types", "a:string,t:timestamp[us,UTC]"},
     {"{\"a\":\"x\",\"t\":\"1970-01-01T00:00:01Z\"}{\"a\":[1]}"},
     .schema = "a:u,t:tsu:UTC",
     "'x',1000000\n'[1]',null\n"},
    {{JSON, "types", "l:list<struct<q:int64>>"},
     {"{\"l\":[{\"q\":1},{\"q\":1.5}]}"},
     .schema = "l:+l<item:+s<q:l>>",
     "",
     "column 'l[].q' is int64, and 1.5",
     BAD},
    {{JSON, "types", "o:struct<a:int64>"}, {"{\"o\":{\"b\":1,\"a\":2}}"}, .schema = "o:+s<a:l>", "{2}\n"},
    {{JSON}, {"[1,\"a\\n\",true]"}, .schema = "record:u", "'1'\n'a\n'\n'true'\n"},
    {{JSON, "types", "m:map<string,int8>"},
     {"{\"m\":{\"a\":1,\"\\u0062\":null}}{}{\"m\":{}}{\"m\":{\"a\":1,\"a\":1}}"},
     .schema = "m:+m<entries:+s<key:u,value:c>>",
     "[{'a',1},{'b',null}]\nnull\n[]\n",
     "keys is repeated",
     BAD},
    {{JSON, "fields", "/o/x,l,z"},
     {"{\"o\":{\"x\":1},\"l\":[true]}"},
     .schema = "o/x:l,l:+l<item:b>,z:u",
     "1,[true],null\n",
     "'z'"},
    {{JSON, "with", "line", "types", "line:int64,a:int8"}, {"{\"a\":1}"}, .schema = "line:l,a:c", "1,1\n"},
    {{JSON, "with", "line"}, {"{\"line\":true}"}, .schema = "line:l,line_2:b", "1,true\n"},
    {{JSON, "decimal-mark", ","}, {"{\"a\":1.5}"}, .schema = "a:g", "1.5\n"},
    {{JSON}, {"{\"a\":1}{\"a\":"}, .said = "byte 7", BAD},

    /* XML. */
    {{XML},
     {"<x><r id='1'><t>a &amp; <![CDATA[<b>]]></t><!-- c --><n>\n 2\n</n></r><r id='2'><n/><t/></r></x>"},
     .schema = "@id:l,t:u,n:l",
     "1,'a & <b>',2\n2,'',null\n"},
    {{XML},
     {"<r><a>1</a><p>5</p></r><r><a>2</a><p c='EUR'>2.5</p><a>3</a></r><r><o><i>1</i></o></r>"},
     .schema = "a:+l<item:l>,p:+s<@c:u,#text:g>,o:+s<i:l>",
     "[1],{null,5},null\n[2,3],{'EUR',2.5},null\nnull,null,{1}\n"},
    {{XML}, {"<r><p>x</p></r><r><p k='1'/></r>"}, .schema = "p:+s<@k:l,#text:u>", "{null,'x'}\n{1,null}\n"},
    {{XML}, {"<r>a <b>x</b> c</r>"}, .schema = "b:u,#text:u", "'x','a x c'\n"},
    {{XML}, {"<r>1</r><r/>"}, .schema = "record:l", "1\nnull\n"},
    {{XML},
     {"<?xml version='1.0' encoding='ISO-8859-1'?><r><\xE9>caf\xE9</\xE9></r>"},
     .schema = "é:u",
     "'café'\n"},
    {{XML, "fields", "p,p/@c"}, {"<r><p c='EUR'>5</p></r>"}, .schema = "p:l,p/@c:u", "5,'EUR'\n"},
    {{XML, "types", "p:source,q:int8"},
     {"<r><p>a<b/></p><q u='kg'>1</q></r>"},
     .schema = "p:u,q:c",
     "'<p>a<b/></p>',1\n"},
    {{XML, "types", "a:int64"}, {"<r><a>1</a><a>2</a></r>"}, .schema = "a:l", "", "more than one value", BAD},
    {{XML}, {"<r><a>1</a></r><r><a>1</b></r>"}, .schema = "a:l", "1\n", "not closed", BAD},
    {{XML}, {"<r><a></b></r>"}, .schema = "record:u", "", "not closed", BAD},
};

static int read_slowly(void *context, uint64_t offset, void *bytes, size_t capacity, size_t *length) {
    const char *rest = (const char *)context + offset;
    *length = min_size(strnlen(rest, 3), capacity);
    memcpy(bytes, rest, *length);
    return 0;
}

static recut_source *source_of(const table_case *c, bool is_read_once) {
    recut_source *source = recut_source_new();
    for (size_t i = 0; i < COUNT_OF(c->files) && c->files[i] != NULL; i++) {
        void *text = (void *)c->files[i];
        assert_int_equal(is_read_once ? recut_source_add_callback(source, "in", read_slowly, text,
                                                                  RECUT_ACCESS_ONCE, 0, NULL)
                                      : recut_source_add_bytes(source, "in", text, strlen(text), NULL),
                         RECUT_OK);
    }
    return source;
}

static void assert_outcome(const table_case *c, const table_text *got) {
    const char *warnings = (const char *)got->warnings.data;
    const char *said = c->status != RECUT_OK ? got->failure.text : warnings;
    const char *mention = c->said != NULL ? strstr(said, c->said) : NULL;
    bool says_it =
        c->said != NULL ? mention != NULL && strstr(mention + 1, c->said) == NULL : *warnings == '\0';
    if (got->failure.code != c->status || !says_it ||
        strcmp((const char *)got->schema.data, c->schema != NULL ? c->schema : "") != 0 ||
        strcmp((const char *)got->rows.data, c->rows != NULL ? c->rows : "") != 0) {
        fail_msg("%s\ngives %s\n%s%s%s", c->files[0], got->schema.data, got->rows.data, warnings,
                 got->failure.code != RECUT_OK ? got->failure.text : "");
    }
}

TEST(every_way_of_reading_gives_the_table) {
    static const char *const ways[][5] = {{"jobs", "1"},
                                          {"jobs", "2"},
                                          {"jobs", "3", "split-size", "1"},
                                          {"jobs", "2", "split-size", "7"},
                                          {"jobs", "4", "split-size", "40"}};
    for (const table_case *c = cases; c < cases + COUNT_OF(cases); c++) {
        for (size_t way = 0; way < 2 * COUNT_OF(ways); way++) {
            recut_source *source = source_of(c, way % 2 == 1);
            table_text got = {0};
            table_text_read(source, c->settings, ways[way / 2], &got);
            recut_source_free(source);
            assert_outcome(c, &got);
            table_text_free(&got);
        }
    }
}

static atomic_long allocations_until_failure;

static int fail_allocation(os_call kind) {
    return kind == OS_ALLOCATE && --allocations_until_failure == 0 ? ENOMEM : 0;
}

/* Leaks are found when this runs under AddressSanitizer. */
TEST(every_allocation_may_fail) {
    static const char *const ways[][5] = {{"jobs", "1"}, {"jobs", "2", "split-size", "64"}};
    for (const table_case *c = cases; c < cases + COUNT_OF(cases); c++) {
        bool is_parallel = (c - cases) % 2 == 1;
        long number = 0;
        do {
            recut_source *source = source_of(c, (c - cases) % 3 == 0);
            table_text got = {0};
            number += number < 4 ? 1 : (long)test_stride();
            allocations_until_failure = number;
            os_fault_hook = fail_allocation;
            table_text_read(source, c->settings, ways[is_parallel], &got);
            os_fault_hook = NULL;
            recut_source_free(source);
            if (got.failure.code != RECUT_NO_MEMORY) {
                /* The rows before a bad record may be lost for want of memory, but not its failure. */
                table_case wanted = *c;
                wanted.rows = c->status != RECUT_OK && got.rows.length == 0 ? "" : c->rows;
                /* So may a warning's words, from the first option that it names. */
                wanted.said =
                    c->status == RECUT_OK && ends_with(buffer_slice(&got.warnings), slice_of("...\n"))
                        ? "...\n"
                        : c->said;
                assert_outcome(&wanted, &got);
            }
            table_text_free(&got);
        } while (allocations_until_failure <= 0);
        assert_true(number > 3);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_way_of_reading_gives_the_table),
                                       cmocka_unit_test(every_allocation_may_fail)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
