// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
// The limits of a container or a systemd unit, from cgroup v2. They size the heap and the thread pools.
#include <jni.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define HIERARCHY "/sys/fs/cgroup"
#define UNLIMITED LONG_MAX

jint JVM_ActiveProcessorCount(void);

// Writes the path below the hierarchy's root.
static bool find_own_group(char group[PATH_MAX]) {
    FILE *groups = fopen("/proc/self/cgroup", "re");
    if (groups == NULL) {
        return false;
    }
    bool found = false;
    for (char line[PATH_MAX]; !found && fgets(line, sizeof line, groups) != NULL;) {
        found = sscanf(line, "0::%[^\n]", group) == 1;
    }
    fclose(groups);
    return found;
}

// The file holds "max", an amount, or an amount for a period, which is rounded up to whole processors.
static long limit_of(const char *group, const char *name) {
    char path[sizeof HIERARCHY + PATH_MAX + NAME_MAX];
    stpcpy(stpcpy(stpcpy(stpcpy(path, HIERARCHY), group), "/"), name);
    FILE *file = fopen(path, "re");
    if (file == NULL) {
        return UNLIMITED;
    }
    long amount, period = 1;
    bool limited = fscanf(file, "%ld %ld", &amount, &period) >= 1 && amount > 0 && period > 0;
    fclose(file);
    return limited ? (amount - 1) / period + 1 : UNLIMITED;
}

// A group is bound by those above it too.
static long tightest(const char *name, long limit) {
    char group[PATH_MAX];
    if (!find_own_group(group)) {
        return limit;
    }
    for (char *end = group + strlen(group); end != NULL; end = strrchr(group, '/')) {
        *end = '\0';
        long here = limit_of(group, name);
        limit = here < limit ? here : limit;
    }
    return limit;
}

long svm_container_memory_limit_in_bytes(void) {
    long limit = tightest("memory.max", UNLIMITED);
    return limit == UNLIMITED ? -1 : limit;
}

long svm_container_physical_memory(void) {
    return tightest("memory.max", sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
}

int svm_container_active_processor_count(void) {
    return (int) tightest("cpu.max", JVM_ActiveProcessorCount());
}

jboolean JVM_IsContainerized(void) {
    return tightest("cpu.max", tightest("memory.max", UNLIMITED)) != UNLIMITED;
}

// Returns 1 in a container, and otherwise 0. The argument is the version of this interface, which the pinned builder fixes.
int svm_container_initialize(int) {
    return JVM_IsContainerized();
}
