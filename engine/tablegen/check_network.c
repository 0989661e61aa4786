/* Stops the build if the network that it is about to build in is unfit. */
#include <stdio.h>
#include <stdlib.h>

#include "engine/nnue/network.h"
#include "engine/nnue/network_check.h"

int main(void) {
    static char bytes[sizeof(Network) + 1];
    char fault[160];
    if (network_check(bytes, fread(bytes, 1, sizeof bytes, stdin), fault, sizeof fault))
        return EXIT_SUCCESS;
    fprintf(stderr, "engine/nnue/network.bin %s\n", fault);
    return EXIT_FAILURE;
}
