#include "tools/train/games/selfplay_options.h"

#include <getopt.h>
#include <stdlib.h>

#include "api/names.h"
#include "server/cpu_limit.h"
#include "tools/train/games/arguments.h"
#include "tools/train/games/tuning_file.h"

enum { CLASSIC_PERCENT = 5, RENJU_CLASSIC_PERCENT = 15 };

static const char usage[] =
    "usage: selfplay MODE FILE COUNT RULE SIZE NODES SEED [OPTIONS]\n"
    "  games     plays until FILE holds COUNT games; run it again to resume\n"
    "  tune      the same with the search's numbers varied, and prints the best that it found\n"
    "  match     the same against a rival, and prints the score of each pair of games\n"
    "  openings  writes COUNT balanced openings for tools/match/match.py\n"
    "options:\n"
    "  --network FILE, --tuning FILE               instead of the built-in ones\n"
    "  --rival-network FILE, --rival-tuning FILE   the same for the rival\n"
    "  --cpu-ms MS   processor time a move; NODES then only judges the openings\n"
    "  --classic P   percent of attempts at an opening that begin as rated games do\n"
    "  --threads N   games at once; by default, one for each core\n";

static bool refuse(void) {
    fputs(usage, stderr);
    return false;
}

static bool read_flag(SelfplayOptions *options, int flag, const char *value) {
    switch (flag) {
    case 'n': options->own.network = value; return true;
    case 'N': options->rival.network = value; return true;
    case 't': return tuning_read(value, &options->own.tuning);
    case 'T': return tuning_read(value, &options->rival.tuning);
    case 'c': return (options->terms.cpu_ms = whole_number(value)) > 0 || refuse();
    case 'r':
        options->terms.classic_percent = whole_number(value);
        return (unsigned)options->terms.classic_percent <= 100 || refuse();
    case 'j': return (options->threads = whole_number(value)) > 0 || refuse();
    case 'h': fputs(usage, stdout); exit(EXIT_SUCCESS);
    default: return refuse();
    }
}

bool selfplay_options_read(SelfplayOptions *options, int argc, char **argv) {
    static const char *const modes[] = {"games", "tune", "match", "openings", NULL};
    static const struct option flags[] = {
        {"network", required_argument, NULL, 'n'},
        {"rival-network", required_argument, NULL, 'N'},
        {"tuning", required_argument, NULL, 't'},
        {"rival-tuning", required_argument, NULL, 'T'},
        {"cpu-ms", required_argument, NULL, 'c'},
        {"classic", required_argument, NULL, 'r'},
        {"threads", required_argument, NULL, 'j'},
        {"help", no_argument, NULL, 'h'},
        {0},
    };
    int mode = argc > 1 ? name_index(modes, span_of(argv[1])) : -1;
    *options = (SelfplayOptions){
        .mode = (Mode)mode, .threads = cores_available(), .terms.classic_percent = -1};
    options->own.tuning = options->rival.tuning = network_tuning;
    for (int flag; (flag = getopt_long(argc, argv, "", flags, NULL)) >= 0;)
        if (!read_flag(options, flag, optarg)) return false;
    if (mode < 0 || argc - optind != 7) return refuse();
    char **words = argv + optind + 1;
    int rule = name_index(rule_names, span_of(words[2])), size = whole_number(words[3]);
    options->file = words[0];
    options->count = whole_number(words[1]);
    options->terms.empty = (Position){.size = size, .rule = (Rule)rule};
    options->terms.nodes = whole_number(words[4]);
    if (options->terms.classic_percent < 0)
        options->terms.classic_percent =
            rule == RULE_RENJU ? RENJU_CLASSIC_PERCENT : CLASSIC_PERCENT;
    options->terms.is_match = mode == MODE_MATCH;
    options->seed = whole_number(words[5]);
    return (options->count > 0 && rule >= 0 && size >= MIN_SIZE && size <= MAX_SIZE &&
            options->terms.nodes > 0 && options->seed >= 0) ||
           refuse();
}
