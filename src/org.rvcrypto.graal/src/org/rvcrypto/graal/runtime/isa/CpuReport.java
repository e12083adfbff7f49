// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.isa;

import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What Linux says of the CPU.
 *
 * @param hwprobe the value of each key that riscv_hwprobe knew; empty where the system call fails
 * @param hwprobeErrno why it fails, or 0
 * @param vectorFault null if there is none
 * @param vectorBytes VLEN / 8, or {@link #UNKNOWN} where no vector instruction has run
 */
public record CpuReport(Map<Long, Long> hwprobe, int hwprobeErrno, VectorFault vectorFault, int vectorBytes) {
    /** A machine, as a JVM or an image reaches it. */
    public interface Source {
        /** Adds the key's value if Linux knows it. Returns the call's errno, or 0. */
        int hwprobe(long key, Map<Long, Long> answers);

        /** By prctl, which hwprobe does not reflect. */
        boolean hasVectorsTurnedOff();

        /** VLMAX for bytes, by a vsetvli that RVV 0.7.1 answers with 0. */
        int vectorBytes();

        /** As uname gives it. */
        String release();
    }

    public static final int UNKNOWN = -1;
    public static final long KEY_VENDOR = 0;
    public static final long KEY_ARCHITECTURE = 1;
    public static final long KEY_EXTENSIONS = 4;
    /** Replaced in Linux 6.11 by {@link #KEY_MISALIGNED_SCALAR}. */
    public static final long KEY_CPU_PERFORMANCE = 5;
    public static final long KEY_MISALIGNED_SCALAR = 9;
    public static final List<Long> KEYS = List.of(KEY_VENDOR, KEY_ARCHITECTURE, KEY_EXTENSIONS, KEY_CPU_PERFORMANCE, KEY_MISALIGNED_SCALAR);

    private static final long MISALIGNED_MASK = 7;
    private static final long MISALIGNED_FAST = 3;
    private static final long T_HEAD = 0x5b7;
    private static final int SHORTEST_VECTOR_BYTES = 16;
    private static final int LONGEST_VECTOR_BYTES = 128;

    public CpuReport {
        hwprobe = Map.copyOf(hwprobe);
    }

    /** It runs a vector instruction only where the kernels would, were nothing wrong with the unit. */
    public static CpuReport ask(Source machine, CpuOverrides overrides) {
        Map<Long, Long> answers = new HashMap<>();
        int errno = 0;
        for (long key : KEYS) {
            errno = machine.hwprobe(key, answers);
        }
        boolean forced = overrides.with().contains(Extension.V);
        if (machine.hasVectorsTurnedOff()) {
            return new CpuReport(answers, errno, VectorFault.TURNED_OFF, UNKNOWN);
        } else if (hasDraftVectors(answers.getOrDefault(KEY_VENDOR, 0L), answers.getOrDefault(KEY_ARCHITECTURE, 0L))) {
            return new CpuReport(answers, errno, VectorFault.DRAFT, UNKNOWN);
        } else if (!forced && !Extension.V.isIn(answers.getOrDefault(KEY_EXTENSIONS, 0L)) || overrides.without().contains(Extension.V)) {
            return new CpuReport(answers, errno, null, UNKNOWN);
        }
        int bytes = machine.vectorBytes();
        VectorFault fault = bytes == 0 ? VectorFault.DRAFT : bytes > LONGEST_VECTOR_BYTES ? VectorFault.TOO_LONG
                : bytes > SHORTEST_VECTOR_BYTES && !forced && spoilsLongVectors(machine.release()) ? VectorFault.SPOILED_BY_SIGNALS : null;
        return new CpuReport(answers, errno, fault, bytes == 0 ? UNKNOWN : bytes);
    }

    /** T-Head's C906 and C910, which Linux itself knows by these numbers. */
    public static boolean hasDraftVectors(long vendor, long architecture) {
        return vendor == T_HEAD && architecture == 0;
    }

    private static boolean spoilsLongVectors(String release) {
        String padded = release.concat("--");
        return padded.startsWith("6.8.") && padded.charAt(4) <= '4' && !Character.isDigit(padded.charAt(5));
    }

    /** The extensions as reported. AT_HWCAP is no source: vendor kernels set its V bit for the incompatible RVV 0.7.1. */
    public Set<Extension> reported() {
        return Extension.onBaseline(named());
    }

    /** The extensions that code may use, once the owner has had a say. One that is turned off no longer vouches for its subset. */
    public Set<Extension> usable(CpuOverrides overrides) {
        Set<Extension> named = named();
        named.addAll(overrides.with());
        named.removeAll(overrides.without());
        Set<Extension> usable = Extension.onBaseline(named);
        boolean vectors = vectorFault == null && usable.contains(Extension.V);
        for (Extension each : Extension.values()) {
            if (overrides.without().contains(each) || each.subset().isPresent() && overrides.without().contains(each.subset().get())
                    || !vectors && each.isVector()) {
                usable.remove(each);
            }
        }
        return usable;
    }

    private Set<Extension> named() {
        long bits = hwprobe.getOrDefault(KEY_EXTENSIONS, 0L);
        Set<Extension> found = EnumSet.noneOf(Extension.class);
        for (Extension each : Extension.values()) {
            if (each.isIn(bits)) {
                found.add(each);
            }
        }
        long misaligned = hwprobe.getOrDefault(KEY_MISALIGNED_SCALAR, hwprobe.getOrDefault(KEY_CPU_PERFORMANCE, 0L) & MISALIGNED_MASK);
        if (misaligned == MISALIGNED_FAST) {
            found.add(Extension.FAST_MISALIGNED);
        }
        return found;
    }
}
