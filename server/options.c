#include "server/options.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

#include "api/names.h"
#include "api/text/text.h"
#include "server/cpu_limit.h"

typedef enum { TYPE_TEXT, TYPE_INTEGER, TYPE_NUMBER, TYPE_SWITCH, TYPE_LIST } ValueType;

typedef struct {
    const char *name;
    unsigned commands;
    ValueType type;
    size_t offset;
    double low, high;
    const char *help;
} Option;

enum {
    SERVE = 1 << COMMAND_SERVE,
    BATCH = 1 << COMMAND_BATCH,
    REVIEW = 1 << COMMAND_REVIEW | 1 << COMMAND_PUZZLES, /* puzzles come from reviews */
    CONVERT = 1 << COMMAND_CONVERT,
    BENCH = 1 << COMMAND_BENCH,
    HEALTH = 1 << COMMAND_HEALTH
};

/* A default that follows from another option. */
enum { DERIVED = -1, MOST_DERIVED_HASH_MB = 1024 };

#define AT(member) offsetof(Options, member)
static const Option table[] = {
    {"host", SERVE | HEALTH, TYPE_TEXT, AT(host), 0, 0, "address to listen on"},
    {"port", SERVE | HEALTH, TYPE_INTEGER, AT(port), 0, 65535,
     "port to listen on; 0 picks a free one"},
    {"workers", SERVE | BATCH | REVIEW, TYPE_INTEGER, AT(workers), 1, MAX_WORKERS,
     "cores to search on"},
    {"max-searches", SERVE, TYPE_INTEGER, AT(max_searches), 1, 10000,
     "searches running or waiting; more get 503, unless under their client's share"},
    {"max-search-ms", SERVE | BATCH | REVIEW, TYPE_NUMBER, AT(settings.max_search_ms), 1, 86400000,
     "longest search"},
    {"max-review-nodes", SERVE | BATCH | REVIEW, TYPE_NUMBER, AT(settings.max_review_nodes), 1,
     1e15, "most work in one review"},
    {"hash-mb", SERVE | BATCH | REVIEW, TYPE_INTEGER, AT(hash_mb), 1, 65536,
     "largest private hash table of one search"},
    {"shared-hash-mb", SERVE | BATCH | REVIEW, TYPE_INTEGER, AT(shared_hash_mb), 0, 1048576,
     "hash table that timed requests share; 0 for none (twice --hash-mb, up to 1024)"},
    {"memory-mb", SERVE, TYPE_INTEGER, AT(memory_mb), 64, 1e8,
     "the most memory that the server takes (3/4 of the cgroup's limit, or of the machine's)"},
    {"network", SERVE | BATCH | REVIEW | BENCH, TYPE_TEXT, AT(network), 0, 0,
     "network file to use instead of the built-in one"},
    {"max-connections", SERVE, TYPE_INTEGER, AT(max_connections), 1, 1000000,
     "open connections; more get 503"},
    {"max-upload-mb", SERVE, TYPE_INTEGER, AT(max_upload_mb), 1, 1000000,
     "request bodies held at once; more get 503"},
    {"client-timeout-ms", SERVE, TYPE_NUMBER, AT(client_timeout_ms), 1, 86400000,
     "time to send a request or read a reply"},
    {"grace-ms", SERVE, TYPE_NUMBER, AT(grace_ms), 0, 86400000, "time from SIGTERM to exit"},
    {"token-file", SERVE, TYPE_TEXT, AT(token_file), 0, 0,
     "a bearer token for /v1/, or lines of NAME TOKEN [LIMITS]; or set GOMOKUD_TOKEN"},
    {"cors-origin", SERVE, TYPE_LIST, AT(cors_origins), 0, 0,
     "origins whose pages may call, besides loopback and the server's own; * for any"},
    {"quiet", SERVE, TYPE_SWITCH, AT(quiet), 0, 1, "log no requests"},
    {"fast-open-moves", SERVE | BATCH, TYPE_INTEGER, AT(settings.time_control.fast_open_moves), 0,
     1000, "first moves that are played quickly"},
    {"fast-open-factor", SERVE | BATCH, TYPE_NUMBER, AT(settings.time_control.fast_open_factor), 0,
     1, "their share of the usual time"},
    {"remaining-constant", SERVE | BATCH, TYPE_NUMBER, AT(settings.time_control.remaining_constant),
     0.001, 1, "smaller spends more time early"},
    {"min-time-ms", SERVE | BATCH, TYPE_NUMBER, AT(settings.time_control.min_time), 0, 86400000,
     "least time suggested for a move"},
    {"skip", BATCH | REVIEW, TYPE_NUMBER, AT(skip), 0, 1e15,
     "pass over so many requests or games, to go on after a stop"},
    {"charset", BATCH | REVIEW | CONVERT, TYPE_TEXT, AT(charset), 0, 0,
     "encoding of game files that declare none, such as GBK"},
    {"lines", REVIEW | CONVERT, TYPE_SWITCH, AT(lines), 0, 1, "each line of move text is a game"},
    {"to", REVIEW, TYPE_TEXT, AT(to), 0, 0,
     "review: print a table, json, sgf or csv; puzzles: json or html"},
    {"json", REVIEW, TYPE_SWITCH, AT(json), 0, 1, "the same as --to json"},
};
#undef AT
enum { OPTION_COUNT = sizeof table / sizeof *table };

