#include "source/hidden_name.h"

#include <fnmatch.h>
#include <limits.h>
#include <stdio.h>

/* From Hadoop and its committers, Hive, Impala, Spark, Databricks, Delta Lake, Parquet, macOS and Python. */
static const char *const left_by_tools[] = {"_SUCCESS",
                                            "_SUCCESS.crc",
                                            "_FAILURE",
                                            "_FAILED",
                                            "_DONE",
                                            "_READY",
                                            "_logs",
                                            "_temporary",
                                            "_temporary[0-9]*",
                                            "_tmp.*[0-9]",
                                            "_$folder$",
                                            "_partition.lst",
                                            "_orc_acid_version",
                                            "_impala_insert_staging",
                                            "_spark_metadata",
                                            "_started_[0-9]*",
                                            "_committed_[0-9]*",
                                            "_committed_vacuum[0-9]*",
                                            "_delta_log",
                                            "_symlink_format_manifest",
                                            "_metadata",
                                            "_common_metadata",
                                            "_manifest",
                                            "__MACOSX",
                                            "__pycache__"};

bool name_is_ignored(slice name) {
    if (name.length == 0 || name.data[0] != '_') {
        return name.length > 0 && name.data[0] == '.';
    }
    char text[NAME_MAX + 1];
    snprintf(text, sizeof text, "%.*s", (int)name.length, (const char *)name.data);
    for (size_t i = 0; i < COUNT_OF(left_by_tools); i++) {
        if (fnmatch(left_by_tools[i], text, 0) == 0) {
            return true;
        }
    }
    return false;
}
