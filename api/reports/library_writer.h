/* A library as RenLib's .lib. */
#pragma once

#include "api/reports/library.h"
#include "api/text/decoder.h"

#define RENLIB_MEDIA_TYPE "application/x-renlib"

/* `charset` is a known one, or empty for UTF-8. */
void library_write(Buffer *out, const Library *library, Charset charset, Warnings *warnings);
