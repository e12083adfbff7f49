// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.prepare;

import jdk.graal.compiler.hotspot.HotSpotGraalCompiler;
import jdk.graal.compiler.hotspot.HotSpotGraalCompilerFactory;
import jdk.graal.compiler.options.OptionValues;
import jdk.internal.misc.Unsafe;
import jdk.vm.ci.code.BytecodeFrame;
import jdk.vm.ci.code.CompiledCode;
import jdk.vm.ci.code.InstalledCode;
import jdk.vm.ci.code.TargetDescription;
import jdk.vm.ci.hotspot.HotSpotCodeCacheProvider;
import jdk.vm.ci.hotspot.HotSpotJVMCIRuntime;
import jdk.vm.ci.hotspot.riscv64.RISCV64HotSpotRegisterConfig;
import jdk.vm.ci.meta.ResolvedJavaMethod;
import jdk.vm.ci.meta.SpeculationLog;
import jdk.vm.ci.runtime.JVMCI;
import jdk.vm.ci.runtime.JVMCIBackend;
import org.rvcrypto.graal.asm.CpuTarget;
import org.rvcrypto.graal.hotspot.backend.CompilationTarget;
import org.rvcrypto.graal.hotspot.backend.RISCV64Configuration;

/** Starts Graal with the RISC-V back end in a JVM of any architecture. Nothing that it compiles is installed there. */
public final class CrossCompiler {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    /** More than the riscv64 interpreter keeps in a frame beside its locals and its stack. */
    private static final int FIXED_FRAME_WORDS = 16;

    /** Answers for the target, whatever the host is. */
    private static final class CodeCache extends HotSpotCodeCacheProvider {
        CodeCache(HotSpotJVMCIRuntime runtime, TargetDescription target) {
            super(runtime, target, new RISCV64HotSpotRegisterConfig(target, true, true));
        }

        /** Graal wants an address for each of its stubs that a method calls. */
        @Override
        public InstalledCode installCode(ResolvedJavaMethod method, CompiledCode code, InstalledCode into, SpeculationLog log, boolean isDefault) {
            return new InstalledCode("stub") {
                @Override
                public long getStart() {
                    return 1 << 20;
                }
            };
        }

        @Override
        public int interpreterFrameSize(BytecodeFrame innermost) {
            int words = 0;
            for (BytecodeFrame frame = innermost; frame != null; frame = frame.caller()) {
                words += FIXED_FRAME_WORDS + frame.getMethod().getMaxLocals() + frame.getMethod().getMaxStackSize() + 2 * frame.numLocks;
            }
            return words * Long.BYTES;
        }

        @Override
        public int getMinimumOutgoingSize() {
            return 0;
        }
    }

    private CrossCompiler() {
    }

    public static HotSpotGraalCompiler start(CompilationTarget compilingFor, OptionValues options) {
        HotSpotJVMCIRuntime runtime = (HotSpotJVMCIRuntime) JVMCI.getRuntime();
        // Graal takes its target from JVMCI's code cache, once, while it starts.
        JVMCIBackend host = runtime.getHostJVMCIBackend();
        long field = UNSAFE.objectFieldOffset(JVMCIBackend.class, "codeCache");
        Object original = UNSAFE.getAndSetReference(host, field, new CodeCache(runtime, CpuTarget.of(compilingFor.extensions()).description()));
        try {
            return HotSpotGraalCompilerFactory.createCompiler("rvcrypto", runtime, options, new RISCV64Configuration(compilingFor));
        } finally {
            UNSAFE.putReference(host, field, original);
        }
    }
}