static const char *const command_names[] = {"serve",   "batch", "review", "puzzles",
                                            "convert", "bench", "health", NULL};

static Options defaults(void) {
    return (Options){
        .host = "127.0.0.1",
        .port = 8080,
        .workers = cores_available(),
        .hash_mb = 32,
        .shared_hash_mb = DERIVED,
        .max_searches = 64,
        .max_connections = 800,
        .max_upload_mb = 256,
        .client_timeout_ms = 30000,
        .grace_ms = 3000,
        .settings = SETTINGS_DEFAULTS,
    };
}

static bool assign(Options *options, const Option *option, const char *source, const char *value,
                   Problem *problem) {
    void *target = (char *)options + option->offset;
    if (option->type == TYPE_TEXT) {
        *(const char **)target = value;
        return true;
    }
    if (option->type == TYPE_LIST) {
        TextList *list = target;
        if (list->count == MAX_REPEATS)
            return problem_set(problem, PROBLEM_OUT_OF_RANGE, NULL,
                               "%s is given too often; use commas", source);
        list->items[list->count++] = value;
        return true;
    }
    if (option->type == TYPE_SWITCH &&
        (text_is(span_of(value), "true") || text_is(span_of(value), "false")))
        value = to_lower(value[0]) == 't' ? "1" : "0";
    double number = 0;
    bool integer = option->type != TYPE_NUMBER;
    if (!text_to_number(span_of(value), &number) || number < option->low || number > option->high ||
        (integer && number != floor(number)))
        return problem_set(problem, PROBLEM_OUT_OF_RANGE, NULL,
                           "%s must be a %s from %.15g to %.15g, not \"%s\"", source,
                           integer ? "whole number" : "number", option->low, option->high,
                           text_excerpt(span_of(value)).text);
    if (option->type == TYPE_SWITCH) *(bool *)target = number > 0;
    else if (integer) *(int *)target = (int)number;
    else *(double *)target = number;
    return true;
}

static bool applies(const Option *option, Command command) {
    return (option->commands >> command) & 1;
}

static bool read_environment(Options *options, const bool *flagged, Problem *problem) {
    for (int i = 0; i < OPTION_COUNT; i++) {
        if (flagged[i] || !applies(&table[i], options->command) ||
            !applies(&table[i], COMMAND_SERVE))
            continue;
        char variable[64];
        snprintf(variable, sizeof variable, "GOMOKUD_%s", table[i].name);
        for (char *c = variable; *c; c++) *c = (char)(*c == '-' ? '_' : toupper((unsigned char)*c));
        const char *value = getenv(variable);
        if (value && *value && !assign(options, &table[i], variable, value, problem)) return false;
    }
    return true;
}

static const Option *find_option(Command command, Span flag) {
    if (!text_starts_with(flag, "--")) return NULL;
    Span name = span_from(flag, 2);
    for (int i = 0; i < OPTION_COUNT; i++)
        if (applies(&table[i], command) && strlen(table[i].name) == name.length &&
            memcmp(name.data, table[i].name, name.length) == 0)
            return &table[i];
    return NULL;
}

/* The request reader checks these, as it does a query string. */
static bool add_default(Options *options, Span flag, const char *value, Problem *problem) {
    Excerpt name = text_excerpt(span_from(flag, 2));
    for (char *dash; (dash = strchr(name.text, '-'));) *dash = '_';
    if (!options->query) options->query = json_object();
    if (!json_object_get(options->query, name.text) &&
        json_object_set_new(options->query, name.text, json_string(value)) == 0)
        return true;
    return problem_set(problem, PROBLEM_UNREADABLE_VALUE, NULL, "give %s once, as UTF-8 text",
                       text_excerpt(flag).text);
}

/* Reads the file name, or the flag and its value, at `*next`, and steps past them. */
static bool read_argument(Options *options, char ***next, bool *flagged, Problem *problem) {
    const char *argument = *(*next)++, *equals = strchr(argument, '=');
    bool reads_requests = (BATCH | REVIEW | CONVERT) >> options->command & 1;
    bool is_flag = strncmp(argument, "--", 2) == 0;
    if (reads_requests && !is_flag && (options->command != COMMAND_BATCH || !options->path_count)) {
        options->paths[options->path_count++] = (char *)argument;
        return true;
    }
    Span flag = {argument, equals ? (size_t)(equals - argument) : strlen(argument)};
    Excerpt shown = text_excerpt(flag);
    const Option *option = find_option(options->command, flag);
    if (!option && (!(reads_requests && is_flag) || find_option(COMMAND_SERVE, flag)))
        return problem_set(problem, PROBLEM_UNKNOWN_FIELD, NULL,
                           "%s takes no \"%s\"; see gomokud --help",
                           command_names[options->command], shown.text);
    const char *value = equals                                  ? equals + 1
                        : option && option->type == TYPE_SWITCH ? "1"
                                                                : *(*next)++;
    if (!value)
        return problem_set(problem, PROBLEM_MISSING_FIELD, NULL, "%s needs a value", shown.text);
    if (!option) return add_default(options, flag, value, problem);
    flagged[option - table] = true;
    return assign(options, option, shown.text, value, problem);
}

