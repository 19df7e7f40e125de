/* libzip, loaded when the first archive is met. It brings OpenSSL with it, and linking to that would double
 * the time that every run takes to start. */
#ifndef RECUT_SOURCE_LIBZIP_H
#define RECUT_SOURCE_LIBZIP_H

#include <zip.h>

#define LIBZIP_FUNCTIONS(X)                                                                                  \
    X(zip_source_function_create)                                                                            \
    X(zip_source_seek_compute_offset)                                                                        \
    X(zip_source_free)                                                                                       \
    X(zip_error_to_data)                                                                                     \
    X(zip_get_name)                                                                                          \
    X(zip_open_from_source)                                                                                  \
    X(zip_discard)                                                                                           \
    X(zip_get_num_entries)                                                                                   \
    X(zip_stat_index)                                                                                        \
    X(zip_name_locate)                                                                                       \
    X(zip_file_get_external_attributes)                                                                      \
    X(zip_compression_method_supported)                                                                      \
    X(zip_fopen_index)                                                                                       \
    X(zip_fread)                                                                                             \
    X(zip_fclose)                                                                                            \
    X(zip_strerror)                                                                                          \
    X(zip_file_strerror)

typedef struct {
#define MEMBER(name) __typeof__(name) *(name);
    LIBZIP_FUNCTIONS(MEMBER)
#undef MEMBER
} libzip_functions;

/* NULL if it is not installed. */
const libzip_functions *libzip(void);

#endif
