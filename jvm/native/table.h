/* The records of one split as typed columns for Java, or as evidence of their types. */
#ifndef RECUT_JVM_TABLE_H
#define RECUT_JVM_TABLE_H

#include "session.h"

/* As in recut.internal.Tables. */
enum {
    TABLE_OBSERVES = 1,
    TABLE_BINDS_HEADER = 2,
    TABLE_TRIMS_XML = 4,
    TABLE_FOLDS_CASE = 8,
    TABLE_IS_WHOLE_RECORD = 16
};

typedef struct java_table java_table;

/* It borrows S and IN, and sets the session's validator and its handler of rejects. WANTED has a flag for
 * each column of the option "types". Close *OPENED even after a failure. */
recut_status java_table_open(session *s, const input *in, slice wanted, unsigned flags, java_table **opened,
                             recut_error *err);

/* Takes records of B from *NEXT on, in place of those it held. They make *ROWS rows of *LENGTH bytes in all.
 * Evidence gives no rows, but for an empty one once it has seen enough. */
recut_status java_table_add(java_table *t, const batch *b, size_t *next, size_t *rows, size_t *length,
                            recut_error *err);

/* TO has room for those bytes. recut.spark.NativeVector describes their layout. */
void java_table_copy(const java_table *t, JNIEnv *env, jbyteArray to);

/* Its first byte says by whose rules it was gathered. */
enum { EVIDENCE_OF_RECUT = 'r', EVIDENCE_OF_SPARK = 's' };

recut_status java_table_evidence(const java_table *t, buffer *out, recut_error *err);

/* Gives the warnings that are due after the last record. This and the next are safe on NULL. */
void java_table_finish(java_table *t);

void java_table_close(java_table *t);

#endif
