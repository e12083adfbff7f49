// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.svm.runtime;

import com.oracle.svm.core.Uninterruptible;
import com.oracle.svm.core.annotate.Substitute;
import com.oracle.svm.core.annotate.TargetClass;
import com.oracle.svm.core.posix.PosixUtils;
import com.oracle.svm.core.posix.headers.Pthread;
import com.oracle.svm.core.posix.thread.PosixPlatformThreads;
import com.oracle.svm.core.thread.PlatformThreads;
import jdk.graal.compiler.word.Word;
import org.graalvm.nativeimage.StackValue;
import org.graalvm.word.Pointer;

/** The builder reads the key of JFR's sampler as eight bytes, of which the C library writes four. */
@TargetClass(PosixPlatformThreads.class)
final class ThreadKeys {
    @Substitute
    @Uninterruptible(reason = Uninterruptible.CALLED_FROM_UNINTERRUPTIBLE_CODE, mayBeInlined = true)
    public PlatformThreads.ThreadLocalKey createUnmanagedThreadLocal() {
        Pthread.pthread_key_tPointer key = StackValue.get(Pthread.pthread_key_tPointer.class);
        PosixUtils.checkStatusIs0(Pthread.pthread_key_create(key, Word.nullPointer()), "pthread_key_create failed");
        return (PlatformThreads.ThreadLocalKey) Word.unsigned(((Pointer) key).readInt(0));
    }
}
