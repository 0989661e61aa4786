#include "server/http/origins.h"

#include <arpa/inet.h>
#include <strings.h>

#include "api/text/text.h"

enum { HTTP_PORT = 80, HTTPS_PORT = 443, MOST_BYTES_SHOWN = 200 };

typedef struct {
    Span name; /* empty if it could not be read */
    int port;
} Authority;

static Authority read_authority(Span text, bool is_https) {
    size_t length = text.length;
    while (length && is_digit(text.data[length - 1])) length--;
    bool has_port = length && length < text.length && text.data[length - 1] == ':';
    Span digits = span_from(text, length), name = {text.data, has_port ? length - 1 : text.length};
    const char *signs = span_at(name, 0) == '[' ? "[:.]" : "-._";
    for (size_t i = 0; i < name.length; i++)
        if (!is_letter(name.data[i]) && !is_digit(name.data[i]) && !strchr(signs, name.data[i]))
            name.length = 0;
    return (Authority){name, has_port   ? text_take_digits(&digits)
                             : is_https ? HTTPS_PORT
                                        : HTTP_PORT};
}

static bool is_same(Authority a, Authority b) {
    return a.port == b.port && a.name.length == b.name.length &&
           strncasecmp(a.name.data, b.name.data, a.name.length) == 0;
}

static bool is_loopback(Span name) {
    return text_is(name, "localhost") || text_is(name, "127.0.0.1") || text_is(name, "[::1]");
}

static bool is_ipv4_address(Span name) {
    char text[INET_ADDRSTRLEN] = "";
    if (name.length < sizeof text) memcpy(text, name.data, name.length);
    return inet_pton(AF_INET, text, &(struct in_addr){0}) == 1;
}

/* Whoever owns a name in public DNS can serve a page under it, and then point it at this server. */
static bool can_be_rebound(Span name) {
    static const char *const private_zones[] = {".localhost", ".local", ".internal", ".home.arpa"};
    if (name.data[0] == '[' || is_ipv4_address(name) || !memchr(name.data, '.', name.length))
        return false;
    for (size_t i = 0; i < sizeof private_zones / sizeof *private_zones; i++) {
        size_t length = strlen(private_zones[i]);
        if (name.length > length &&
            text_is(span_from(name, name.length - length), private_zones[i]))
            return false;
    }
    return true;
}

static bool is_loopback_or_own(Page page, bool needs_token) {
    Span origin = span_of(page.origin);
    bool is_https = text_starts_with(origin, "https://");
    if (!is_https && !text_starts_with(origin, "http://")) return false;
    Authority from =
        read_authority(span_from(origin, strlen(is_https ? "https://" : "http://")), is_https);
    if (!from.name.length) return false;
    if (is_loopback(from.name)) return true;
    bool is_host = page.host && is_same(from, read_authority(span_of(page.host), is_https));
    /* A certificate has proved the name. If the proxy rewrites Host, the browser's word will do. */
    if (is_https) return is_host || (page.fetch_site && !strcmp(page.fetch_site, "same-origin"));
    /* A rebound page has no token, so it gets no work done. */
    return is_host && (needs_token || !can_be_rebound(from.name));
}

/* `list` has commas or spaces between its origins. */
static bool is_listed(const char *list, const char *origin) {
    while (*(list += strspn(list, ", "))) {
        Span item = {list, strcspn(list, ", ")};
        list += item.length;
        item.length -= item.data[item.length - 1] == '/';
        if (text_is(item, "*") || text_is(item, origin)) return true;
    }
    return false;
}

bool origin_check(const Options *options, Page page, bool needs_token, Problem *problem) {
    if (text_is_visible_ascii(span_of(page.origin))) {
        for (int i = 0; i < options->cors_origins.count; i++)
            if (is_listed(options->cors_origins.items[i], page.origin)) return true;
        if (is_loopback_or_own(page, needs_token)) return true;
    }
    /* Any site can put on this origin, so listing it is no advice to give. */
    if (!strcmp(page.origin, "null"))
        return problem_set(problem, PROBLEM_FORBIDDEN_ORIGIN, NULL,
                           "A page whose origin is \"null\", such as a file, may not call this "
                           "server; serve it from localhost, or from an origin in --cors-origin.");
    return problem_set(problem, PROBLEM_FORBIDDEN_ORIGIN, NULL,
                       "Pages from %.*s may not call this server; to allow them, list that origin "
                       "in --cors-origin or GOMOKUD_CORS_ORIGIN.",
                       MOST_BYTES_SHOWN, page.origin);
}
