#include "server/engine_open.h"

#include <errno.h>
#include <stdio.h>

/* One byte more than a network has is enough to know that a file is too long. */
static bool read_network(const char *path, Buffer *bytes, Problem *problem) {
    char *room = buffer_reserve(bytes, sizeof(Network) + 1);
    if (!room) return problem_out_of_memory(problem);
    FILE *file = fopen(path, "rbe");
    if (file) bytes->length = fread(room, 1, sizeof(Network) + 1, file);
    if (!file || ferror(file))
        problem_set(problem, PROBLEM_UNREADABLE_VALUE, NULL, "cannot read the network %s: %s", path,
                    strerror(errno));
    if (file) fclose(file);
    return !problem->kind;
}

Engine *engine_open(EngineOptions options, const char *network_path, Problem *problem) {
    Buffer bytes = {0};
    Engine *engine = NULL;
    NetworkFault fault = {0};
    if (!network_path || read_network(network_path, &bytes, problem)) {
        options.network = bytes.data;
        options.network_bytes = bytes.length;
        engine = engine_create(&options, &fault);
    }
    buffer_free(&bytes);
    if (fault.text[0])
        problem_set(problem, PROBLEM_UNREADABLE_VALUE, NULL, "%s %s", network_path, fault.text);
    else if (!engine)
        problem_set(problem, PROBLEM_OUT_OF_MEMORY, NULL,
                    "there is not enough memory for the engine; try a lower --shared-hash-mb");
    return engine;
}
