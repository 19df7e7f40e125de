#include "support/generate.h"

static void put_between(draft *d, const char *opening, const char *const *pieces, const char *closing) {
    put(d, opening);
    put_text(d, pieces);
    put(d, closing);
}

static void put_attributes(draft *d) {
    for (size_t count = rng_below(d->rng, 3); count > 0; count--) {
        put_one_of(d, LIST(" k=", " k = ", "\n  e="));
        if (rng_one_in(d->rng, 3)) {
            put_between(d, "'", LIST("\"", ">", "/>", "="), "'");
        } else {
            put_between(d, "\"", LIST("'", ">", "/>", "<e>", "\n", "&y;"), "\"");
        }
    }
    put(d, rng_one_in(d->rng, 8) ? " " : "");
}

static void put_content(draft *d, size_t room);

static void put_element(draft *d, size_t room) {
    static const char *const names[] = {"e", "e", "e", "n:e", "ee", "k", "e.k", "e:k", "東"};
    const char *name = RNG_PICK(d->rng, names);
    put(d, "<");
    put(d, name);
    put_attributes(d);
    if (room == 0 || rng_one_in(d->rng, 5)) {
        put(d, "/>");
        return;
    }
    put(d, ">");
    for (size_t count = rng_below(d->rng, 4); count > 0; count--) {
        put_content(d, room - 1);
    }
    put(d, "</");
    put(d, name);
    put(d, rng_one_in(d->rng, 8) ? "\n>" : ">");
}

static void put_content(draft *d, size_t room) {
    const char *const *decoys =
        LIST("<e>", "</e>", "<e/>", "\n<e>1</e>\n", "'", "\"", "-x", "]]x", "?x", ">");
    size_t choice = rng_below(d->rng, 16);
    if (choice == 0) {
        put_between(d, "<!--", decoys, "-->");
    } else if (choice == 1) {
        put_between(d, "<![CDATA[", decoys, "]]>");
    } else if (choice == 2) {
        put_between(d, "<?p ", decoys, "?>");
    } else if (choice < 6) {
        put_text(d, LIST("&lt;e>", "&x;", "&y;", "&nGt;", "'", "\"", "e>", "/>", "-->", "~", "< "));
    } else if (choice < 9) {
        put_line_end(d);
    } else {
        put_element(d, room);
    }
}

static void write_xml(draft *d) {
    size_t ancestors = rng_below(d->rng, 3);
    size_t room = 1 + rng_below(d->rng, 4);
    put_one_of(
        d,
        LIST(
            "", "<?xml version=\"1.0\"?>\n", "<!DOCTYPE r SYSTEM 'a>b[<e>'>\n",
            "<!DOCTYPE r [\n<!ENTITY x \"<q>\"><!ENTITY z \"<e>\"> <!-- it's <e> -->\n]>\n",
            "<!DOCTYPE r [<!ENTITY x \"<q k='&y;'>&y;</q>\"><!ENTITY y 'k e=\"'><!ATTLIST e k CDATA '>'>]>"));
    add_repeated(&d->bytes, "<r>", ancestors);
    while (wants_more(d)) {
        put_content(d, room);
    }
    add_repeated(&d->bytes, "</r>", ancestors);
}

const file_kind kind_xml = {
    "xml",
    LIST("xml=e", "xml=e", "xml=e", "xml=n:e", "xml=ee skip=1", "xml=東", "xml=k,e"),
    LIST("<e>", "</e>", "<e/>", "<e", "<e k=\"", "<n:e>", "</n:e>", "<k>", "</k>", "<", "</", ">", "/>", "\"",
         "'", "=", "<!--", "-->", "-", "<![CDATA[", "]]>", "]", "[", "<?", "?>", "<!", "\n", " ", "e", ":",
         "&", "&x;", "&y;", " i:nil='1'"),
    write_xml,
    {"<!--", "x", "-->"},
};