bool options_parse(Options *options, int argc, char **argv, Problem *problem) {
    *options = defaults();
    for (int i = 1; i < argc; i++) {
        if (!strcmp(argv[i], "--help") || !strcmp(argv[i], "-h")) options->command = COMMAND_HELP;
        else if (!strcmp(argv[i], "--version")) options->command = COMMAND_VERSION;
        else continue;
        return true;
    }
    char **next = argv + (argc > 0);
    if (*next && **next != '-') {
        int command = name_index(command_names, span_of(*next));
        if (command < 0)
            return problem_set(problem, PROBLEM_UNKNOWN_FIELD, NULL,
                               "\"%s\" is not a command; use %s", text_excerpt(span_of(*next)).text,
                               name_list(command_names).text);
        options->command = (Command)command;
        next++;
    }
    bool flagged[OPTION_COUNT] = {0};
    if (!(options->paths = calloc((size_t)argc + 1, sizeof *options->paths)))
        return problem_out_of_memory(problem);
    while (*next)
        if (!read_argument(options, &next, flagged, problem)) return false;
    if (!options->path_count) options->paths[options->path_count++] = "-";
    if (!read_environment(options, flagged, problem)) return false;
    if (options->shared_hash_mb == DERIVED)
        options->shared_hash_mb = min_int(2 * options->hash_mb, MOST_DERIVED_HASH_MB);
    if (options->command == COMMAND_SERVE) options->settings.max_threads = options->workers;
    if (options->charset && !charset_is_known(options_file_terms(options).assumed_charset))
        return problem_set(problem, PROBLEM_OUT_OF_RANGE, NULL,
                           "--charset \"%s\" is not an encoding; iconv -l lists them",
                           text_excerpt(span_of(options->charset)).text);
    return true;
}

void options_free(Options *options) {
    json_decref(options->query);
    free(options->paths);
}

FileTerms options_file_terms(const Options *options) {
    return (FileTerms){
        .assumed_charset = charset_named(span_of(options->charset ? options->charset : "")),
        .lines_are_games = options->lines,
        .is_local = true,
    };
}

EngineOptions options_for_engine(const Options *options) {
    return (EngineOptions){.private_table_bytes = (size_t)options->hash_mb << 20,
                           .shared_table_bytes = (size_t)options->shared_hash_mb << 20,
                           .review_nodes = options->settings.max_review_nodes};
}

static void print_option(FILE *out, const Option *option, const Options *usual) {
    const void *value = (const char *)usual + option->offset;
    fprintf(out, "  --%-20s %s", option->name, option->help);
    if (option->type == TYPE_INTEGER && *(const int *)value > 0)
        fprintf(out, " (%d)", *(const int *)value);
    else if (option->type == TYPE_NUMBER) fprintf(out, " (%.15g)", *(const double *)value);
    else if (option->type == TYPE_TEXT && *(const char *const *)value)
        fprintf(out, " (%s)", *(const char *const *)value);
    fputc('\n', out);
}

void options_print_help(FILE *out) {
    fputs("gomokud: Gomoku analysis over HTTP\n\n"
          "  gomokud [serve] [OPTIONS]   run the service\n"
          "  gomokud batch [FILE]        JSON requests in, one reply a line out\n"
          "  gomokud review [PATH...]    judge each move of the games in files and folders\n"
          "  gomokud puzzles [PATH...]   find their puzzles that have one solution\n"
          "  gomokud convert [PATH...]   write games and libraries --to sgf, lib or json\n"
          "  gomokud bench               a fixed search: its node count and speed\n"
          "  gomokud health              exit with 0 if the server is alive\n"
          "  gomokud --help, --version\n\n"
          "batch, review and puzzles take a request's fields as flags, such as --rule renju,\n"
          "--nodes 20000, --engine fs05, --grids false, --from-ply 6, --op solve and\n"
          "--format record. convert takes --game, --rule, --size, and for lib --output-charset.\n\n"
          "Options, with their defaults. Each of the server's also reads GOMOKUD_<NAME>; the flag "
          "wins.\n",
          out);
    Options usual = defaults();
    for (int i = 0; i < OPTION_COUNT; i++) print_option(out, &table[i], &usual);
}
