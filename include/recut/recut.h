/* recut: exact reading of files whose records span several lines.
 *
 * The library never prints, exits or installs a signal handler. Every function that takes a
 * recut_error fills it in when it fails, unless it is NULL. Every *_free and *_close accepts NULL. */
#ifndef RECUT_RECUT_H
#define RECUT_RECUT_H

#include <stddef.h>
#include <stdint.h>

#define RECUT_VERSION "0.3.0"
#define RECUT_API __attribute__((visibility("default")))

#ifdef __cplusplus
extern "C" {
#endif

/* The values never change. Later releases may add failures: treat any value above RECUT_END as one. */
typedef enum {
    RECUT_OK = 0,
    RECUT_END = 1,        /* nothing is left to read; not a failure */
    RECUT_USAGE = 2,      /* an option or argument is wrong, or does not suit the input */
    RECUT_IO = 3,         /* the system refused, or compressed or encoded input is damaged */
    RECUT_NO_MEMORY = 4,  /* an allocation failed */
    RECUT_BAD_RECORD = 5, /* damage that the option "rejects" would have set aside */
    RECUT_LIMIT = 6,      /* the input is past a documented limit */
    RECUT_TASK = 7,       /* a job's command or callback failed */
    RECUT_CANCELLED = 8
} recut_status;

/* Its size and layout never change. */
typedef struct {
    recut_status code;
    int os_errno;    /* 0 unless a system call failed */
    uint64_t offset; /* where the bad record starts */
    uint64_t line;   /* and on which line; 0 if the failure has no line */
    char text[4072]; /* for people: may hold several lines, never other control codes */
} recut_error;

typedef enum {
    RECUT_NOTE = 0,    /* about usage; the result is true of the input */
    RECUT_WARNING = 1, /* the input may be damaged or incomplete; `recut check` counts it */
    RECUT_ERROR = 2
} recut_severity;

/* A warning or a failure, for programs. Its size and layout never change. */
typedef struct {
    const char *code; /* such as "row-width"; it keeps its meaning in every release, and lasts for ever */
    recut_severity severity;
    const char *option;    /* the name of the one most likely to settle it, or NULL; it lasts for ever */
    const char *file;      /* that it is about, or NULL */
    uint64_t offset, line; /* as in a recut_error */
    const char *text;      /* likewise; its wording may change */
} recut_diagnostic;

/* ERROR was filled in by a failure. The result points into it. */
RECUT_API recut_diagnostic recut_error_diagnostic(const recut_error *error);

/* The version of the library in use, which may be later than RECUT_VERSION. */
RECUT_API const char *recut_version(void);

/* Options. Whatever is opened with them takes a copy, so they may be changed or freed afterwards.
 * Threads may share options that none of them changes. */
typedef struct recut_options recut_options;

/* Returns NULL if memory is short. */
RECUT_API recut_options *recut_options_new(void);
RECUT_API void recut_options_free(recut_options *options);

/* NAME is one of the command's long options without the dashes, and VALUE is spelled as on the command line.
 * A switch takes "true", "false" or NULL (true). A failure leaves the options as they were. Whatever is
 * opened with an option that it would ignore refuses it. */
RECUT_API recut_status recut_options_set(recut_options *options, const char *name, const char *value,
                                         recut_error *error);

/* Likewise, but adds to the list of an option that has one, as a repeated flag does. */
RECUT_API recut_status recut_options_add(recut_options *options, const char *name, const char *value,
                                         recut_error *error);

/* Warnings and notes are dropped unless a handler is set, by either function; the last one set counts. It may
 * be called from any thread, but from one at a time. What it is given lasts until it returns. */
RECUT_API void recut_options_on_diagnostic(recut_options *options,
                                           void (*handler)(void *context, const recut_diagnostic *warning),
                                           void *context);
RECUT_API void recut_options_on_warning(recut_options *options,
                                        void (*handler)(void *context, const char *text), void *context);

/* How messages write the options that they name. The values never change. */
typedef enum {
    RECUT_SPELL_FLAGS = 0,      /* --max-record 1G; the default */
    RECUT_SPELL_KEYWORDS = 1,   /* max_record="1G" */
    RECUT_SPELL_PROPERTIES = 2, /* recut.max-record=1G */
    RECUT_SPELL_SPARK = 3       /* option("max-record", "1G") */
} recut_spelling;

RECUT_API void recut_options_set_spelling(recut_options *options, recut_spelling spelling);

/* A reader gives records in order, on the calling thread. One thread may use it at a time. */
typedef struct recut_reader recut_reader;

/* Only the library makes these; later releases may add members at the end. */
typedef struct {
    const char *bytes; /* not NUL-terminated; in a form if "as", "fields", "join" or "with" is set */
    size_t length;
    const char *file;
    uint64_t offset; /* from 0, in the file's decompressed and decoded bytes */
    uint64_t number; /* from 1 in each file */
    uint64_t line;   /* from 1 in each file */
} recut_record;

/* PATH is a file, a directory or "-" for standard input. OPTIONS may be NULL. On failure *READER is NULL. */
RECUT_API recut_status recut_reader_open(const recut_options *options, const char *path,
                                         recut_reader **reader, recut_error *error);

/* Reads BYTES as it would a file. They must stay as they are until the reader is closed. */
RECUT_API recut_status recut_reader_open_bytes(const recut_options *options, const void *bytes, size_t length,
                                               recut_reader **reader, recut_error *error);

/* Returns RECUT_OK, RECUT_END or a failure; once it is not RECUT_OK, later calls return the same.
 * *RECORD and what it points to last until the next call on READER.
 * The "rejects" file appears when RECUT_END is reached. */
RECUT_API recut_status recut_reader_next(recut_reader *reader, const recut_record **record,
                                         recut_error *error);

RECUT_API void recut_reader_close(recut_reader *reader);

#ifdef __cplusplus
}
#endif

#endif
