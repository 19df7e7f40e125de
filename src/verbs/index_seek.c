/* Until the cursor is moved, RECUT_IO only says why the index is of no use. */
#include "verbs/indexing.h"

#include "framing/document_root.h"
#include "index/index.h"
#include "index/restarts.h"
#include "index/window.h"
#include "source/source.h"

static recut_status verify(const cut_index *index, const recut_options *options, const input *in,
                           stream *bytes, file_identity file, recut_error *err) {
    file.signature = framing_signature(&in->framing);
    file.decoding = in->random_access ? 0 : index_decoding(options);
    TRY(index_check_identity(index, &file, err));
    for (size_t i = 0; i < index_length(index); i++) {
        const checkpoint *mark = &index->checkpoints.items[i];
        uint64_t hash = 0;
        if (!checkpoint_suits(mark, bytes) || checkpoint_hash(bytes, mark, &hash, err) != RECUT_OK ||
            hash != mark->hash) {
            return FAIL(err, RECUT_IO, INDEX_OUT_OF_DATE);
        }
    }
    return RECUT_OK;
}

static recut_status move_before(cut_index *index, uint64_t number, cursor *c, stream *bytes,
                                recut_error *err) {
    const checkpoint *mark = index->checkpoints.items + index_length(index) - 1;
    while (mark > index->checkpoints.items && mark->at.number > number) {
        mark--;
    }
    if (!mark->decoded) {
        cursor_seek(c, &mark->at, CURSOR_TO_THE_END);
        return RECUT_OK;
    }
    checkpoint from = *mark;
    uint8_t window[RESTART_WINDOW_BYTES];
    TRY(window_inflate(index_window(index, mark), &from.point, window, err));
    /* The stream checks what it decodes against the later checkpoints. */
    TRY(index_give_restarts(index, bytes, err));
    recut_status status = cursor_restart(c, &from.point, window, &from.at, CURSOR_TO_THE_END, err);
    if (status == RECUT_IO) {
        return FAIL(err, RECUT_IO, INDEX_OUT_OF_DATE);
    }
    return status;
}

recut_status index_open_cursor(const read_config *r, const char *path, uint64_t number, cursor **opened,
                               recut_error *err) {
    *opened = NULL;
    file_identity file;
    /* A validator may take the numbers from records that the index counted. */
    if (validator_may_refuse(&r->validator, &r->framing) || !index_identify(path, &file)) {
        return RECUT_OK;
    }
    cut_index index = {0};
    stream *bytes = NULL;
    recut_status status = index_load(path, &index, err);
    if (status == RECUT_OK) {
        /* The plain reading that follows will report a file that cannot be opened. */
        bool open = source_open(r->options, path, NULL, &bytes, err) == RECUT_OK &&
                    cursor_open(r, path, bytes, opened, err) == RECUT_OK;
        status = open ? verify(&index, r->options, cursor_input(*opened), bytes, file, err) : RECUT_END;
    }
    if (status == RECUT_OK) {
        /* An index does not say which document a cut lies in. */
        const document_root *root = cursor_input(*opened)->framing.root;
        status =
            root != NULL && !root->is_record ? RECUT_END : move_before(&index, number, *opened, bytes, err);
    }
    if (status != RECUT_OK) {
        cursor_close(*opened);
        *opened = NULL;
    }
    if (status == RECUT_IO) {
        index_warn_unused(r->options, path, err->text);
    }
    index_free(&index);
    return status == RECUT_NO_MEMORY ? status : RECUT_OK;
}
