// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.svm.link;

import com.oracle.svm.core.graal.meta.RuntimeConfiguration;
import com.oracle.svm.hosted.FeatureHandler;
import com.oracle.svm.hosted.HostedConfiguration;
import com.oracle.svm.hosted.code.CompileQueue;
import com.oracle.svm.hosted.code.HostedDirectCallTrampolineSupport;
import com.oracle.svm.hosted.image.NativeImageCodeCache;
import com.oracle.svm.hosted.image.NativeImageCodeCacheFactory;
import com.oracle.svm.hosted.image.NativeImageHeap;
import com.oracle.svm.hosted.image.ObjectFileFactory;
import com.oracle.svm.hosted.meta.HostedMethod;
import com.oracle.svm.hosted.meta.HostedUniverse;
import java.nio.file.Path;
import jdk.graal.compiler.debug.DebugContext;
import jdk.vm.ci.code.TargetDescription;
import org.graalvm.nativeimage.Platform;

/** Tells the builder how RISC-V code is laid out and written. A call reaches 2 GiB, the builder's limit on code, so it needs no trampolines. */
public final class ImageLinking extends HostedConfiguration implements HostedDirectCallTrampolineSupport {
    @Override
    public CompileQueue createCompileQueue(DebugContext debug, FeatureHandler features, HostedUniverse universe, RuntimeConfiguration configuration,
            boolean deoptimizeAll) {
        return new CryptoInlining(debug, features, universe, configuration, deoptimizeAll);
    }

    @Override
    public NativeImageCodeCacheFactory newCodeCacheFactory() {
        return new NativeImageCodeCacheFactory() {
            @Override
            public NativeImageCodeCache newCodeCache(CompileQueue queue, NativeImageHeap heap, Platform platform, Path temporary) {
                return new ImageCodeCache(queue.getCompilationResults(), heap);
            }
        };
    }

    @Override
    public ObjectFileFactory newObjectFileFactory() {
        return (pageSize, _, _) -> new ImageElfFile(pageSize);
    }

    @Override
    public boolean mayNeedTrampolines() {
        return false;
    }

    @Override
    public int getMaxCallDistance() {
        return Integer.MAX_VALUE;
    }

    @Override
    public int getTrampolineSize() {
        throw new UnsupportedOperationException();
    }

    @Override
    public int getTrampolineAlignment() {
        throw new UnsupportedOperationException();
    }

    @Override
    public byte[] createTrampoline(TargetDescription target, HostedMethod callee, int start) {
        throw new UnsupportedOperationException();
    }
}
