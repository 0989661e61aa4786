/* Turns bytes into UTF-8, from the encoding that the file or its sender declares, and back. */
#pragma once

#include <iconv.h>

#include "api/text/buffer.h"

typedef struct {
    iconv_t converter; /* NULL unless it is open */
    size_t unit;       /* bytes to step over when some cannot be decoded */
} Decoder;

typedef struct {
    char text[40];
} Charset;

/* Safe to print, and to hand to iconv. */
Charset charset_named(Span name);
bool charset_is_known(Charset charset);

/* Steps past a byte-order mark and gives its encoding, or NULL if there is none. */
const char *charset_take_mark(Span *bytes);

/* False if the encoding is not a known one. */
bool decoder_open(Decoder *decoder, const char *charset);
void decoder_close(Decoder *decoder);

/* Appends the whole characters of `bytes`, with U+FFFD for what is none, and returns how many bytes
 * that used. */
size_t decoder_append(const Decoder *decoder, Span bytes, Buffer *out);

/* Likewise for the last bytes of a text, with any letter that the converter was holding back. */
void decoder_finish(const Decoder *decoder, Span bytes, Buffer *out);

/* NULL unless the charset is a known one that writes ASCII as it is. Close it with iconv_close().
 */
iconv_t encoder_open(Charset charset);

/* Appends UTF-8 text in the encoder's charset, with ? for what that lacks; false if it lacks any.
 */
bool text_encode(iconv_t encoder, Span text, Buffer *out);

/* The text without its mark, in UTF-8. `storage` holds it if it had to be converted. */
Span text_decode(Span bytes, Buffer *storage);
