// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
// The limits of a container or a systemd unit, from cgroup v1 and v2. They size the heap and the thread pools.
#include <jni.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define HIERARCHIES "/sys/fs/cgroup"
#define UNLIMITED LONG_MAX

jint JVM_ActiveProcessorCount(void);

// The file of a limit. Version 2 has one hierarchy, without a controller's name.
typedef struct {
    const char *controller, *amount, *period;
} Limit;

static const Limit MEMORY[] = {{"", "memory.max", NULL}, {"memory", "memory.limit_in_bytes", NULL}};
static const Limit PROCESSORS[] = {{"", "cpu.max", NULL}, {"cpu", "cpu.cfs_quota_us", "cpu.cfs_period_us"}};

static bool lists(char *controllers, const char *wanted) {
    for (char *each; (each = strsep(&controllers, ",")) != NULL;) {
        if (strcmp(each, wanted) == 0) {
            return true;
        }
    }
    return false;
}

// Writes the path below the root of the controller's hierarchy. A line is NUMBER:CONTROLLERS:PATH.
static bool find_own_group(const char *controller, char group[PATH_MAX]) {
    FILE *groups = fopen("/proc/self/cgroup", "re");
    if (groups == NULL) {
        return false;
    }
    bool found = false;
    for (char line[PATH_MAX]; !found && fgets(line, sizeof line, groups) != NULL;) {
        char *rest = line;
        strsep(&rest, ":");
        found = lists(strsep(&rest, ":"), controller) && rest != NULL && sscanf(rest, "%[^\n]", group) == 1;
    }
    fclose(groups);
    return found;
}

// Reads what numbers the file begins with, and leaves the others as they are.
static void read_numbers(const Limit *limit, const char *group, const char *name, long *first, long *second) {
    char path[sizeof HIERARCHIES + PATH_MAX + 2 * NAME_MAX];
    snprintf(path, sizeof path, HIERARCHIES "%s%s%s/%s", *limit->controller == '\0' ? "" : "/", limit->controller, group, name);
    FILE *file = fopen(path, "re");
    if (file != NULL) {
        [[maybe_unused]] int count = fscanf(file, "%ld %ld", first, second);
        fclose(file);
    }
}

// No limit is "max" or -1. An amount for a period is rounded up to whole processors.
static long limit_of(const Limit *limit, const char *group) {
    long amount = 0, period = 1;
    read_numbers(limit, group, limit->amount, &amount, &period);
    if (limit->period != NULL) {
        read_numbers(limit, group, limit->period, &period, &period);
    }
    return amount > 0 && period > 0 ? (amount - 1) / period + 1 : UNLIMITED;
}

// A group is bound by those above it too. That also finds a container's own group, which is mounted as the root.
static long tightest(const Limit versions[2], long most) {
    char group[PATH_MAX];
    for (const Limit *limit = versions; limit < versions + 2; limit++) {
        if (find_own_group(limit->controller, group)) {
            for (char *end = group + strlen(group); end != NULL; end = strrchr(group, '/')) {
                *end = '\0';
                long here = limit_of(limit, group);
                most = here < most ? here : most;
            }
        }
    }
    return most;
}

static long installed_memory(void) {
    return sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
}

long svm_container_physical_memory(void) {
    return tightest(MEMORY, installed_memory());
}

// Version 1 writes no limit as a huge number.
long svm_container_memory_limit_in_bytes(void) {
    long limit = svm_container_physical_memory();
    return limit < installed_memory() ? limit : -1;
}

int svm_container_active_processor_count(void) {
    return (int) tightest(PROCESSORS, JVM_ActiveProcessorCount());
}

jboolean JVM_IsContainerized(void) {
    return svm_container_memory_limit_in_bytes() >= 0 || tightest(PROCESSORS, UNLIMITED) != UNLIMITED;
}

// Returns 1 in a container, and otherwise 0. The argument is the version of this interface, which the pinned builder fixes.
int svm_container_initialize(int) {
    return JVM_IsContainerized();
}
