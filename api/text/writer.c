#include "api/text/writer.h"

#include <math.h>
#include <stdio.h>

#include "api/text/text.h"

/* Writes the comma and key, and returns where a value of up to `room` bytes goes. */
static char *begin_value(Buffer *out, const char *key, size_t room) {
    size_t key_length = key ? strlen(key) : 0;
    char *at = buffer_reserve(out, key_length + 4 + room);
    if (!at) return NULL;
    /* A line end or a space stands only before a new document. */
    if (out->length && at[-1] != '{' && at[-1] != '[' && at[-1] != '\n' && at[-1] != ' ')
        *at++ = ',';
    if (!key) return at;
    *at++ = '"';
    at = mempcpy(at, key, key_length);
    *at++ = '"';
    *at++ = ':';
    return at;
}

static void end_value(Buffer *out, const char *end) { out->length = (size_t)(end - out->data); }

static char *put_digits(char *at, uint64_t value) {
    char *end = at + 1;
    for (uint64_t rest = value; rest >= 10; rest /= 10) end++;
    for (char *digit = end; digit > at; value /= 10) *--digit = (char)('0' + value % 10);
    return end;
}

void write_raw(Buffer *out, const char *key, Span json) {
    char *at = begin_value(out, key, json.length);
    if (!at) return;
    memcpy(at, json.data, json.length);
    end_value(out, at + json.length);
}

void write_open_object(Buffer *out, const char *key) { write_raw(out, key, span_of("{")); }
void write_close_object(Buffer *out) { buffer_append(out, "}", 1); }
void write_open_array(Buffer *out, const char *key) { write_raw(out, key, span_of("[")); }
void write_close_array(Buffer *out) { buffer_append(out, "]", 1); }
void write_null(Buffer *out, const char *key) { write_raw(out, key, span_of("null")); }

void write_bool(Buffer *out, const char *key, bool value) {
    write_raw(out, key, span_of(value ? "true" : "false"));
}

void write_integer(Buffer *out, const char *key, int64_t value) {
    char *at = begin_value(out, key, 21);
    if (!at) return;
    if (value < 0) *at++ = '-';
    end_value(out, put_digits(at, value < 0 ? -(uint64_t)value : (uint64_t)value));
}

void write_number(Buffer *out, const char *key, double value, int decimals) {
    int64_t scale = 1;
    for (int i = 0; i < decimals; i++) scale *= 10;
    double scaled = value * (double)scale;
    if (!(fabs(scaled) < 9e18)) {
        char large[32] = "null";
        if (isfinite(value)) snprintf(large, sizeof large, "%.17g", value);
        write_raw(out, key, span_of(large));
        return;
    }
    int64_t units = llround(scaled);
    char *at = begin_value(out, key, 24 + (size_t)decimals);
    if (!at) return;
    if (units < 0) *at++ = '-';
    units = units < 0 ? -units : units;
    at = put_digits(at, (uint64_t)(units / scale));
    if (units % scale) *at++ = '.';
    while ((units %= scale)) {
        scale /= 10;
        *at++ = (char)('0' + units / scale);
    }
    end_value(out, at);
}

static bool is_plain(char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; }

void write_span(Buffer *out, const char *key, Span text) {
    write_raw(out, key, span_of("\""));
    while (text.length) {
        size_t plain = 0;
        while (plain < text.length && is_plain(text.data[plain])) plain++;
        buffer_append(out, text.data, plain);
        if (!(text = span_from(text, plain)).length) break;
        size_t length = text_character_length(text);
        uint8_t first = (uint8_t)text.data[0];
        /* JSON is often read in a terminal, which would obey a control. */
        int escaped = length ? text_control(text) : 0xfffd;
        if (escaped != NO_CONTROL) {
            buffer_printf(out, "\\u%04x", (unsigned)escaped);
        } else {
            if (first == '"' || first == '\\') buffer_append(out, "\\", 1);
            buffer_append(out, text.data, length);
        }
        text = span_from(text, length ? length : 1);
    }
    buffer_append(out, "\"", 1);
}

void write_string(Buffer *out, const char *key, const char *text) {
    write_span(out, key, span_of(text));
}

void write_row(Buffer *out, const uint16_t *values, int count) {
    char *at = begin_value(out, NULL, 6 * (size_t)count + 2);
    if (!at) return;
    *at++ = '[';
    for (int i = 0; i < count; i++) {
        /* Most of a grid is zeros. */
        if (i + 4 <= count && !memcmp(&values[i], (const uint16_t[4]){0}, 4 * sizeof *values)) {
            at = mempcpy(at, "0,0,0,0,", 8);
            i += 3;
            continue;
        }
        if (values[i] < 10) *at++ = (char)('0' + values[i]);
        else at = put_digits(at, values[i]);
        *at++ = ',';
    }
    at -= count > 0;
    *at++ = ']';
    end_value(out, at);
}
