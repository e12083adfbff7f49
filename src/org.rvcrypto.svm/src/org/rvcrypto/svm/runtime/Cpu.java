// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.svm.runtime;

import com.oracle.svm.core.CPUFeatureAccess;
import com.oracle.svm.core.Uninterruptible;
import com.oracle.svm.core.c.CGlobalData;
import com.oracle.svm.core.c.CGlobalDataFactory;
import com.oracle.svm.core.headers.LibC;
import java.util.EnumSet;
import java.util.Map;
import java.util.stream.Collectors;
import jdk.graal.compiler.nodes.spi.LoweringProvider;
import jdk.vm.ci.code.Architecture;
import org.graalvm.nativeimage.c.function.CFunction;
import org.graalvm.nativeimage.c.type.CCharPointer;
import org.graalvm.word.UnsignedWord;
import org.rvcrypto.graal.runtime.isa.CpuReport;
import org.rvcrypto.graal.runtime.isa.Extension;

/** What an image asks Linux about the CPU. It replaces the builder's check, the first thing that main does, which knows no extension but V. */
public final class Cpu implements CPUFeatureAccess {
    private static final long UNKNOWN = -1;
    private static final EnumSet<Extension> BASELINE = EnumSet.copyOf(Baseline.chosen().extensions());
    private static final long REQUIRED = Baseline.chosen().required().stream().mapToLong(Extension::hwprobeMask).sum();
    private static final boolean REQUIRES_VECTORS = Baseline.chosen().required().stream().anyMatch(Extension::isVector);

    private static final int STANDARD_ERROR = 2;
    private static final CGlobalData<CCharPointer> REFUSAL = CGlobalDataFactory.createCString("rvcrypto: this program was built for CPUs with "
            + Baseline.chosen().required().stream().map(Extension::toString).collect(Collectors.joining(", "))
            + ", and Linux does not offer all of those here. Built without -march, it runs on every riscv64 CPU.\n");

    static final class Probe implements CpuReport.Source {
        @Override
        public int hwprobe(long key, Map<Long, Long> answers) {
            long value = Cpu.hwprobe(key);
            if (value != UNKNOWN) {
                answers.put(key, value);
            }
            return 0;
        }

        @Override
        public boolean hasVectorsTurnedOff() {
            return vectorsOff() != 0;
        }

        @Override
        public int vectorBytes() {
            return Cpu.vectorBytes();
        }

        @Override
        public String release() {
            return System.getProperty("os.version");
        }
    }

    /** Zero if all is well. This too is compiled for the raised baseline, so it keeps to what no extension has a shorter form for. */
    @Override
    @Uninterruptible(reason = "No isolate exists yet.")
    public int verifyHostSupportsArchitectureEarly() {
        if (REQUIRED == 0) {
            return 0;
        }
        long reported = hwprobe(CpuReport.KEY_EXTENSIONS);
        if (reported == UNKNOWN || (reported & REQUIRED) != REQUIRED) {
            return 1;
        }
        return REQUIRES_VECTORS && (vectorsOff() != 0 || vectorBytes() == 0) ? 1 : 0;
    }

    @Override
    @Uninterruptible(reason = "No isolate exists yet.")
    public void verifyHostSupportsArchitectureEarlyOrExit() {
        if (verifyHostSupportsArchitectureEarly() != 0) {
            write(STANDARD_ERROR, REFUSAL.get(), LibC.strlen(REFUSAL.get()));
            LibC.exit(1);
        }
    }

    /** A crash report lists them. */
    @Override
    public EnumSet<?> buildtimeCPUFeatures() {
        return BASELINE;
    }

    /** Every start asks, for a kind of dispatch that this back end never emits. So Linux is not troubled. */
    @Override
    public EnumSet<?> determineHostCPUFeatures() {
        return BASELINE;
    }

    @Override
    public void enableFeatures(Architecture architecture, LoweringProvider lowering) {
        throw new UnsupportedOperationException("rvcrypto's images compile nothing at run time");
    }

    @CFunction(value = "rvcrypto_hwprobe", transition = CFunction.Transition.NO_TRANSITION)
    private static native long hwprobe(long key);

    @CFunction(value = "rvcrypto_vectors_off", transition = CFunction.Transition.NO_TRANSITION)
    private static native int vectorsOff();

    @CFunction(value = "rvcrypto_vector_bytes", transition = CFunction.Transition.NO_TRANSITION)
    private static native int vectorBytes();

    @CFunction(transition = CFunction.Transition.NO_TRANSITION)
    private static native long write(int file, CCharPointer bytes, UnsignedWord length);
}
