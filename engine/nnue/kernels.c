#include "engine/nnue/kernels.h"

#include <stddef.h>

#include "engine/board/processor.h"

const Kernels *kernels_available(int index) {
#ifdef __x86_64__
    if (PROCESSOR_HAS(AVX512_VNNI_FEATURES) && index-- == 0) return &avx512_kernels;
    if (PROCESSOR_HAS(AVX2_FEATURES) && index-- == 0) return &avx2_kernels;
#elif defined(__aarch64__)
    if (index-- == 0) return &neon_kernels;
#endif
    return index == 0 ? &portable_kernels : NULL;
}
