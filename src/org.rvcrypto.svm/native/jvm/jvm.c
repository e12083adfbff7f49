// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
// The libjvm of an image: the services that the JDK's libraries ask of a VM for files, sockets, zip files and processes.
#include <dlfcn.h>
#include <jni.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define NANOS_PER_SECOND 1000000000L

static struct timespec now(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return time;
}

// The image calls this only to make the linker keep this library.
void initialize(void) {
}

jboolean JVM_IsStaticallyLinked(void) {
    return JNI_TRUE;
}

jlong JVM_NanoTime(JNIEnv *, jclass) {
    struct timespec time = now(CLOCK_MONOTONIC);
    return time.tv_sec * NANOS_PER_SECOND + time.tv_nsec;
}

jlong JVM_CurrentTimeMillis(JNIEnv *, jclass) {
    struct timespec time = now(CLOCK_REALTIME);
    return time.tv_sec * 1000 + time.tv_nsec / 1000000;
}

// Nanoseconds since that second of the epoch, or -1 if it is 2^32 seconds away or more.
jlong JVM_GetNanoTimeAdjustment(JNIEnv *, jclass, jlong since) {
    struct timespec time = now(CLOCK_REALTIME);
    if (since <= time.tv_sec - (1L << 32) || since >= time.tv_sec + (1L << 32)) {
        return -1;
    }
    return (time.tv_sec - since) * NANOS_PER_SECOND + time.tv_nsec;
}

jint JVM_ActiveProcessorCount(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : (jint) sysconf(_SC_NPROCESSORS_ONLN);
}

// The shutdown hooks have run by now.
void JVM_Halt(jint status) {
    exit(status);
}

// There is no archive of classes. A class that asks for its archived fields finds them null, and computes them.
void JVM_InitializeFromArchive(JNIEnv *, jclass) {
}

jint JVM_GetCDSConfigStatus(void) {
    return 0;
}

jlong JVM_GetRandomSeedForDumping(void) {
    return 0;
}

// An image has its own management beans, and none of HotSpot's interface to them.
void *JVM_GetManagement(jint) {
    return NULL;
}

jstring JVM_GetTemporaryDirectory(JNIEnv *env) {
    return (*env)->NewStringUTF(env, P_tmpdir);
}

void *JVM_FindLibraryEntry(void *library, const char *name) {
    return dlsym(library, name);
}

// Only Windows has anything to change.
char *JVM_NativePath(char *path) {
    return path;
}

// Takes a name without SIG, and returns -1 for an unknown one.
jint JVM_FindSignal(const char *name) {
    // The C library knows each signal by one name only.
    static const struct {
        const char *name;
        int number;
    } SECOND_NAMES[] = {{"CLD", SIGCHLD}, {"IO", SIGIO}, {"IOT", SIGABRT}};
    for (size_t i = 0; i < sizeof SECOND_NAMES / sizeof *SECOND_NAMES; i++) {
        if (strcmp(name, SECOND_NAMES[i].name) == 0) {
            return SECOND_NAMES[i].number;
        }
    }
    for (int number = 1; number < NSIG; number++) {
        const char *known = sigabbrev_np(number);
        if (known != NULL && strcmp(name, known) == 0) {
            return number;
        }
    }
    return -1;
}

jboolean JVM_RaiseSignal(jint number) {
    return raise(number) == 0;
}

void *JVM_RawMonitorCreate(void) {
    pthread_mutex_t *monitor = malloc(sizeof *monitor);
    if (monitor != NULL) {
        pthread_mutex_init(monitor, NULL);
    }
    return monitor;
}

void JVM_RawMonitorDestroy(void *monitor) {
    pthread_mutex_destroy(monitor);
    free(monitor);
}

jint JVM_RawMonitorEnter(void *monitor) {
    return pthread_mutex_lock(monitor);
}

void JVM_RawMonitorExit(void *monitor) {
    pthread_mutex_unlock(monitor);
}

int jio_vfprintf(FILE *stream, const char *format, va_list arguments) {
    return vfprintf(stream, format, arguments);
}

// Unlike vsnprintf, this reports a text that was cut short as -1.
int jio_vsnprintf(char *text, size_t size, const char *format, va_list arguments) {
    int length = vsnprintf(text, size, format, arguments);
    return length >= 0 && (size_t) length < size ? length : -1;
}

int jio_fprintf(FILE *stream, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = jio_vfprintf(stream, format, arguments);
    va_end(arguments);
    return length;
}

int jio_snprintf(char *text, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = jio_vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return length;
}
