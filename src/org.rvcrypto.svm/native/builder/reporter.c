// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
// Runs on the host. The builder's progress report loads this from java.home, and does not start without it.
#include <jni.h>
#include <stdlib.h>
#include <sys/resource.h>

jlong Java_com_oracle_svm_hosted_ProgressReporterCHelper_getPeakRSS0(JNIEnv *, jclass) {
    struct rusage usage;
    return getrusage(RUSAGE_SELF, &usage) == 0 ? usage.ru_maxrss * 1024 : -1;
}

// The builder writes into a pipe, so the launcher tells it the terminal's width.
jint Java_com_oracle_svm_hosted_ProgressReporterCHelper_getTerminalWindowColumns0(JNIEnv *, jclass) {
    const char *columns = getenv("COLUMNS");
    return columns == NULL ? 0 : atoi(columns);
}
