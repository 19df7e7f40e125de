/* From the inputs of a command line to a Parquet file: what cat, grep and sort share in place of a printer.
 */
#ifndef RECUT_CLI_PARQUET_H
#define RECUT_CLI_PARQUET_H

#include "invocation.h"
#include "verbs/choosers.h"

bool writes_parquet(const invocation *call);

/* CHOOSER may be zeros, and ORDER NULL. They do not go together. */
recut_status write_parquet(const invocation *call, record_chooser chooser, const sort_request *order,
                           recut_error *err);

#endif
