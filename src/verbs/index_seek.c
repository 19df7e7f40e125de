/* Until the cursor is moved, RECUT_IO only says why the index is of no use. */
#include "verbs/indexing.h"

#include "index/index.h"
#include "source/source.h"

static recut_status verify(const cut_index *index, const input *in, stream *bytes, file_identity file,
                           recut_error *err) {
    file.signature = framing_signature(&in->framing);
    TRY(index_check_identity(index, &file, err));
    if (!in->random_access) {
        return RECUT_END;
    }
    for (size_t i = 0; i < index_length(index); i++) {
        const checkpoint *mark = &index->checkpoints.items[i];
        uint64_t hash = 0;
        if (checkpoint_hash(bytes, mark->at.offset, &hash, err) != RECUT_OK || hash != mark->hash) {
            return FAIL(err, RECUT_IO, INDEX_OUT_OF_DATE);
        }
    }
    return RECUT_OK;
}

static const cut *cut_before(const cut_index *index, uint64_t number) {
    const checkpoint *mark = index->checkpoints.items + index_length(index) - 1;
    while (mark > index->checkpoints.items && mark->at.number > number) {
        mark--;
    }
    return &mark->at;
}

recut_status index_open_cursor(const read_config *r, const char *path, uint64_t number, cursor **opened,
                               recut_error *err) {
    *opened = NULL;
    file_identity file;
    /* A validator may take the numbers from records that the index counted. */
    if (r->validator.accepts != NULL || !index_identify(path, &file)) {
        return RECUT_OK;
    }
    cut_index index = {0};
    stream *bytes = NULL;
    recut_status status = index_load(path, &index, err);
    if (status == RECUT_OK) {
        /* The plain reading that follows will report a file that cannot be opened. */
        bool open = source_open(r->options, path, NULL, &bytes, err) == RECUT_OK &&
                    cursor_open(r, path, bytes, opened, err) == RECUT_OK;
        status = open ? verify(&index, cursor_input(*opened), bytes, file, err) : RECUT_END;
    }
    if (status == RECUT_OK) {
        cursor_seek(*opened, cut_before(&index, number), CURSOR_TO_THE_END);
    } else {
        cursor_close(*opened);
        *opened = NULL;
    }
    if (status == RECUT_IO) {
        index_warn_unused(r->options, path, err->text);
    }
    index_free(&index);
    return status == RECUT_NO_MEMORY ? status : RECUT_OK;
}
