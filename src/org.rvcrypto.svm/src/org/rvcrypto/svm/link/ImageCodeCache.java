// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.svm.link;

import com.oracle.objectfile.ObjectFile;
import com.oracle.svm.core.graal.nodes.TLABObjectHeaderConstant;
import com.oracle.svm.core.heap.Heap;
import com.oracle.svm.core.meta.SubstrateMethodPointerConstant;
import com.oracle.svm.hosted.code.HostedPatcher;
import com.oracle.svm.hosted.image.LIRNativeImageCodeCache;
import com.oracle.svm.hosted.image.NativeImageHeap;
import com.oracle.svm.hosted.image.RelocatableBuffer;
import com.oracle.svm.hosted.meta.HostedMethod;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Map;
import java.util.stream.Stream;
import jdk.graal.compiler.code.CompilationResult;
import jdk.graal.compiler.debug.DebugContext;
import jdk.vm.ci.code.site.Call;
import jdk.vm.ci.code.site.ConstantReference;
import jdk.vm.ci.code.site.Reference;
import jdk.vm.ci.meta.JavaConstant;
import jdk.vm.ci.meta.VMConstant;
import org.graalvm.collections.Pair;

/** The builder's layout of the code, with a patcher for each of the {@link Placeholders}. */
final class ImageCodeCache extends LIRNativeImageCodeCache {
    private final class PairPatcher extends CompilationResult.CodeAnnotation implements HostedPatcher {
        private final CompilationResult method;

        PairPatcher(int position, CompilationResult method) {
            super(position);
            this.method = method;
        }

        /** The lower part is signed, so the upper is rounded. */
        @Override
        public void patch(int methodStart, int value, byte[] code) {
            ByteBuffer words = ByteBuffer.wrap(code).order(ByteOrder.LITTLE_ENDIAN);
            int first = getPosition();
            int second = first + Integer.BYTES;
            words.putInt(first, words.getInt(first) | Math.addExact(value, 0x800) & ~0xfff);
            words.putInt(second, words.getInt(second) | value << 20);
        }

        /** The builder patches the offsets of objects only on the architectures that it knows, and says nothing on the others. */
        @Override
        public void relocate(Reference reference, RelocatableBuffer relocations, int methodStart) {
            VMConstant constant = reference instanceof ConstantReference known ? known.getConstant() : null;
            if (constant instanceof JavaConstant inHeap) {
                patch(methodStart, Math.toIntExact(valueOf(inHeap)), method.getTargetCode());
            } else {
                relocations.addRelocationWithoutAddend(methodStart + getPosition(), ObjectFile.RelocationKind.PC_RELATIVE_4,
                        constant instanceof SubstrateMethodPointerConstant code ? code.pointer() : reference);
            }
        }

        @Override
        public boolean equals(Object other) {
            return other == this;
        }
    }

    ImageCodeCache(Map<HostedMethod, CompilationResult> compilations, NativeImageHeap heap) {
        super(compilations, heap);
    }

    @Override
    public void patchMethods(DebugContext debug, RelocatableBuffer relocations, ObjectFile file) {
        for (Pair<HostedMethod, CompilationResult> compilation : getOrderedCompilations()) {
            CompilationResult method = compilation.getRight();
            Stream.concat(method.getDataPatches().stream(), method.getInfopoints().stream().filter(site -> site instanceof Call call && call.direct))
                    .forEach(site -> method.addAnnotation(new PairPatcher(site.pcOffset, method)));
        }
        super.patchMethods(debug, relocations, file);
    }

    private long valueOf(JavaConstant constant) {
        if (constant instanceof TLABObjectHeaderConstant header) {
            return Heap.getHeap().getObjectHeader().encodeAsTLABObjectHeader(valueOf(header.hub()));
        }
        return imageHeap.getConstantInfo(constant).getOffset();
    }
}
