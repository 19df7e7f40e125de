#include "framing/xml/names.h"

#include "base/escape.h"

recut_status xml_names_parse(const char *list, xml_setup *names, recut_error *err) {
    for (const char *at = list;; at++) {
        slice name = {(const uint8_t *)at, strcspn(at, ", \t\r\n<>/=")};
        at += name.length;
        if (name.length == 0 || (*at != ',' && *at != '\0')) {
            return FAIL(err, RECUT_USAGE,
                        OPTION("xml") " takes an element's name alone, such as page, or a list such as "
                                      "node,way; not '%s'",
                               ESCAPED(list));
        }
        if (names->count == MOST_XML_NAMES) {
            return FAIL(err, RECUT_USAGE, OPTION("xml") " takes at most %d names", MOST_XML_NAMES);
        }
        names->each[names->count++] = name;
        if (*at == '\0') {
            return RECUT_OK;
        }
    }
}
