#include "engine/search/tuning.h"

const Tuning network_tuning = {
#include "engine/search/network_tuning.inc"
};
