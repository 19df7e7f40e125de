/* The parts of an element under the names that Spark's reader gives them. Unlike fields/members.h, it gives
 * each piece of text apart, and takes xmlns and xsi:nil for attributes like any others. */
#ifndef RECUT_JVM_SPARK_XML_MEMBERS_H
#define RECUT_JVM_SPARK_XML_MEMBERS_H

#include "options.h"

#include "fields/members.h"

typedef enum { XML_ATTRIBUTE, XML_TEXT, XML_ELEMENT } xml_part;

typedef struct {
    const spark_options *options;
    field_decoder *decoder;
    child_walk walk;
    const uint8_t *in_tag; /* where the next attribute may be; NULL after the last */
    child_field next;      /* an element that has been walked to, but not yet given */
    bool has_next, ended;

    /* The last one given. These last until the decoder serves another walk. */
    xml_part part;
    slice name;
    field value; /* decoded text, or an element */
} xml_members;

xml_members xml_members_of(const spark_options *o, field_decoder *decoder, field element);

/* Returns RECUT_END after the last, and RECUT_BAD_RECORD, with a text that names no place, for a malformed
 * element. Text that is all white space is passed over. */
recut_status xml_members_next(xml_members *m, recut_error *err);

/* The index of NAME, in any letter case if the options say so; or NAME_ABSENT. */
static inline size_t xml_member_index(const spark_options *o, const name_list *names, slice name) {
    return o->folds_case ? name_list_search_any_case(names, name) : name_list_search(names, name);
}

/* Whether rowTag names the element. The framing also finds those that have a prefix before that name. */
bool xml_is_row(const spark_options *o, slice element);

#endif
