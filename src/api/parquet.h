/* A source's table as a Parquet file, for the public functions and for the command. */
#ifndef RECUT_API_PARQUET_H
#define RECUT_API_PARQUET_H

#include "verbs/verbs.h"

#include <recut/source.h>

/* OPTIONS are those of a table, with "output", "compress" and a cancel token. CHOOSER may be zeros, and ORDER
 * NULL; they do not go together. */
recut_status parquet_write(const recut_options *options, recut_source *source, record_chooser chooser,
                           const sort_request *order, recut_error *err);

#endif
