#include "server/cpu_limit.h"

#include <limits.h>
#include <math.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Reads up to two numbers; "max" reads as 0. */
static void read_numbers(const char *folder, const char *name, double numbers[2]) {
    char path[2 * PATH_MAX], text[64] = "", *next = text;
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    if (file && !fgets(text, sizeof text, file)) text[0] = '\0';
    if (file) fclose(file);
    for (int i = 0; i < 2; i++) numbers[i] = strtod(next, &next);
}

static double quota_in(const char *folder) {
    double quota[2], period[2];
    read_numbers(folder, "cpu.max", quota);
    if (quota[0] > 0 && quota[1] > 0) return quota[0] / quota[1];
    read_numbers(folder, "cpu.cfs_quota_us", quota);
    read_numbers(folder, "cpu.cfs_period_us", period);
    return quota[0] > 0 && period[0] > 0 ? quota[0] / period[0] : INFINITY;
}

/* A parent's quota binds too, and in a container the group's own folder is often the root. */
static double least_quota(const char *mount, const char *controller, char *group) {
    double least = INFINITY;
    for (char *slash = group + strlen(group); slash; slash = strrchr(group, '/')) {
        char folder[PATH_MAX];
        *slash = '\0';
        snprintf(folder, sizeof folder, "%s%s%s", mount, controller, group);
        least = fmin(least, quota_in(folder));
    }
    return least;
}

int cgroup_core_limit(const char *membership, const char *mount) {
    FILE *file = fopen(membership, "re");
    if (!file) return 0;
    double least = INFINITY;
    for (char line[PATH_MAX / 2]; fgets(line, sizeof line, file);) {
        line[strcspn(line, "\n")] = '\0';
        char *group = strchr(line, '/');
        if (group && strncmp(line, "0::", 3) == 0)
            least = fmin(least, least_quota(mount, "", group));
        else if (group && (strstr(line, ":cpu,") || strstr(line, ":cpu:") || strstr(line, ",cpu:")))
            least = fmin(least, least_quota(mount, "/cpu", group));
    }
    fclose(file);
    /* Rounding up would get the process throttled, and a throttled search misses its deadline. */
    return least < INT_MAX ? (int)fmax(1, floor(least)) : 0;
}

int cores_available(void) {
    cpu_set_t set;
    int count = sched_getaffinity(0, sizeof set, &set) == 0 ? CPU_COUNT(&set) : 1;
    int limit = cgroup_core_limit("/proc/self/cgroup", "/sys/fs/cgroup");
    return limit && limit < count ? limit : count;
}
