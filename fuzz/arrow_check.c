#include "arrow_check.h"

#include "base/utf8.h"
#include "fuzzer.h"

static bool starts(const char *format, const char *start) {
    return strncmp(format, start, strlen(start)) == 0;
}

static bool is_list(const char *format) {
    return starts(format, "+l") || starts(format, "+m");
}

static bool is_text(const char *format) {
    return starts(format, "u") || starts(format, "z");
}

static size_t bits_of_a_value(const char *format) {
    static const struct {
        const char *start;
        size_t bits;
    } widths[] = {{"b", 1},  {"c", 8},    {"s", 16},   {"i", 32},   {"l", 64}, {"f", 32},
                  {"g", 64}, {"d:", 128}, {"tdD", 32}, {"ttu", 64}, {"ts", 64}};
    size_t i = 0;
    while (!starts(format, widths[i].start)) {
        REQUIRE(++i < COUNT_OF(widths), "a column has an unknown format");
    }
    return widths[i].bits;
}

void check_arrow_schema(const struct ArrowSchema *type) {
    REQUIRE(type->release != NULL && type->format != NULL, "a type is released, or has no format");
    REQUIRE(type->format[0] == '+' ? !is_list(type->format) || type->n_children == 1 : type->n_children == 0,
            "a type has the wrong number of children");
    for (int64_t i = 0; i < type->n_children; i++) {
        const char *name = type->children[i]->name;
        REQUIRE(name != NULL && utf8_is_valid(name, strlen(name)), "a name is not UTF-8");
        for (int64_t before = 0; before < i; before++) {
            REQUIRE(strcmp(type->children[before]->name, name) != 0, "two columns share a name");
        }
        check_arrow_schema(type->children[i]);
    }
}

static void check_nulls(const struct ArrowSchema *type, const struct ArrowArray *array) {
    const uint8_t *validity = array->buffers[0];
    int64_t nulls = 0;
    for (int64_t row = 0; validity != NULL && row < array->length; row++) {
        nulls += (validity[row / 8] >> row % 8 & 1) == 0;
    }
    REQUIRE(nulls == array->null_count, "the count of nulls differs from the bitmap");
    REQUIRE(nulls == 0 || (type->flags & ARROW_FLAG_NULLABLE) != 0,
            "a column has nulls, and says it has none");
}

static void touch_last(const void *bytes, size_t length) {
    if (length > 0) {
        REQUIRE(bytes != NULL, "a buffer is missing");
        (void)((const volatile uint8_t *)bytes)[length - 1];
    }
}

static void check_offsets(const char *format, const struct ArrowArray *array) {
    const int32_t *offsets = array->buffers[1];
    REQUIRE(offsets != NULL && offsets[0] >= 0, "the first offset is missing or negative");
    for (int64_t row = 0; row < array->length; row++) {
        REQUIRE(offsets[row] <= offsets[row + 1], "offsets go back");
        size_t length = (size_t)(offsets[row + 1] - offsets[row]);
        REQUIRE(format[0] != 'u' || length == 0 ||
                    utf8_is_valid((const char *)array->buffers[2] + offsets[row], length),
                "a string is not UTF-8");
    }
    if (is_list(format)) {
        REQUIRE(offsets[array->length] <= array->children[0]->length, "a list ends after its items");
    } else {
        touch_last(array->buffers[2], (size_t)offsets[array->length]);
    }
}

void check_arrow_array(const struct ArrowSchema *type, const struct ArrowArray *array) {
    const char *format = type->format;
    bool is_struct = starts(format, "+s");
    REQUIRE(array->release != NULL && array->length >= 0 && array->offset == 0, "an array is ill-formed");
    REQUIRE(array->n_children == type->n_children, "an array and its type differ in children");
    REQUIRE(array->n_buffers == (is_struct ? 1 : 2 + is_text(format)), "the number of buffers is wrong");
    check_nulls(type, array);
    if (is_list(format) || is_text(format)) {
        check_offsets(format, array);
    } else if (!is_struct) {
        touch_last(array->buffers[1], ((size_t)array->length * bits_of_a_value(format) + 7) / 8);
    }
    for (int64_t i = 0; i < array->n_children; i++) {
        REQUIRE(!is_struct || array->children[i]->length >= array->length, "a member has too few values");
        check_arrow_array(type->children[i], array->children[i]);
    }
}
