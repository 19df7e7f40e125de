/* Blocks that are shredded give the evidence, the rows and the misfits that the walk gives. */
#include "support/effort.h"
#include "support/generate_trees.h"
#include "support/job_setup.h"
#include "support/kernels.h"
#include "support/outcome.h"
#include "support/sample.h"
#include "support/table_text.h"
#include "table/arrow_export.h"
#include "table/infer.h"
#include "table/news.h"
#include "table/observer.h"
#include "table/row_builder.h"

enum { WALKING, SHREDDING, WAYS };

typedef struct {
    field_syntax syntax;
    observer observer;
    row_builder builder;
    batch_progress progress;
} way;

typedef struct {
    way ways[WAYS];
    table_config config;
    table_schema schema;
    column_list all;
    size_t built_blocks, observed_blocks, batches_without_news;
} trial;

static input_set *open_input(const recut_options *options, input_set *in) {
    must(input_set_open(options, (const char *const[]){"in"}, 1, in, &(recut_error){0}));
    read_config_drop_bad_records(&in->config);
    return in;
}

/* What else is seen of an irregular column means nothing. */
static void describe_evidence(const evidence *e, buffer *text) {
    if (evidence_is_irregular(e)) {
        ADD_FORMATTED(text, "irregular %u\n", e->seen & SEEN_REPEATED);
        return;
    }
    const scalar_evidence *s = &e->scalars;
    ADD_FORMATTED(text, "%x %x %x %x '%s' {", e->seen, s->excluded, s->shown, s->fraction_lengths,
                  s->example);
    for (size_t i = 0; i < e->names.count; i++) {
        ADD_FORMATTED(text, "%s: ", (const char *)name_at(&e->names, i).data);
        describe_evidence(&e->members.items[i], text);
    }
    add_text(text, "}\n");
}

static buffer outcome_of(way *w, const trial *t) {
    buffer text = {0};
    struct ArrowSchema schema;
    struct ArrowArray rows;
    recut_error err;
    must(arrow_export_type(&t->schema.columns, NULL, &schema, &err));
    w->builder.table.length = w->builder.rows;
    must(arrow_export_column(&w->builder.table, NULL, w->builder.rows, NULL, &rows, &err));
    table_text_add_rows(&schema, &rows, &text);
    rows.release(&rows);
    schema.release(&schema);
    row_builder_clear(&w->builder, MIB);
    for (size_t i = 0; i < findings_bads(&w->progress.misfits); i++) {
        ADD_FORMATTED(&text, "misfit at %zu\n", findings_bad(&w->progress.misfits, i).begin);
    }
    findings_free(&w->progress.misfits);
    w->progress = (batch_progress){0};
    describe_evidence(&w->observer.tree.root, &text);
    return text;
}

/* The evidence so far is also that under which the batch is built, so news must show any change in it. */
static buffer take_batch(trial *t, size_t which, const batch *original) {
    way *w = &t->ways[which];
    input in = *original->input;
    batch b = *original;
    w->syntax = *in.framing.syntax;
    w->syntax.shred = which == SHREDDING ? w->syntax.shred : NULL;
    in.framing.syntax = &w->syntax;
    b.input = &in;

    table_schema now = {0};
    recut_error err;
    must(schema_make(&t->config, &w->observer.tree.root, &now, &err));
    const bool is_guess = schema_equal(&now, &t->schema);
    schema_free(&now);
    evidence none = {.seen = SEEN_IRREGULAR};
    w->builder.values.has_news =
        !news_bind(&w->builder.table, &t->schema, is_guess ? &w->observer.tree.root : &none);
    must(row_builder_add(&w->builder, &b, &w->progress, 64 * MIB, &err));
    buffer before = {0}, after = {0};
    describe_evidence(&w->observer.tree.root, &before);
    must(observe_records(&w->observer, &b, b.count, &err));
    if (!w->builder.values.has_news && !t->schema.policy.skips_unknown_members &&
        findings_bads(&w->progress.misfits) == 0) {
        describe_evidence(&w->observer.tree.root, &after);
        assert_string_equal(text_of(&after), text_of(&before));
        t->batches_without_news += w->builder.trees.rows > 0;
    }
    buffer_free(&before);
    buffer_free(&after);
    t->built_blocks += w->builder.trees.rows > 0;
    t->observed_blocks += w->observer.block.rows > 0;
    return outcome_of(w, t);
}

