/* Under guessed types, building also tells whether a batch has news: a value that might add to the evidence.
 * Only such a batch is observed. So whatever takes a value into a column that has evidence must know that it
 * adds nothing, or else set the appender's has_news, which is always safe. */
#ifndef RECUT_TABLE_NEWS_H
#define RECUT_TABLE_NEWS_H

#include "table/append.h"
#include "table/evidence_covers.h"
#include "table/schema.h"

/* Points the columns of TABLE, which has SCHEMA, at their evidence under ROOT. Returns false if building
 * cannot tell the news of some column. */
bool news_bind(column *table, const table_schema *schema, const evidence *root);

/* NULL if the values of C need no check. */
ALWAYS_INLINE const evidence *evidence_to_check(const appender *a, const column *c) {
    return a->has_news ? NULL : c->evidence;
}

/* N is by the decimal mark of C, whose evidence is E. */
ALWAYS_INLINE bool is_known_number(const evidence *e, const column *c, short_number n) {
    return evidence_covers_number(e, n) && (n.places == 0 || c->type->spelling == SPELLED_AS_OPTIONS_SAY);
}

bool is_known_value(appender *a, const column *c, const field *value);
bool is_known_text(appender *a, const column *c, const field *value);

/* Of a struct or a list, it looks only at the value itself, and not at what goes to the children of C. */
static inline void note_value(appender *a, const column *c, const field *value) {
    a->has_news |= evidence_to_check(a, c) != NULL && !a->is_sampled && !is_known_value(a, c, value);
}

/* For a value that is taken as its text, whatever it holds. */
static inline void note_text(appender *a, const column *c, const field *value) {
    a->has_news |= evidence_to_check(a, c) != NULL && !a->is_sampled && !is_known_text(a, c, value);
}

#endif
