#include "api/text/decoder.h"

#include <errno.h>

#include "api/text/text.h"

Charset charset_named(Span name) {
    Charset charset = {0};
    text_copy_shown(charset.text, sizeof charset.text, name);
    /* iconv would take what follows a slash as an instruction. */
    for (char *slash; (slash = strchr(charset.text, '/'));) *slash = '?';
    return charset;
}

const char *charset_take_mark(Span *bytes) {
    static const char *const marks[][2] = {
        {"\xef\xbb\xbf", "UTF-8"}, {"\xff\xfe", "UTF-16LE"}, {"\xfe\xff", "UTF-16BE"}};
    for (size_t i = 0; i < sizeof marks / sizeof *marks; i++) {
        if (!text_starts_with(*bytes, marks[i][0])) continue;
        *bytes = span_from(*bytes, strlen(marks[i][0]));
        return marks[i][1];
    }
    return NULL;
}

/* Programs that write these names mean the larger sets, as browsers take them to. Strict Shift JIS
 * even has no backslash. */
static const char *as_meant(const char *charset) {
    static const char *const meanings[][2] = {{"Shift_JIS", "CP932"}, {"Shift-JIS", "CP932"},
                                              {"SJIS", "CP932"},      {"GB2312", "GB18030"},
                                              {"EUC-KR", "CP949"},    {"ISO-8859-1", "CP1252"}};
    for (size_t i = 0; i < sizeof meanings / sizeof *meanings; i++)
        if (text_is(span_of(charset), meanings[i][0])) return meanings[i][1];
    return charset;
}

static bool is_a_name(const char *charset) {
    return text_is_visible_ascii(span_of(charset)) && !strchr(charset, '?');
}

static iconv_t open_converter(const char *to, const char *from) {
    iconv_t converter = iconv_open(to, from);
    return (intptr_t)converter == -1 ? NULL : converter;
}

bool decoder_open(Decoder *decoder, const char *charset) {
    iconv_t converter = is_a_name(charset) ? open_converter("UTF-8", as_meant(charset)) : NULL;
    *decoder = (Decoder){converter, text_starts_with(span_of(charset), "UTF-16") ? 2 : 1};
    return converter != NULL;
}

void decoder_close(Decoder *decoder) {
    if (decoder->converter) iconv_close(decoder->converter);
    decoder->converter = NULL;
}

bool charset_is_known(Charset charset) {
    Decoder decoder;
    bool is_known = decoder_open(&decoder, charset.text);
    decoder_close(&decoder);
    return is_known;
}

size_t decoder_append(const Decoder *decoder, Span bytes, Buffer *out) {
    enum { STEP_BYTES = 1 << 14 };
    char *in = (char *)bytes.data, *end = NULL;
    size_t left = bytes.length;
    while (left && (end = buffer_reserve(out, STEP_BYTES))) {
        size_t room = STEP_BYTES;
        bool stopped = iconv(decoder->converter, &in, &left, &end, &room) == (size_t)-1;
        out->length += STEP_BYTES - room;
        if (!stopped || errno == E2BIG) continue;
        if (errno != EILSEQ || left < decoder->unit) break;
        buffer_append_text(out, REPLACEMENT_CHARACTER);
        in += decoder->unit;
        left -= decoder->unit;
    }
    return bytes.length - left;
}

void decoder_finish(const Decoder *decoder, Span bytes, Buffer *out) {
    enum { MOST_HELD_BACK = 16 };
    bool is_whole = decoder_append(decoder, bytes, out) == bytes.length;
    size_t room = MOST_HELD_BACK;
    char *end = buffer_reserve(out, room);
    if (!end) return;
    iconv(decoder->converter, NULL, NULL, &end, &room);
    out->length += MOST_HELD_BACK - room;
    if (!is_whole) buffer_append_text(out, REPLACEMENT_CHARACTER);
}

iconv_t encoder_open(Charset charset) {
    iconv_t encoder =
        is_a_name(charset.text) ? open_converter(as_meant(charset.text), "UTF-8") : NULL;
    Buffer sample = {0};
    if (encoder && text_encode(encoder, span_of("h8"), &sample) &&
        text_is(buffer_span(&sample), "h8")) {
        buffer_free(&sample);
        return encoder;
    }
    if (encoder) iconv_close(encoder);
    buffer_free(&sample);
    return NULL;
}

bool text_encode(iconv_t encoder, Span text, Buffer *out) {
    enum { MOST_GROWTH = 8 };
    size_t room = MOST_GROWTH * (text.length + 1), left = text.length;
    char *in = (char *)text.data, *end = buffer_reserve(out, room);
    bool is_whole = true;
    if (!end) return true;
    while (left && iconv(encoder, &in, &left, &end, &room) == (size_t)-1 && room) {
        size_t length = text_character_length((Span){in, left});
        in += length ? length : 1;
        left -= length ? length : 1;
        *end++ = '?';
        room--;
        is_whole = false;
    }
    iconv(encoder, NULL, NULL, &end, &room);
    out->length = (size_t)(end - out->data);
    return is_whole;
}

Span text_decode(Span bytes, Buffer *storage) {
    const char *charset = charset_take_mark(&bytes);
    Decoder decoder;
    if (!charset || strcmp(charset, "UTF-8") == 0 || !decoder_open(&decoder, charset)) return bytes;
    decoder_append(&decoder, bytes, storage);
    decoder_close(&decoder);
    return buffer_span(storage);
}
