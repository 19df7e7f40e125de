/* Forum posts: mostly text, with a third of its words beyond ASCII or escaped, and lists three deep. */
#include "prose.h"
#include "records.h"

enum { ESCAPES = 4 };
typedef struct {
    const char *escapes[ESCAPES];
} escaping;

static const escaping in_csv = {{"\"\"so\"\"", "end.\n", "a,b", "C:\\dir"}};
static const escaping in_json = {{"\\\"so\\\"", "end.\\n", "na\\u00efve", "C:\\\\dir"}};
static const escaping in_line = {{"\"so\"", "end.", "a,b", "C:\\dir"}};
static const escaping in_pairs = {{"\\\"so\\\"", "end.\\n", "a=b", "C:\\\\dir"}};
static const escaping in_xml = {{"&quot;so&quot;", "R&amp;D", "na&#239;ve", "a&lt;b"}};

static void put_foreign_word(void) {
    static const char *const letters[] = {"é", "ü", "ñ", "ø", "ж", "λ", "ł", "ş"};
    if (one_in(4)) {
        put_chinese(between(1, 4));
    } else if (one_in(12)) {
        put("🙂");
    } else {
        put_word();
        put(letters[between(0, sizeof letters / sizeof *letters - 1)]);
    }
}

static void put_text(size_t words, const escaping *in) {
    put_word();
    for (; words > 1; words--) {
        put(" ");
        if (!one_in(3)) {
            put_word();
        } else if (one_in(3)) {
            put(in->escapes[between(0, ESCAPES - 1)]);
        } else {
            put_foreign_word();
        }
    }
}

static void put_timestamp(void) {
    put_date();
    put("T");
    put_number(between(0, 23), 2);
    for (int i = 0; i < 2; i++) {
        put(":");
        put_number(between(0, 59), 2);
    }
}

/* Writes a template, in which %x stands for a value. */
static void fill(const char *template, uint64_t number, const escaping *in) {
    for (const char *at = template; *at != '\0'; at++) {
        if (*at != '%') {
            put((const char[]){*at, '\0'});
            continue;
        }
        switch (*++at) {
        case 'n':
            put_number(number, 1);
            break;
        case 'c':
            put_number(mostly_small(0, 900), 1);
            break;
        case 'p':
            put_price();
            break;
        case 'd':
            put_timestamp();
            break;
        case 'w':
            put_foreign_word();
            break;
        case 't':
            put_text(between(2, 8), in);
            break;
        default:
            put_text(mostly_small(8, 80), in);
        }
    }
}

/* The templates of a post, a comment in it and a reply to that. A reply ends in a list of tags. */
enum { LEVELS = 4 };
typedef struct {
    const escaping *in;
    const char *between, *open[LEVELS], *close[LEVELS];
} thread_format;

static const thread_format as_json = {
    &in_json,
    ",",
    {"{\"id\":%n,\"posted\":\"%d\",\"title\":\"%t\",\"score\":%p,\"body\":\"%b\",\"comments\":[",
     "\n {\"author\":\"%w\",\"votes\":%c,\"text\":\"%b\",\"replies\":[", "\n  {\"text\":\"%t\",\"tags\":[",
     "\"%w\""},
    {"]}", "]}", "]}", ""},
};

static const thread_format as_xml = {
    &in_xml,
    "",
    {"<post id=\"%n\" posted=\"%d\"><title>%t</title><score>%p</score>\n<body>%b</body><comments>",
     "\n <comment author=\"%w\" votes=\"%c\"><text>%b</text><replies>", "\n  <reply><text>%t</text><tags>",
     "<tag>%w</tag>"},
    {"</comments></post>\n", "</replies></comment>", "</tags></reply>", ""},
};

static void put_thread(const thread_format *format, size_t level, uint64_t number) {
    fill(format->open[level], number, format->in);
    for (size_t n = level + 1 < LEVELS ? mostly_small(1, 4) : 0; n > 0; n--) {
        put_thread(format, level + 1, number);
        put(n > 1 ? format->between : "");
    }
    put(format->close[level]);
}

void make_post_row(uint64_t number) {
    fill("%n,%d,\"%w\",\"%t\",%c,%p,\"%b\"\n", number, &in_csv);
}

/* Ten groups of five columns, under a header that names them a0 to e9. */
void make_wide_row(uint64_t number) {
    enum { GROUPS = 10 };
    for (int group = 1; group <= GROUPS; group++) {
        fill("%c,%p,%d,%w,\"%t\"", number, &in_csv);
        put(group < GROUPS ? "," : "\n");
    }
}

void make_post(uint64_t number) {
    put_thread(&as_json, 0, number);
    put("\n");
}

void make_post_in_array(uint64_t number) {
    put(number > 0 ? ",\n" : "\n");
    put_thread(&as_json, 0, number);
}

void make_xml_post(uint64_t number) {
    put_thread(&as_xml, 0, number);
}

void make_post_line(uint64_t number) {
    static const struct {
        const char *template;
        size_t width;
    } columns[] = {{"%n", 9}, {"%d", 20}, {"%w", 14}, {"%t", 40}, {"%c", 4}, {"%p", 8}, {"%b", 160}};
    for (size_t i = 0; i < sizeof columns / sizeof *columns; i++) {
        begin_column(columns[i].width);
        fill(columns[i].template, number, &in_line);
        end_column();
    }
    put("\n");
}

void make_post_pairs(uint64_t number) {
    fill("id=%n posted=%d author=%w title=\"%t\" body=\"%b\" score=%p votes=%c\n", number, &in_pairs);
}
