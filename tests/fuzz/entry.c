/* libFuzzer's way in. The Makefile builds it once for each target. */
#include <stdint.h>

#include "tests/support/fuzz_targets.h"

#ifndef TARGET
#define TARGET fuzz_request
#endif

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    TARGET((Span){(const char *)data, size});
    return 0;
}
