// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
// The C side of JniChecks.
#include <jni.h>

JNIEXPORT jstring Java_org_rvcrypto_graal_test_image_program_JniChecks_relay(JNIEnv *env, jclass holder, jdouble a, jfloat b, jdouble c, jdouble d,
        jdouble e, jdouble f, jdouble g, jdouble h, jfloat i, jdouble j, jbyte k, jchar l, jshort m, jint n, jlong o, jstring p, jfloat q, jboolean r) {
    jmethodID describe = (*env)->GetStaticMethodID(env, holder, "describe", "(DFDDDDDDFDBCSIJLjava/lang/String;FZ)Ljava/lang/String;");
    return describe == NULL ? NULL : (*env)->CallStaticObjectMethod(env, holder, describe, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r);
}
