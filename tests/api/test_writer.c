#include <jansson.h>
#include <math.h>

#include "api/text/writer.h"
#include "tests/support/unit.h"

static json_t *parse(Buffer *out) {
    json_t *value = json_loadb(out->data, out->length, JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL);
    assert_non_null(value);
    buffer_free(out);
    return value;
}

TEST(any_bytes_become_a_string_that_jansson_reads_back) {
    static const char alphabet[] =
        "a\"\\\n\0{[ \x7f\xc3\xa9\xe2\x82\xac\xf0\x9f\x98\x80\xed\xa0\xc0\xff";
    uint64_t seed = 10;
    for (int round = 0; round < 20000; round++) {
        char bytes[8];
        size_t length = (size_t)random_below(&seed, sizeof bytes);
        for (size_t i = 0; i < length; i++)
            bytes[i] = alphabet[random_below(&seed, sizeof alphabet - 1)];
        Buffer out = {0};
        write_span(&out, NULL, (Span){bytes, length});
        json_t *read = parse(&out), *original = json_stringn(bytes, length);
        assert_true(original ? json_equal(read, original) : json_string_length(read) > length);
        json_decref(read);
        json_decref(original);
    }
}

TEST(numbers_read_back_to_their_precision) {
    uint64_t seed = 11;
    for (int round = 0; round < 20000; round++) {
        double value =
            (random_below(&seed, 2000001) - 1000000) * pow(10, random_below(&seed, 24) - 9);
        Buffer out = {0};
        write_number(&out, NULL, value, 3);
        json_t *read = parse(&out);
        assert_true(fabs(json_number_value(read) - value) <= 0.000501 + fabs(value) * 1e-15);
        json_decref(read);
    }
}

TEST(nesting_gets_its_commas) {
    Buffer out = {0};
    write_open_object(&out, NULL);
    write_open_array(&out, "a");
    write_row(&out, (const uint16_t[]){0, 10000, 7}, 3);
    write_string(&out, NULL, "[");
    write_integer(&out, NULL, INT64_MIN);
    write_close_array(&out);
    write_number(&out, "b", NAN, 2);
    write_number(&out, "c", -0.05, 2);
    write_bool(&out, "d", true);
    write_close_object(&out);
    buffer_append(&out, "", 1);
    assert_string_equal(
        out.data,
        "{\"a\":[[0,10000,7],\"[\",-9223372036854775808],\"b\":null,\"c\":-0.05,\"d\":true}");
    buffer_free(&out);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_bytes_become_a_string_that_jansson_reads_back),
        cmocka_unit_test(numbers_read_back_to_their_precision),
        cmocka_unit_test(nesting_gets_its_commas),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
