// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
// The name of the system's time zone: from TZ, or else from /etc/localtime, which is a link into the zone database or a copy from it.
#include <fts.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define LOCAL_TIME "/etc/localtime"
#define DATABASE "/usr/share/zoneinfo"

static const char *after_prefix(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : text;
}

static char *java_name(const char *zone) {
    return strdup(after_prefix(after_prefix(zone, ":"), "posix/"));
}

static char *zone_of_link(void) {
    char target[PATH_MAX] = "";
    const char *folder = readlink(LOCAL_TIME, target, sizeof target - 1) > 0 ? strstr(target, "zoneinfo/") : NULL;
    return folder == NULL ? NULL : java_name(strchr(folder, '/') + 1);
}

static bool has_content_of(FILE *wanted, const char *path) {
    FILE *file = fopen(path, "re");
    if (file == NULL) {
        return false;
    }
    rewind(wanted);
    int left, right;
    do {
        left = getc(wanted);
        right = getc(file);
    } while (left == right && left != EOF);
    fclose(file);
    return left == right;
}

// These two files repeat a zone under a name that Java does not know.
static bool is_zone_name(const char *name) {
    return strcmp(name, "posixrules") != 0 && strcmp(name, "localtime") != 0;
}

static char *zone_of_copy(void) {
    FILE *local = fopen(LOCAL_TIME, "re");
    if (local == NULL) {
        return NULL;
    }
    char *zone = NULL;
    struct stat state;
    FTS *walk = fstat(fileno(local), &state) == 0 ? fts_open((char *[]) {DATABASE, NULL}, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR, NULL) : NULL;
    if (walk != NULL) {
        for (FTSENT *each; zone == NULL && (each = fts_read(walk)) != NULL;) {
            if (each->fts_info == FTS_F && each->fts_statp->st_size == state.st_size && is_zone_name(each->fts_name)
                    && has_content_of(local, each->fts_path)) {
                zone = java_name(after_prefix(each->fts_path, DATABASE "/"));
            }
        }
        fts_close(walk);
    }
    fclose(local);
    return zone;
}

// The caller frees the name, and takes NULL for GMT. The arguments serve Windows.
char *SVM_FindJavaTZmd(const char *, int) {
    const char *chosen = getenv("TZ");
    if (chosen != NULL && *chosen != '\0') {
        return java_name(chosen);
    }
    char *zone = zone_of_link();
    return zone != NULL ? zone : zone_of_copy();
}
