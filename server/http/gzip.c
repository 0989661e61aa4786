#include "server/http/gzip.h"

#define ZLIB_CONST
#include <zlib.h>

#include "api/memory/budget.h"

/* The window holds a few replies, and the whole state takes about 100 KiB. */
enum { WINDOW_BITS = 14, WITH_GZIP_HEADER = 16, MEMORY_LEVEL = 6, STEP_BYTES = 1 << 11 };

static void *allocate(void *context, unsigned count, unsigned size) {
    (void)context;
    return memory_resize(NULL, (size_t)count * size);
}

static void release(void *context, void *block) {
    (void)context;
    memory_free(block);
}

Gzip *gzip_open(void) {
    Gzip *gzip = memory_resize(NULL, sizeof *gzip);
    if (!gzip) return NULL;
    *gzip = (Gzip){.zalloc = allocate, .zfree = release};
    if (deflateInit2(gzip, Z_BEST_SPEED, Z_DEFLATED, WINDOW_BITS + WITH_GZIP_HEADER, MEMORY_LEVEL,
                     Z_DEFAULT_STRATEGY) == Z_OK)
        return gzip;
    memory_free(gzip);
    return NULL;
}

void gzip_close(Gzip *gzip) {
    if (gzip) deflateEnd(gzip);
    memory_free(gzip);
}

void gzip_append(Gzip *gzip, Span bytes, bool is_last, Buffer *out) {
    gzip->next_in = (const Bytef *)bytes.data;
    gzip->avail_in = (uInt)bytes.length;
    while ((gzip->next_out = (Bytef *)buffer_reserve(out, STEP_BYTES))) {
        gzip->avail_out = STEP_BYTES;
        int status = deflate(gzip, is_last ? Z_FINISH : Z_SYNC_FLUSH);
        out->length += STEP_BYTES - gzip->avail_out;
        if (gzip->avail_out || status != Z_OK) return;
    }
}
