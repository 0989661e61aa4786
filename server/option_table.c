#include "server/option_table.h"

#include "engine/search/thread.h"
#include "server/cpu_limit.h"

enum {
    SERVE = 1 << COMMAND_SERVE,
    BATCH = 1 << COMMAND_BATCH,
    REVIEW = 1 << COMMAND_REVIEW | 1 << COMMAND_PUZZLES, /* puzzles come from reviews */
    CONVERT = 1 << COMMAND_CONVERT,
    BENCH = 1 << COMMAND_BENCH,
    HEALTH = 1 << COMMAND_HEALTH,
    ADD = 1 << COMMAND_BOOK_ADD,
    GROW = 1 << COMMAND_BOOK_GROW,
    CHECK = 1 << COMMAND_BOOK_CHECK,
};

#define AT(member) offsetof(Options, member)
const Option option_table[] = {
    {"host", SERVE | HEALTH, TYPE_TEXT, AT(host), 0, 0, "address to listen on"},
    {"port", SERVE | HEALTH, TYPE_INTEGER, AT(port), 0, 65535,
     "port to listen on; 0 picks a free one"},
    {"workers", SERVE | BATCH | REVIEW | GROW | CHECK, TYPE_INTEGER, AT(workers), 1, MAX_WORKERS,
     "cores to search on"},
    {"max-searches", SERVE, TYPE_INTEGER, AT(max_searches), 1, 10000,
     "searches running or waiting; more get 503, unless under their client's share"},
    {"max-search-ms", SERVE | BATCH | REVIEW, TYPE_NUMBER, AT(settings.max_search_ms), 1, 86400000,
     "longest search"},
    {"max-review-nodes", SERVE | BATCH | REVIEW | GROW, TYPE_NUMBER, AT(settings.max_review_nodes),
     1, 1e15, "most work in one review"},
    {"hash-mb", SERVE | BATCH | REVIEW | GROW | CHECK, TYPE_INTEGER, AT(hash_mb), 1, 65536,
     "largest private hash table of one search"},
    {"shared-hash-mb", SERVE | BATCH | REVIEW, TYPE_INTEGER, AT(shared_hash_mb), 0, 1048576,
     "hash table that timed requests share; 0 for none (twice --hash-mb, up to 1024)"},
    {"memory-mb", SERVE, TYPE_INTEGER, AT(memory_mb), 64, 1e8,
     "the most memory that the server takes (3/4 of the cgroup's limit, or of the machine's)"},
    {"network", SERVE | BATCH | REVIEW | BENCH | GROW | CHECK, TYPE_TEXT, AT(network), 0, 0,
     "network file to use instead of the built-in one"},
    {"book", SERVE | BATCH | REVIEW | GROW, TYPE_TEXT, AT(book), 0, 0,
     "book file to use beside the built-in one; false for no book at all"},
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
    {"charset", BATCH | REVIEW | CONVERT | ADD, TYPE_TEXT, AT(charset), 0, 0,
     "encoding of game files that declare none, such as GBK"},
    {"lines", REVIEW | CONVERT | ADD, TYPE_SWITCH, AT(lines), 0, 1,
     "each line of move text is a game"},
    {"to", REVIEW, TYPE_TEXT, AT(to), 0, 0,
     "review: print a table, json, sgf or csv; puzzles: json or html"},
    {"json", REVIEW, TYPE_SWITCH, AT(json), 0, 1, "the same as --to json"},
    {"minutes", GROW, TYPE_NUMBER, AT(minutes), 0, 1e7,
     "book grow: when to stop; 0 for only at a proof"},
    {"through", GROW, TYPE_TEXT, AT(through), 0, 0,
     "book grow: a command that answers its searches, as batch lines"},
    {0},
};
#undef AT
_Static_assert(sizeof option_table / sizeof *option_table <= MAX_OPTIONS, "raise MAX_OPTIONS");

Options options_defaults(void) {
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
