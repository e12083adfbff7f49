// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.svm.runtime;

import com.oracle.svm.core.Uninterruptible;
import com.oracle.svm.core.annotate.Substitute;
import com.oracle.svm.core.annotate.TargetClass;
import com.oracle.svm.core.c.CGlobalData;
import com.oracle.svm.core.c.CGlobalDataFactory;
import com.oracle.svm.core.headers.LibC;
import com.oracle.svm.core.riscv64.RISCV64CPUFeatureAccess;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.graalvm.nativeimage.c.function.CFunction;
import org.graalvm.nativeimage.c.type.CCharPointer;
import org.graalvm.word.UnsignedWord;
import org.rvcrypto.graal.isa.CpuReport;
import org.rvcrypto.graal.isa.Extension;

/** What an image asks Linux about the CPU. */
final class Cpu {
    /** The builder's check, which is the first thing that main does, knows no extension but V. */
    @TargetClass(RISCV64CPUFeatureAccess.class)
    static final class EarlyCheck {
        /** This too is compiled for the raised baseline, so it keeps to what no extension has a shorter form for. */
        @Substitute
        @Uninterruptible(reason = "No isolate exists yet.")
        public void verifyHostSupportsArchitectureEarlyOrExit() {
            if (REQUIRED != 0) {
                long reported = hwprobe(CpuReport.KEY_EXTENSIONS);
                if (reported == UNKNOWN) {
                    refuse();
                }
                if ((reported & REQUIRED) != REQUIRED) {
                    refuse();
                }
                if (REQUIRES_VECTORS && vectorsOff() != 0) {
                    refuse();
                }
            }
        }
    }

    static final long UNKNOWN = -1;
    static final long REQUIRED = Baseline.chosen().required().stream().mapToLong(Extension::hwprobeMask).sum();
    static final boolean REQUIRES_VECTORS = Baseline.chosen().required().stream().anyMatch(Extension::isVector);

    private static final int STANDARD_ERROR = 2;
    private static final CGlobalData<CCharPointer> REFUSAL = CGlobalDataFactory.createCString("rvcrypto: this program was built for CPUs with "
            + Baseline.chosen().required().stream().map(Extension::toString).collect(Collectors.joining(", "))
            + ", and Linux does not offer all of those here. Built without -march, it runs on every riscv64 CPU.\n");

    private Cpu() {
    }

    static CpuReport probe() {
        Map<Long, Long> answers = new HashMap<>();
        for (long key : CpuReport.KEYS) {
            long value = hwprobe(key);
            if (value != UNKNOWN) {
                answers.put(key, value);
            }
        }
        return new CpuReport(answers, vectorsOff() != 0);
    }

    @Uninterruptible(reason = "No isolate exists yet.")
    static void refuse() {
        write(STANDARD_ERROR, REFUSAL.get(), LibC.strlen(REFUSAL.get()));
        LibC.exit(1);
    }

    @CFunction(value = "rvcrypto_hwprobe", transition = CFunction.Transition.NO_TRANSITION)
    static native long hwprobe(long key);

    @CFunction(value = "rvcrypto_vectors_off", transition = CFunction.Transition.NO_TRANSITION)
    static native int vectorsOff();

    @CFunction(transition = CFunction.Transition.NO_TRANSITION)
    private static native long write(int file, CCharPointer bytes, UnsignedWord length);
}
