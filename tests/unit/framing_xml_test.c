#include "support/properties.h"
#include "support/rows.h"

static const framing_row rows[] = {
    {"a tag in a comment", "xml=e", "<r><!-- <e>0</e> --><e><!--></e>--></e></r>",
     .records = {"<e><!--></e>--></e>"}},
    {"a tag in CDATA", "xml=e", "<r><![CDATA[\n<e/>]]]><e><![CDATA[</e><e>]]></e></r>",
     .records = {"<e><![CDATA[</e><e>]]></e>"}},
    {"a tag in an instruction", "xml=e", "<?p > <e/>?><e><?p </e>?></e>", .records = {"<e><?p </e>?></e>"}},
    {"a tag in a DOCTYPE", "xml=e", "<!DOCTYPE e [<!ENTITY x '><e/>'><!-- ' -->]><e/>", .records = {"<e/>"}},
    {"a tag in an attribute", "xml=e", "<r k='<e>'><e a=\"/>\" b = '\"></e>'>x</e></r>",
     .records = {"<e a=\"/>\" b = '\"></e>'>x</e>"}},
    {"a start tag over several lines", "xml=e", "<r><e\r\n a='1'\n/><e\t></e\n></r>",
     .records = {"<e\r\n a='1'\n/>", "<e\t></e\n>"}},
    {"namesakes", "xml=e", "<e><e/><k><e>x</e></k></e><e/>",
     .records = {"<e><e/><k><e>x</e></k></e>", "<e/>"}},
    {"names that only look alike", "xml=e", "<ee><E/><e.x/><e:k/><e><ee></ee></e></ee>",
     .records = {"<e><ee></ee></e>"}},
    {"any prefix", "xml=e", "<r><n:e>1</n:e><e/></r>", .records = {"<n:e>1</n:e>", "<e/>"}},
    {"one prefix", "xml=n:e", "<r><e><n:e/></e><m:e/></r>", .records = {"<n:e/>"}},
    {"at different depths", "xml=e", "<r><e/><g><h><e>1</e></h></g></r>", .records = {"<e/>", "<e>1</e>"}},
    {"quotes and < in text", "xml=e", "<e>it's 1 < 2 \"</e><e/>",
     .records = {"<e>it's 1 < 2 \"</e>", "<e/>"}},
    {"several names", "xml=e,k", "<r><e/><g/><k><e></e></k></r>", .records = {"<e/>", "<k><e></e></k>"}},
    {"a comment whose end is damaged", "xml=e", "<e>1<!-- a -></e>\n<e>2<!-- b --></e>",
     .bad = {{0, 1, "<e>1<!-- a -></e>\n<e>2<!-- b --></e>", "another <!--"}}},
    {"such a comment between records", "xml=e", "<e/>\n<!-- a <e/> <!-- b -->", .records = {"<e/>"},
     .bad = {{5, 2, "<!-- a <e/> <!-- b -->", "another <!--"}}},
    {"CDATA whose end is damaged", "xml=e", "<e><![CDATA[]></e><e><![CDATA[]]></e>",
     .records = {"<e><![CDATA[]></e><e><![CDATA[]]></e>"}, .warns = "CDATA"},
    {"a stray instruction that a later one closes", "xml=e", "<e/><? <e/><?p ?>", .records = {"<e/>"},
     .warns = "instruction"},
    {"sections of different kinds in each other", "xml=e", "<e><![CDATA[<!-- <? ]]><!-- <![CDATA[ --></e>",
     .records = {"<e><![CDATA[<!-- <? ]]><!-- <![CDATA[ --></e>"}},
    {"a mistyped name", "xml=Book", "<r><book/></r>", .warns = "Book"},

    {"a record not closed", "xml=e", "<r>\n<e>1\n<e>2</e>\n</r>", .records = {"<e>2</e>"},
     .bad = {{4, 2, "<e>1", "not closed"}}},
    {"resuming passes over a comment", "xml=e", "<e><!--<e/>--> <e/>", .records = {"<e/>"},
     .bad = {{0, 1, "<e><!--<e/>-->", "not closed"}}},
    {"resuming passes over its own start tag", "xml=e", "<e a='<e>'>\n<e/>", .records = {"<e/>"},
     .bad = {{0, 1, "<e a='<e>'>", "not closed"}}},
    {"a broken record still shows the name", "xml=e", "<e", .bad = {{0, 1, "<e", "tag"}}},
    {"a stretch too long but for its white space", "xml=e max-record=4", "<e>1 <k/>", .fails = RECUT_LIMIT,
     .says = "--max-record"},
    {"a comment not closed", "xml=e", "<r><!-- x\n<e/></r>", .records = {"<e/>"},
     .bad = {{3, 1, "<!-- x", "comment"}}},
    {"CDATA not closed", "xml=e", "<e><![CDATA[x</e><e/>", .records = {"<e/>"},
     .bad = {{0, 1, "<e><![CDATA[x</e>", "CDATA"}}},
    {"cut off where CDATA opens", "xml=e", "<e/><![", .records = {"<e/>"}, .bad = {{4, 1, "<![", "CDATA"}}},
    {"a tag not closed", "xml=e", "<e><k </e>\n<e/>", .records = {"<e/>"},
     .bad = {{0, 1, "<e><k </e>", "tag"}}},
    {"a quote not closed", "xml=e", "<e a=\"1/>\n<e a=\"2\"/>", .records = {"<e a=\"2\"/>"},
     .bad = {{0, 1, "<e a=\"1/>", "attribute"}}},
    {"a stray end tag", "xml=e", "<r>1</e><e/></r></r>", .records = {"<e/>"},
     .bad = {{3, 1, "1</e>", "end tag"}, {16, 1, "</r>", "end tag"}}, .fails_later = "end tag"},
    {"a record that has lost its start tag", "xml=e", "<r><e/>\n e><k>1</k>\n</e><e/></r>",
     .records = {"<e/>", "<e/>"}, .bad = {{9, 2, "e><k>1</k>\n</e>", "end tag"}}, .fails_later = "end tag"},
    {"the tags of its ancestors stay out", "xml=e", "<r><g><e/></g><g> <k/></e></g></r>", .records = {"<e/>"},
     .bad = {{18, 1, "<k/></e>", "end tag"}}, .fails_later = "end tag"},
    {"the end tag of another name", "xml=e,k", "<e>1</k><k/>", .records = {"<k/>"},
     .bad = {{0, 1, "<e>1</k>", "does not match"}}},
    {"cut off between records", "xml=e", "<r><e/>\n", .records = {"<e/>"}, .bad = {{8, 2, "", "cut off"}}},
    {"cut off in a record", "xml=e", "<r><e/><e>1\n", .records = {"<e/>"},
     .bad = {{7, 1, "<e>1", "not closed"}}},
    {"still open at the limit", "xml=e max-record=8", "<e>1<e/><e/></e>", .records = {"<e/>", "<e/>"},
     .bad = {{0, 1, "<e>1", "--max-record"}, {12, 1, "</e>", "end tag"}}},
    {"a record too long", "xml=e max-record=8", "<e>1</e><e>12</e>", .records = {"<e>1</e>"},
     .fails = RECUT_LIMIT, .says = "--max-record"},
};

TEST(rows_hold) {
    check_rows(&kind_xml, rows, COUNT_OF(rows));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(rows_hold), PROPERTY_TESTS(kind_xml)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
