#include "server/http/media.h"

#include <math.h>
#include <strings.h>

#include "api/names.h"
#include "api/text/text.h"

/* An `end` inside a quoted string is none. */
static Span take_until(Span *rest, char end) {
    Span part = {rest->data, 0};
    for (bool quoted = false; part.length < rest->length; part.length++) {
        char c = part.data[part.length];
        if (c == end && !quoted) break;
        quoted ^= c == '"';
        part.length += quoted && c == '\\' && part.length + 1 < rest->length;
    }
    *rest = span_from(*rest, part.length + (part.length < rest->length));
    return text_trim(part);
}

static Span parameter(Span type, const char *name) {
    for (take_until(&type, ';'); type.length;) {
        Span value = take_until(&type, ';');
        if (!text_is(take_until(&value, '='), name)) continue;
        value = text_trim(value);
        bool is_quoted = value.length > 1 && value.data[0] == '"';
        return is_quoted ? text_trim((Span){value.data + 1, value.length - 2}) : value;
    }
    return span_of("");
}

Charset media_charset(const char *content_type) {
    return charset_named(parameter(span_of(content_type ? content_type : ""), "charset"));
}

/* Takes one of a list such as "text/csv;q=0.5, text/plain". */
static Span take_choice(Span *rest, double *quality) {
    Span choice = take_until(rest, ',');
    text_to_number(parameter(choice, "q"), quality);
    return take_until(&choice, ';');
}

bool media_check_coding(const char *content_encoding, Problem *problem) {
    for (Span rest = span_of(content_encoding ? content_encoding : ""); rest.length;) {
        Span coding = take_until(&rest, ',');
        if (coding.length && !text_is(coding, "identity"))
            return problem_set(problem, PROBLEM_UNSUPPORTED_ENCODING, NULL,
                               "The body's Content-Encoding is \"%s\"; send it uncompressed.",
                               text_excerpt(coding).text);
    }
    return true;
}

typedef enum { MATCH_NONE, MATCH_ANY_TYPE, MATCH_ANY_SUBTYPE, MATCH_EXACT } Match;

/* What the most specific of Accept's ranges says of one type. */
typedef struct {
    double quality;
    Match match;
    int position;
} Liking;

/* `type` may have parameters. */
static Match match_of(Span range, const char *type) {
    size_t length = strcspn(type, ";"), subtype = strcspn(type, "/") + 1;
    if (range.length == length && !strncasecmp(range.data, type, length)) return MATCH_EXACT;
    if (range.length == subtype + 1 && range.data[subtype] == '*' &&
        !strncasecmp(range.data, type, subtype))
        return MATCH_ANY_SUBTYPE;
    return text_is(range, "*/*") ? MATCH_ANY_TYPE : MATCH_NONE;
}

static Liking liking_of(const char *accept, const char *type) {
    Liking liking = {0};
    Span rest = span_of(accept ? accept : "");
    for (int position = 0; rest.length; position++) {
        double quality = 1;
        Match match = match_of(take_choice(&rest, &quality), type);
        if (match > liking.match) liking = (Liking){quality, match, position};
    }
    return liking;
}

static bool is_preferred(Liking a, Liking b) {
    if (a.quality <= 0 || a.quality != b.quality) return a.quality > fmax(b.quality, 0);
    return a.match != b.match ? a.match > b.match : a.position < b.position;
}

/* Clients name one JSON document and lines of them interchangeably. */
static Liking liking_of_json(const char *accept, const char *type) {
    Liking own = liking_of(accept, type),
           twin = liking_of(accept, strcmp(type, MEDIA_JSON) ? MEDIA_JSON : json_report.media_type);
    bool twin_counts = own.match != MATCH_EXACT && twin.match == MATCH_EXACT && twin.quality > 0;
    return twin_counts ? twin : own;
}

/* Some browsers list SVG, after HTML, for every page that they open. */
static Liking liking_of_diagram(const char *accept, Liking json) {
    Liking page = liking_of(accept, "text/html");
    bool is_browsing = page.match == MATCH_EXACT && page.quality > 0 && json.quality > 0;
    return is_browsing ? (Liking){0} : liking_of(accept, MEDIA_SVG);
}

MediaChoice media_choose(const char *accept, MediaOffer offer, Problem *problem) {
    static const Report *const reports[] = {&csv_report, &sgf_report};
    MediaChoice choice = {0};
    Liking best = liking_of_json(accept, offer.json_type);
    Liking diagram = liking_of_diagram(accept, best);
    choice.draws = offer.has_diagram && is_preferred(diagram, best);
    if (choice.draws) best = diagram;
    const Report *missed = NULL;
    for (size_t i = 0; i < sizeof reports / sizeof(Report *); i++) {
        Liking liking = liking_of(accept, reports[i]->media_type);
        if (!is_preferred(liking, best)) continue;
        if (offer.has_reports) {
            choice.report = reports[i];
            best = liking;
        } else {
            missed = reports[i];
        }
    }
    Liking events = liking_of(accept, MEDIA_EVENTS);
    /* Events end in the JSON reply, so a client that names both gets them. */
    if (!choice.report && !choice.draws && events.match == MATCH_EXACT) events.position = -1;
    if (offer.has_events && is_preferred(events, best)) return (MediaChoice){.sends_events = true};
    if (best.quality > 0) return choice;
    if (missed)
        problem_set(problem, PROBLEM_NOT_ACCEPTABLE, NULL,
                    "Only reviews can be written as %s: use /v1/review, or op=review in a batch's "
                    "query string, or else accept %s.",
                    missed->name, offer.json_type);
    else if (diagram.quality > 0)
        problem_set(problem, PROBLEM_NOT_ACCEPTABLE, NULL,
                    "Only /v1/move and /v1/solve can answer with a diagram: use one of those, or "
                    "else accept %s.",
                    offer.json_type);
    else if (best.match)
        problem_set(problem, PROBLEM_NOT_ACCEPTABLE, NULL,
                    "Accept rules out every form of this reply; accept %s.", offer.json_type);
    return choice;
}

int media_pick(const char *accept, const char *const *types, Problem *problem) {
    int choice = 0;
    Liking best = {0};
    for (int i = 0; types[i]; i++) {
        Liking liking = liking_of(accept, types[i]);
        if (!is_preferred(liking, best)) continue;
        choice = i;
        best = liking;
    }
    if (best.quality <= 0 && accept && text_trim(span_of(accept)).length)
        problem_set(problem, PROBLEM_NOT_ACCEPTABLE, NULL,
                    "Accept rules out every form of this reply; accept %s.", name_list(types).text);
    return choice;
}

bool media_accepts_gzip(const char *accept_encoding) {
    double by_name = -1, by_star = 0;
    for (Span rest = span_of(accept_encoding ? accept_encoding : ""); rest.length;) {
        double quality = 1;
        Span coding = take_choice(&rest, &quality);
        if (text_is(coding, "gzip") || text_is(coding, "x-gzip")) by_name = quality;
        else if (text_is(coding, "*")) by_star = quality;
    }
    return (by_name < 0 ? by_star : by_name) > 0;
}
