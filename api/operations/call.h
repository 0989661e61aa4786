/* What the caller lends to one operation, and learns from it. */
#pragma once

#include "api/settings.h"
#include "api/text/buffer.h"
#include "engine/engine.h"

typedef struct {
    Engine *engine;
    const Settings *settings;
    Host host;
    /* Hears the JSON of each progress event, with the host's context. May be NULL. */
    void (*progress)(void *context, Span json);
    double arrived;  /* by now_ms(): time limits run from here */
    uint64_t client; /* as in Occasion */

    Effort effort;
} Call;

Occasion call_occasion(const Call *call);

/* used_ms and queued_ms */
void call_write_time(const Call *call, Buffer *out);

/* Adds the time to an open object, closes it, sends it as progress, and frees it. */
void call_send_progress(const Call *call, Buffer *event);
