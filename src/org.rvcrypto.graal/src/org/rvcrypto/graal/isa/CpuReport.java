// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.isa;

import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What Linux says of the CPU.
 *
 * @param hwprobe the value of each key that riscv_hwprobe knew; empty where the system call is missing
 * @param vectorsOff whether prctl has turned the vector unit off, which hwprobe does not reflect
 */
public record CpuReport(Map<Long, Long> hwprobe, boolean vectorsOff) {
    public static final long KEY_EXTENSIONS = 4;
    /** Replaced in Linux 6.11 by {@link #KEY_MISALIGNED_SCALAR}. */
    public static final long KEY_CPU_PERFORMANCE = 5;
    public static final long KEY_MISALIGNED_SCALAR = 9;
    public static final List<Long> KEYS = List.of(KEY_EXTENSIONS, KEY_CPU_PERFORMANCE, KEY_MISALIGNED_SCALAR);

    private static final long MISALIGNED_MASK = 7;
    private static final long MISALIGNED_FAST = 3;

    public CpuReport {
        hwprobe = Map.copyOf(hwprobe);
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
        boolean vectors = !vectorsOff && usable.contains(Extension.V);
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
