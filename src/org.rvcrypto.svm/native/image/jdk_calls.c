// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
// What the builder expects beside the JDK's libraries.
#include <jni.h>
#include <stddef.h>

char *findJavaTZ_md(const char *java_home);
jlong JVM_GetNanoTimeAdjustment(JNIEnv *env, jclass holder, jlong seconds);

// The caller frees the name, and takes NULL for GMT. The arguments serve Windows.
char *SVM_FindJavaTZmd(const char *, int) {
    return findJavaTZ_md(NULL);
}

// libjava binds this one through RegisterNatives, and so has no name for it.
jlong Java_jdk_internal_misc_VM_getNanoTimeAdjustment(JNIEnv *env, jclass holder, jlong seconds) {
    return JVM_GetNanoTimeAdjustment(env, holder, seconds);
}
