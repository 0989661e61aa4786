#include "server/engine_open.h"

#include "engine/nnue/network.h"
#include "server/file.h"

Engine *engine_open(EngineOptions options, const char *network_path, Problem *problem) {
    Buffer bytes = {0};
    Engine *engine = NULL;
    NetworkFault fault = {0};
    /* One byte more than a network has is enough to know that a file is too long. */
    if (!network_path ||
        file_read(network_path, "the network", sizeof(Network) + 1, &bytes, problem)) {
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
