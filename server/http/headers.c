#include "server/http/headers.h"

#include <stdio.h>

#include "engine/board/point.h"
#include "server/http/media.h"

#define PAGE_POLICY                                                                         \
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src " \
    "'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

#define DIAGRAM_POLICY "default-src 'none'"

#define USUAL_HEADERS "Authorization, Content-Type, Accept, X-Request-Id, traceparent, tracestate"

static void add_cors(const ReplyHead *head, struct MHD_Response *response) {
    MHD_add_response_header(response, "Access-Control-Allow-Origin", head->allowed_origin);
    MHD_add_response_header(response, "Access-Control-Expose-Headers",
                            "X-Request-Id, Retry-After, Gomokud-Warning");
    if (head->status != MHD_HTTP_NO_CONTENT) return;
    MHD_add_response_header(response, "Access-Control-Allow-Methods", "GET, POST");
    MHD_add_response_header(response, "Access-Control-Allow-Headers",
                            head->asked_headers ? head->asked_headers : USUAL_HEADERS);
    MHD_add_response_header(response, "Access-Control-Max-Age", "7200");
}

/* A header is ASCII, so the rest is percent-encoded. */
static void add_warning(struct MHD_Response *response, const char *warning) {
    Buffer text = {0};
    for (; *warning; warning++)
        buffer_printf(&text, *warning < ' ' || *warning > '~' || *warning == '%' ? "%%%02X" : "%c",
                      (uint8_t)*warning);
    buffer_append(&text, "", 1);
    if (!text.failed) MHD_add_response_header(response, "Gomokud-Warning", text.data);
    buffer_free(&text);
}

void headers_add(const ReplyHead *head, struct MHD_Response *response) {
    int status = head->status;
    if (head->content_type)
        MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_TYPE, head->content_type);
    MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
    MHD_add_response_header(response, "X-Request-Id", head->request_id);
    /* A plain reply suits every client, so a cache may hand it to any. */
    MHD_add_response_header(response, MHD_HTTP_HEADER_VARY,
                            head->is_gzipped ? "Origin, Accept-Encoding" : "Origin");
    if (head->is_gzipped)
        MHD_add_response_header(response, MHD_HTTP_HEADER_CONTENT_ENCODING, "gzip");
    for (const char *warning = NULL; (warning = warnings_next(head->warnings, warning));)
        add_warning(response, warning);
    if (head->allowed_origin) add_cors(head, response);
    if (head->route && strcmp(head->route->path, "/") == 0) {
        MHD_add_response_header(response, "Content-Security-Policy", PAGE_POLICY);
        MHD_add_response_header(response, MHD_HTTP_HEADER_CACHE_CONTROL, "no-cache");
    }
    if (head->content_type && strcmp(head->content_type, MEDIA_SVG) == 0)
        MHD_add_response_header(response, "Content-Security-Policy", DIAGRAM_POLICY);
    if (head->streams) {
        MHD_add_response_header(response, MHD_HTTP_HEADER_CACHE_CONTROL, "no-cache, no-transform");
        MHD_add_response_header(response, "X-Accel-Buffering", "no");
    }
    if (head->route && (status == MHD_HTTP_METHOD_NOT_ALLOWED || status == MHD_HTTP_NO_CONTENT))
        MHD_add_response_header(response, MHD_HTTP_HEADER_ALLOW, route_methods(head->route));
    if (status == MHD_HTTP_UNSUPPORTED_MEDIA_TYPE)
        MHD_add_response_header(response, MHD_HTTP_HEADER_ACCEPT_ENCODING, "identity");
    if (status == MHD_HTTP_UNAUTHORIZED)
        MHD_add_response_header(response, MHD_HTTP_HEADER_WWW_AUTHENTICATE, "Bearer");
    if (status == MHD_HTTP_SERVICE_UNAVAILABLE || status == MHD_HTTP_TOO_MANY_REQUESTS) {
        char seconds[16];
        snprintf(seconds, sizeof seconds, "%d", max_int(head->retry_after_seconds, 1));
        MHD_add_response_header(response, MHD_HTTP_HEADER_RETRY_AFTER, seconds);
    }
    if (head->closes) MHD_add_response_header(response, MHD_HTTP_HEADER_CONNECTION, "close");
}
