/* The x86 instructions that each vector path is compiled with. One list gives both the compiler's
 * target and the check at run time, so that the two cannot disagree. */
#pragma once

#define AVX2_FEATURES(each) each("popcnt") each("bmi") each("bmi2") each("avx2")
#define AVX512_FEATURES(each) AVX2_FEATURES(each) each("avx512f") each("avx512bw")
#define AVX512_VNNI_FEATURES(each) AVX512_FEATURES(each) each("avx512vl") each("avx512vnni")
#define AVX512_VBMI_FEATURES(each) AVX512_FEATURES(each) each("avx512vbmi") each("avx512vbmi2")

#define FEATURE_IN_LIST(name) "," name
#define COMPILED_WITH(features) __attribute__((target("sse2" features(FEATURE_IN_LIST))))

#define FEATURE_IS_PRESENT(name) &&__builtin_cpu_supports(name)
#define PROCESSOR_HAS(features) (1 features(FEATURE_IS_PRESENT))
