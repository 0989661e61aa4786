#include "server/cli/options.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

#include "api/names.h"
#include "api/text.h"
#include "server/cores.h"

typedef enum { TYPE_TEXT, TYPE_INTEGER, TYPE_NUMBER } ValueType;

typedef struct {
    const char *name;
    unsigned commands;
    ValueType type;
    size_t offset;
    double low, high;
    const char *help;
} Option;

enum { SERVE = 1 << COMMAND_SERVE };

#define AT(member) offsetof(Options, member)
static const Option table[] = {
    {"host", SERVE, TYPE_TEXT, AT(host), 0, 0, "address to listen on"},
    {"port", SERVE, TYPE_INTEGER, AT(port), 0, 65535, "port to listen on; 0 picks a free one"},
    {"workers", SERVE, TYPE_INTEGER, AT(workers), 1, 1024, "cores to search on"},
    {"max-searches", SERVE, TYPE_INTEGER, AT(max_searches), 1, 10000,
     "searches running or waiting; more get 503"},
    {"max-search-ms", SERVE, TYPE_NUMBER, AT(settings.max_search_ms), 1, 86400000,
     "longest search"},
    {"hash-mb", SERVE, TYPE_INTEGER, AT(settings.hash_mb), 1, 65536,
     "largest hash table of one search"},
    {"fast-open-moves", SERVE, TYPE_INTEGER, AT(settings.time_control.fast_open_moves), 0, 1000,
     "first moves that are played quickly"},
    {"fast-open-factor", SERVE, TYPE_NUMBER, AT(settings.time_control.fast_open_factor), 0, 1,
     "their share of the usual time"},
    {"remaining-constant", SERVE, TYPE_NUMBER, AT(settings.time_control.remaining_constant), 0.001,
     1, "smaller spends more time early"},
    {"min-time-ms", SERVE, TYPE_NUMBER, AT(settings.time_control.min_time), 0, 86400000,
     "least time suggested for a move"},
};
#undef AT
enum { OPTION_COUNT = sizeof table / sizeof *table };

static const char *const command_names[] = {"serve", "bench", "help", "version", NULL};

static Options defaults(void) {
    return (Options){
        .host = "127.0.0.1",
        .port = 8080,
        .workers = cores_available(),
        .max_searches = 64,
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
    double number = 0;
    bool integer = option->type == TYPE_INTEGER;
    if (!text_to_number(span_of(value), &number) || number < option->low || number > option->high ||
        (integer && number != floor(number)))
        return problem_set(problem, PROBLEM_OUT_OF_RANGE, NULL,
                           "%s must be a %s from %.15g to %.15g, not \"%s\"", source,
                           integer ? "whole number" : "number", option->low, option->high,
                           text_excerpt(span_of(value)).text);
    if (integer) *(int *)target = (int)number;
    else *(double *)target = number;
    return true;
}

static bool applies(const Option *option, Command command) {
    return (option->commands >> command) & 1;
}

static bool read_environment(Options *options, const bool *flagged, Problem *problem) {
    for (int i = 0; i < OPTION_COUNT; i++) {
        if (flagged[i] || !applies(&table[i], options->command)) continue;
        char variable[64];
        snprintf(variable, sizeof variable, "GOMOKUD_%s", table[i].name);
        for (char *c = variable; *c; c++) *c = (char)(*c == '-' ? '_' : toupper((unsigned char)*c));
        const char *value = getenv(variable);
        if (value && *value && !assign(options, &table[i], variable, value, problem)) return false;
    }
    return true;
}

/* Underscores stand for dashes, so that a request's field names work as flags. */
static const Option *find_option(Command command, Span flag) {
    char name[64] = {0};
    for (size_t i = 2; i < flag.length && i < sizeof name; i++)
        name[i - 2] = (char)(flag.data[i] == '_' ? '-' : flag.data[i]);
    for (int i = 0; i < OPTION_COUNT && text_starts_with(flag, "--"); i++)
        if (applies(&table[i], command) && strcmp(name, table[i].name) == 0) return &table[i];
    return NULL;
}

/* Reads the flag at `*next` and its value, and steps past both. */
static bool read_flag(Options *options, char ***next, bool *flagged, Problem *problem) {
    const char *argument = *(*next)++, *equals = strchr(argument, '=');
    Span flag = {argument, equals ? (size_t)(equals - argument) : strlen(argument)};
    Excerpt shown = text_excerpt(flag);
    const Option *option = find_option(options->command, flag);
    if (!option)
        return problem_set(problem, PROBLEM_UNKNOWN_FIELD, NULL,
                           "%s takes no \"%s\"; see gomokud --help",
                           command_names[options->command], shown.text);
    const char *value = equals ? equals + 1 : *(*next)++;
    if (!value)
        return problem_set(problem, PROBLEM_MISSING_FIELD, NULL, "%s needs a value", shown.text);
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
    while (*next)
        if (!read_flag(options, &next, flagged, problem)) return false;
    if (!read_environment(options, flagged, problem)) return false;
    options->settings.max_threads = options->workers;
    return true;
}

static void print_option(FILE *out, const Option *option, const Options *usual) {
    const void *value = (const char *)usual + option->offset;
    fprintf(out, "  --%-20s %s", option->name, option->help);
    if (option->type == TYPE_INTEGER) fprintf(out, " (%d)", *(const int *)value);
    else if (option->type == TYPE_NUMBER) fprintf(out, " (%.15g)", *(const double *)value);
    else if (*(const char *const *)value) fprintf(out, " (%s)", *(const char *const *)value);
    fputc('\n', out);
}

void options_print_help(FILE *out) {
    fputs("gomokud: Gomoku analysis over HTTP\n\n"
          "  gomokud [serve] [OPTIONS]   run the service\n"
          "  gomokud bench               a fixed search: its node count and speed\n"
          "  gomokud --help, --version\n\n"
          "Options, with their defaults. Each also reads GOMOKUD_<NAME>; the flag wins.\n",
          out);
    Options usual = defaults();
    for (int i = 0; i < OPTION_COUNT; i++) print_option(out, &table[i], &usual);
}
