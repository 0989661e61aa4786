#include "server/http/token_file.h"

#include <math.h>
#include <stdlib.h>

#include "api/text/decoder.h"
#include "api/text/text.h"
#include "server/file.h"

enum { MOST_BYTES = 1 << 20 };

static bool is_token(Span text) {
    return text_is_visible_ascii(text) && text.length <= MAX_TOKEN_BYTES;
}

static bool is_name(Span text) {
    if (text.length > MAX_NAME_BYTES) return false;
    for (size_t length; text.length; text = span_from(text, length))
        if (!(length = text_character_length(text)) || (uint8_t)text.data[0] < ' ' ||
            text.data[0] == 0x7f)
            return false;
    return true;
}

static bool read_limit(Span word, const char *key, double *limit) {
    return text_starts_with(word, key) && *limit == 0 &&
           text_to_number(span_from(word, strlen(key)), limit) && *limit >= 1 && *limit <= 1e9 &&
           *limit == floor(*limit);
}

/* A misspelt limit counts, since it would make a token that anyone can guess. */
static bool is_comment_or_limit(Span word) {
    const char *equals = memchr(word.data, '=', word.length);
    double number;
    return word.data[0] == '#' || text_starts_with(word, "searches=") ||
           text_starts_with(word, "cpu_ms_per_minute=") || text_starts_with(word, "role=") ||
           (equals && text_to_number(span_from(word, (size_t)(equals + 1 - word.data)), &number));
}

/* Each of these returns NULL, or what is wrong. */
static const char *read_grant(Span line, Grant *grant) {
    Span name = text_take_word(&line);
    *grant = (Grant){.token = text_take_word(&line)};
    if (!grant->token.length || is_comment_or_limit(grant->token))
        return "a line needs a name and then a token";
    if (!is_name(name)) return "the name must be up to 64 bytes of UTF-8 text";
    if (!is_token(grant->token)) return "the token must be 1 to 1024 visible ASCII characters";
    memcpy(grant->name, name.data, name.length);
    double searches = 0;
    while (line.length && line.data[0] != '#') {
        Span word = text_take_word(&line);
        if (!grant->is_operator && text_is(word, "role=operator")) grant->is_operator = true;
        else if (!read_limit(word, "searches=", &searches) &&
                 !read_limit(word, "cpu_ms_per_minute=", &grant->limits.cpu_ms_per_minute))
            return "after the name and the token come only searches=N, cpu_ms_per_minute=N and "
                   "role=operator, each once and with a whole N of at least 1";
    }
    grant->limits.searches = (int)searches;
    return NULL;
}

static const char *compare_with_earlier(const Grants *grants, const Grant *grant) {
    for (const Grant *other = grants->grants; other < grant; other++) {
        if (other->token.length == grant->token.length &&
            !memcmp(other->token.data, grant->token.data, grant->token.length))
            return "an earlier line has the same token";
        if (!strcmp(other->name, grant->name) &&
            (other->limits.searches != grant->limits.searches ||
             other->limits.cpu_ms_per_minute != grant->limits.cpu_ms_per_minute))
            return "an earlier line gives this name other limits";
    }
    return NULL;
}

static Grant *add_grant(Grants *grants, Problem *problem) {
    Grant *list = realloc(grants->grants, (size_t)(grants->count + 1) * sizeof *list);
    if (!list) {
        problem_out_of_memory(problem);
        return NULL;
    }
    grants->grants = list;
    return &list[grants->count++];
}

static bool read_lines(Grants *grants, Span text, const char *path, Problem *problem) {
    for (int number = 1; text.length; number++) {
        Span line = text_trim(text_take_line(&text));
        if (!line.length || line.data[0] == '#') continue;
        Grant *grant = add_grant(grants, problem);
        if (!grant) return false;
        const char *fault = read_grant(line, grant);
        if (fault || (fault = compare_with_earlier(grants, grant)))
            return problem_set(problem, PROBLEM_UNREADABLE_VALUE, NULL, "%s, line %d: %s", path,
                               number, fault);
    }
    return grants->count || problem_set(problem, PROBLEM_UNREADABLE_VALUE, NULL,
                                        "the token file %s has no token", path);
}

bool grants_load(Grants *grants, const char *path, Problem *problem) {
    const char *variable = getenv("GOMOKUD_TOKEN");
    if (!path && !(variable && *variable)) return true;
    Buffer bytes = {0}, decoded = {0};
    if (path) file_read(path, "the token file", MOST_BYTES + 1, &bytes, problem);
    Span given = text_decode(path ? buffer_span(&bytes) : span_of(variable), &decoded);
    buffer_append(&grants->text, given.data, given.length);
    if (decoded.failed || grants->text.failed) problem_out_of_memory(problem);
    if (bytes.length > MOST_BYTES)
        problem_set(problem, PROBLEM_TOO_LARGE, NULL, "the token file %s is over 1 MiB", path);
    buffer_free(&bytes);
    buffer_free(&decoded);
    if (problem->kind) return false;
    Span text = buffer_span(&grants->text);
    if (is_token(text_trim(text))) {
        Grant *grant = add_grant(grants, problem);
        if (grant) *grant = (Grant){.token = text_trim(text)};
        return grant != NULL;
    }
    return path ? read_lines(grants, text, path, problem)
                : problem_set(problem, PROBLEM_UNREADABLE_VALUE, NULL,
                              "the token must be one word of 1 to %d visible ASCII characters",
                              MAX_TOKEN_BYTES);
}

void grants_free(Grants *grants) {
    buffer_free(&grants->text);
    free(grants->grants);
    *grants = (Grants){0};
}
