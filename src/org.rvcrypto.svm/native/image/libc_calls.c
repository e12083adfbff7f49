// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
// What Java cannot reach in the C library by a plain call: variables, built-ins and variadic functions.
#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

char **getEnviron(void) {
    return environ;
}

int getThreadId(void) {
    return gettid();
}

// In nanoseconds, or -1. Linux names a thread's clocks by its inverted id, above three bits that choose among them.
long getThreadUserTimeSlow(int thread) {
    enum { USER_TIME = 1, OF_ONE_THREAD = 4 };
    struct timespec time;
    if (clock_gettime((clockid_t) (~(unsigned) thread << 3 | OF_ONE_THREAD | USER_TIME), &time) != 0) {
        return -1;
    }
    return time.tv_sec * 1000000000L + time.tv_nsec;
}

void codeSynchronization_clearCache(char *start, long size) {
    __builtin___clear_cache(start, start + size);
}

int openSII(const char *path, int flags, int mode) {
    return open(path, flags, mode);
}

int openatISII(int folder, const char *path, int flags, int mode) {
    return openat(folder, path, flags, mode);
}

int fprintfSD(FILE *stream, const char *format, const char *text, int number) {
    return fprintf(stream, format, text, number);
}

void *mremapP(void *old_address, size_t old_size, size_t new_size, int flags, void *new_address) {
    return mremap(old_address, old_size, new_size, flags, new_address);
}
