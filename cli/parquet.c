#include "parquet.h"

#include "api/parquet.h"
#include "base/diagnostic.h"
#include "record/output_name.h"

bool writes_parquet(const invocation *call) {
    const recut_options *options = call->options;
    if (options->as.data != NULL) {
        return strcmp(option_string(&options->as), "parquet") == 0;
    }
    /* Records of bytes may be those of a Parquet file. */
    return options->output.data != NULL && output_name_is_parquet(option_string(&options->output)) &&
           !options_reads_opaque_records(options);
}

recut_status write_parquet(const invocation *call, record_chooser chooser, const sort_request *order,
                           recut_error *err) {
    if (call->options->join.data != NULL) {
        return FAIL_AS(err, OPTION_OUT_OF_SCOPE, NULL, "join", "Parquet");
    }
    buffer_free(&call->options->as);
    recut_source *source = NULL;
    recut_status status = invocation_source(call, &source, err);
    status = status == RECUT_OK ? parquet_write(call->options, source, chooser, order, err) : status;
    recut_source_free(source);
    return status;
}
