/* How many cores this process may really use. */
#pragma once

/* The least of its CPU affinity and its cgroup's quota. */
int cores_available(void);

/* The quota in whole cores (at least 1), or 0 if there is none. `membership` is a file like
 * /proc/self/cgroup, and `mount` a folder like /sys/fs/cgroup. */
int cgroup_core_limit(const char *membership, const char *mount);
