/* What a request's Content-Type, Content-Encoding, Accept and Accept-Encoding headers say. Each may
 * be NULL. */
#pragma once

#include "api/reports/report.h"
#include "api/text/decoder.h"

#define MEDIA_JSON "application/json"
#define MEDIA_EVENTS "text/event-stream"
#define MEDIA_SVG "image/svg+xml"

Charset media_charset(const char *content_type);

/* Bodies are read only as they are. */
bool media_check_coding(const char *content_encoding, Problem *problem);

/* The forms that a reply could take. */
typedef struct {
    const char *json_type; /* the usual one */
    bool has_events, has_reports, has_diagram;
} MediaOffer;

/* With none of these, it is the usual JSON. */
typedef struct {
    bool sends_events, draws;
    const Report *report;
} MediaChoice;

/* The form that the client likes best. It is a problem if it has ruled out JSON, or wants a report
 * or a diagram that is not on offer, and takes nothing else. Other types are disregarded, as RFC
 * 9110 allows. */
MediaChoice media_choose(const char *accept, MediaOffer offer, Problem *problem);

/* The index of the type that the client likes best, or 0 if it names none. `types` ends in NULL. It
 * is a problem if it takes none of them. */
int media_pick(const char *accept, const char *const *types, Problem *problem);

bool media_accepts_gzip(const char *accept_encoding);
