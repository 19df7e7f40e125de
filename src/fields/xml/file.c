#include "fields/xml/file.h"

#include "base/diagnostic.h"
#include "base/escape.h"
#include "base/os.h"
#include "base/utf8.h"
#include "fields/file_state.h"
#include "fields/xml/expand.h"
#include "fields/xml/reference.h"
#include "framing/xml/doctype.h"
#include "framing/xml/names.h"
#include "source/transcode.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    file_state_holders holders;
    xml_setup setup; /* takes the place of the framing's own, for this file */
    buffer names[MOST_XML_NAMES];
    buffer declarations;
    xml_dtd dtd;
    recut_error *fault; /* in the DOCTYPE, which matters only to those who take records apart; or NULL */
} xml_file;

/* A name that the encoding cannot hold stays as it is, and so does any in an encoding that is not known. */
static recut_status encode_names(const framing *f, xml_file *file, recut_error *err) {
    iconv_t converter;
    recut_status status = encoding_open_encoder(f->declared_encoding, &converter, err);
    if (status != RECUT_OK) {
        return status == RECUT_USAGE ? RECUT_OK : status;
    }
    for (size_t i = 0; status == RECUT_OK && i < file->setup.count; i++) {
        bool is_valid = false;
        status = transcode_whole(converter, file->setup.each[i], &file->names[i], &is_valid, err);
        if (status == RECUT_OK && is_valid && file->names[i].length > 0 &&
            !slice_equal(file->setup.each[i], buffer_slice(&file->names[i]))) {
            file->setup.each[i] = buffer_slice(&file->names[i]);
            file->setup.has_encoded_names = true;
        }
    }
    iconv_close(converter);
    return status;
}

static recut_status read_whole(int fd, const char *path, buffer *text, recut_error *err) {
    struct stat facts;
    if (fstat(fd, &facts) != 0 || !S_ISREG(facts.st_mode) || facts.st_size > LONGEST_PROLOG) {
        return FAIL(err, RECUT_USAGE,
                    OPTION("dtd") " takes a regular file of at most 16M, which %s is not", ESCAPED(path));
    }
    TRY(buffer_reserve(text, (size_t)facts.st_size, err));
    ssize_t got = os_pread_all(fd, text->data, (size_t)facts.st_size, 0);
    text->length = got < 0 ? 0 : (size_t)got;
    return got < 0 ? FAIL_OS(err, errno, "%s: cannot read", ESCAPED(path)) : RECUT_OK;
}

static recut_status read_given_dtd(const char *path, buffer *text, recut_error *err) {
    int fd = os_open(path, O_RDONLY | O_NONBLOCK, 0);
    if (fd < 0) {
        return FAIL_OS(err, errno, "%s: cannot open the file of " OPTION("dtd"), ESCAPED(path));
    }
    recut_status status = read_whole(fd, path, text, err);
    close(fd);
    return status;
}

static recut_status decode_doctype(const framing *f, slice *doctype, buffer *text, recut_error *err) {
    iconv_t converter;
    bool is_valid = false;
    recut_status status = encoding_open_converter(f->declared_encoding, &converter, err);
    if (status == RECUT_OK) {
        status = transcode_whole(converter, *doctype, text, &is_valid, err);
        iconv_close(converter);
    }
    TRY(status == RECUT_USAGE ? RECUT_OK : status);
    *doctype = buffer_slice(text);
    return is_valid ? RECUT_OK : FAIL_AS(err, NOT_AS_DECLARED, NULL, ESCAPED(f->declared_encoding));
}

static recut_status read_dtd(const framing *f, slice doctype, xml_dtd *dtd, recut_error *err) {
    const char *path = option_string(&f->options->dtd);
    buffer given = {0}, decoded = {0};
    recut_status status = path != NULL ? read_given_dtd(path, &given, err) : RECUT_OK;
    if (status == RECUT_OK && doctype.length > 0 && f->declared_encoding[0] != '\0') {
        status = decode_doctype(f, &doctype, &decoded, err);
    }
    status = status == RECUT_OK ? xml_dtd_read(doctype, buffer_slice(&given), dtd, err) : status;
    buffer_free(&given);
    buffer_free(&decoded);
    return status;
}

static size_t holder_length(const void *dtd, slice text) {
    slice name = xml_entity_name(text);
    const xml_entity *entity = xml_dtd_entity(dtd, name);
    return entity != NULL && entity->may_hold_records ? name.length + strlen("&;") : 0;
}

recut_status xml_open_file(framing *f, slice head, bool takes_apart, recut_error *err) {
    xml_file *file = f->file_state = os_calloc(1, sizeof *file);
    if (file == NULL) {
        return FAIL_MEMORY(err);
    }
    file->setup = *(const xml_setup *)f->own;
    f->own = &file->setup;
    TRY(f->declared_encoding[0] != '\0' && !utf8_is_ascii(f->options->xml.data, f->options->xml.length)
            ? encode_names(f, file, err)
            : RECUT_OK);

    slice doctype = xml_find_doctype(head, true).bytes;
    TRY(xml_hash_declarations(doctype, &file->declarations, err));
    file->setup.declarations = buffer_slice(&file->declarations);
    file->setup.refuses_other_declarations = takes_apart;
    /* A DOCTYPE that can change no record need not even be sound. */
    bool matters = file->declarations.length > 0;
    if (!matters && f->options->dtd.data == NULL) {
        return RECUT_OK;
    }
    recut_status status = read_dtd(f, doctype, &file->dtd, err);
    if (status == RECUT_OK && xml_dtd_mark_holders(&file->dtd, f)) {
        file->setup.holder_length = holder_length;
        file->setup.dtd = &file->dtd;
    }
    if (status != RECUT_BAD_RECORD && status != RECUT_LIMIT) {
        return status;
    }
    if ((file->fault = os_malloc(sizeof *file->fault)) == NULL) {
        return FAIL_MEMORY(err);
    }
    *file->fault = *err;
    return RECUT_OK;
}

recut_status xml_expand_record(const framing *f, slice *record, buffer *room, recut_error *err) {
    const xml_file *file = f->file_state;
    if (file->fault != NULL) {
        *err = *file->fault;
        return err->code;
    }
    return xml_expand(&file->dtd, record, room, err);
}

void xml_close_file(void *state) {
    xml_file *file = state;
    for (size_t i = 0; i < file->setup.count; i++) {
        buffer_free(&file->names[i]);
    }
    buffer_free(&file->declarations);
    xml_dtd_free(&file->dtd);
    free(file->fault);
    free(file);
}
