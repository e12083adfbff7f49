// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.svm.runtime;

import com.oracle.svm.core.annotate.Alias;
import com.oracle.svm.core.annotate.RecomputeFieldValue;
import com.oracle.svm.core.annotate.Substitute;
import com.oracle.svm.core.annotate.TargetClass;
import com.oracle.svm.core.classinitialization.ClassInitializationInfo;
import java.util.concurrent.locks.ReentrantLock;
import jdk.graal.compiler.nodes.extended.MembarNode;
import org.graalvm.nativeimage.Platform;
import org.graalvm.nativeimage.Platforms;
import org.graalvm.nativeimage.hosted.FieldValueTransformer;

/**
 * Makes a class safe to use while, or just after, another thread initialises it. RISC-V orders no load behind a branch, so without the fences a
 * thread could find a class ready and still read its static fields as they were before.
 */
@TargetClass(ClassInitializationInfo.class)
final class ClassInitialization {
    @Alias
    @RecomputeFieldValue(kind = RecomputeFieldValue.Kind.Custom, declClass = OwnLock.class, isFinal = true)
    private ReentrantLock initLock;
    @Alias
    private ClassInitializationInfo.InitState initState;
    @Alias
    private boolean slowPathRequired;

    @Platforms(Platform.HOSTED_ONLY.class)
    static final class OwnLock implements FieldValueTransformer {
        @Override
        public Object transform(Object info, Object stockLock) {
            return stockLock == null ? null : new InitializationLock();
        }
    }

    @Substitute
    public boolean requiresSlowPath() {
        boolean required = slowPathRequired;
        MembarNode.memoryBarrier(MembarNode.FenceKind.LOAD_ACQUIRE);
        return required;
    }

    @Substitute
    public boolean isInitialized() {
        ClassInitializationInfo.InitState state = initState;
        MembarNode.memoryBarrier(MembarNode.FenceKind.LOAD_ACQUIRE);
        return state == ClassInitializationInfo.InitState.FullyInitialized;
    }
}
