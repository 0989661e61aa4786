#include "server/memory_plan.h"

#include <math.h>
#include <unistd.h>

#include "server/cgroup.h"

/* The rest is for the kernel's socket buffers, which a cgroup counts too. */
#define DEFAULT_SHARE 0.75
/* The rest is for what the allocator holds between the blocks that are in use. */
#define COUNTED_SHARE 0.9

enum {
    PROGRAM_MB = 12,
    LEAST_BUDGET_MB = 16,
    LARGEST_WORKSPACE_MB = 10,
    ROOM_FOR_MANY_MOVES_MB = 96, /* the program, and some twenty moves at once */
};

static double limit_in(const char *folder) {
    double limit[2];
    cgroup_read_numbers(folder, "memory.max", limit);
    if (limit[0] <= 0) cgroup_read_numbers(folder, "memory.limit_in_bytes", limit);
    return limit[0] > 0 ? limit[0] : INFINITY;
}

double cgroup_memory_limit(const char *membership, const char *mount) {
    return cgroup_least(membership, mount, "memory", limit_in);
}

static int default_mb(void) {
    double machine = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    return (int)(DEFAULT_SHARE *
                 fmin(machine, cgroup_memory_limit(CGROUP_MEMBERSHIP, CGROUP_MOUNT)) / 0x1p20);
}

static void lower(int *option, const char *name, double most, MemoryPlan *plan) {
    if (*option <= most) return;
    *option = (int)fmax(most, 1);
    size_t used = strlen(plan->lowered);
    snprintf(plan->lowered + used, sizeof plan->lowered - used, " --%s %d", name, *option);
}

static double power_of_two_within(double value) { return value < 1 ? 0 : exp2(floor(log2(value))); }

void memory_plan(Options *options) {
    MemoryPlan plan = {0};
    if (!options->memory_mb) options->memory_mb = default_mb();
    double most_shared_mb =
        fmin(options->memory_mb / 2.0,
             fmax(options->memory_mb / 4.0, options->memory_mb - ROOM_FOR_MANY_MOVES_MB));
    if (power_of_two_within(options->shared_hash_mb) > most_shared_mb)
        lower(&options->shared_hash_mb, "shared-hash-mb", power_of_two_within(most_shared_mb),
              &plan);
    /* Each I/O thread's stack may grow to hold a few boards. */
    double left = options->memory_mb - power_of_two_within(options->shared_hash_mb) - PROGRAM_MB -
                  options->workers / 2.0;
    double budget_mb = fmax(COUNTED_SHARE * left, LEAST_BUDGET_MB);
    /* The largest search, with its two tables, must fit in what searches may take. */
    lower(&options->hash_mb, "hash-mb", (0.7 * budget_mb - LARGEST_WORKSPACE_MB) / 2, &plan);
    lower(&options->max_upload_mb, "max-upload-mb", budget_mb / 2, &plan);
    lower(&options->max_connections, "max-connections", budget_mb / 3 * 0x1p20 / CONNECTION_BYTES,
          &plan);
    plan.budget_bytes = (size_t)(budget_mb * 0x1p20);
    options->memory = plan;
}