static recut_status compare_ways(void *context, const batch *b, void *scratch, recut_error *err) {
    (void)scratch, (void)err;
    buffer walked = take_batch(context, WALKING, b);
    buffer shredded = take_batch(context, SHREDDING, b);
    assert_string_equal(text_of(&shredded), text_of(&walked));
    assert_int_equal(shredded.length, walked.length); /* a value may hold a NUL */
    assert_memory_equal(shredded.data, walked.data, walked.length);
    buffer_free(&walked);
    buffer_free(&shredded);
    return RECUT_OK;
}

static void compare_on_file(const recut_options *options, trial *t) {
    input_set in = {0};
    recut_error err;
    must(table_config_open(&open_input(options, &in)->config.framing, &t->config, &err));
    for (size_t i = 0; i < type_child_count(&t->schema.columns); i++) {
        must(ARRAY_APPEND(t->all, &i, &err));
    }
    for (way *w = t->ways; w < t->ways + WAYS; w++) {
        w->observer.config = &t->config;
        must(row_builder_init(&w->builder, &(table_plan){&t->config, &t->schema, &t->all}, &err));
    }
    must(input_set_read(&in, &(consumer){.context = t, .commit = compare_ways, .threads = 1}, &err));
    for (way *w = t->ways; w < t->ways + WAYS; w++) {
        observer_reset(&w->observer);
        row_builder_free(&w->builder);
    }
    buffer_free(&t->all.bytes);
    table_config_close(&t->config);
    input_set_close(&in);
}

/* As a schema for Spark would have them. */
static void respell_attributes(const name_list *names, const data_type *parent) {
    for (size_t i = 0; i < names->count; i++) {
        uint8_t *name = (uint8_t *)name_at(names, i).data;
        name[0] = name[0] == '@' ? '_' : name[0];
    }
    for (size_t i = 0; i < type_child_count(parent); i++) {
        respell_attributes(&parent->children.items[i].names, &parent->children.items[i]);
    }
}

/* The types are those of the first half, so the second has misfits. Or they are those of one record, and the
 * members that it lacks are skipped. */
static void compare_on_trees(const char *settings, void (*add)(rng *, rng, size_t, size_t, buffer *)) {
    static const size_t odds[] = {20, 200, 5000};
    const kernel_list *kernels = kernels_under_test();
    const size_t trials = trials_for(150) + 10;
    rng d = {test_seed()};
    size_t built = 0, observed = 0, without_news = 0;
    for (size_t i = 0; i < trials; i++) {
        setenv("RECUT_SIMD", isa_name(kernels->each[i % kernels->count]), 1);
        recut_options *options = sample_options(&(sample){.options = settings});
        const rng shape = {rng_word(&d)};
        buffer file = {0};
        const bool skips = i % 3 == 2;
        add(&d, shape, odds[1 + rng_below(&d, 2)], skips ? 1 : 100, &file);
        write_file("in", buffer_slice(&file));
        trial t = {0};
        input_set in = {0};
        must(table_infer(open_input(options, &in), (inference_request){.options = options}, &t.schema,
                         &(recut_error){0}));
        input_set_close(&in);
        if (skips) {
            t.schema.policy = (table_policy){.skips_unknown_members = true, .has_xml_aliases = true};
            respell_attributes(&t.schema.fields, &t.schema.columns);
            add(&d, (rng){rng_word(&d)}, RNG_PICK(&d, odds), 50, &file);
        }
        add(&d, shape, RNG_PICK(&d, odds), 100, &file);
        write_file("in", buffer_slice(&file));
        compare_on_file(options, &t);
        built += t.built_blocks;
        observed += t.observed_blocks;
        without_news += t.batches_without_news;
        schema_free(&t.schema);
        buffer_free(&file);
        recut_options_free(options);
    }
    assert_true(built > trials && observed > trials && without_news > 0);
}

TEST(json_is_shredded_as_it_is_walked) {
    compare_on_trees("json quiet rejects=/dev/null split-size=2000", add_json_trees);
}

TEST(xml_is_shredded_as_it_is_walked) {
    compare_on_trees("xml=r quiet rejects=/dev/null split-size=2000", add_xml_trees);
}

int main(void) {
    const struct CMUnitTest tests[] = {IN_A_FOLDER(json_is_shredded_as_it_is_walked),
                                       IN_A_FOLDER(xml_is_shredded_as_it_is_walked)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
