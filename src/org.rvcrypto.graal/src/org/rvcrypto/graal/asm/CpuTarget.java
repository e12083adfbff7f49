// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.asm;

import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import jdk.vm.ci.code.TargetDescription;
import jdk.vm.ci.riscv64.RISCV64;
import jdk.vm.ci.riscv64.RISCV64.CPUFeature;
import org.rvcrypto.graal.runtime.isa.Extension;

/**
 * The only thing that gates instructions and kernels: JVMCI's target description, which can name IMAFDCV alone, and beside it the set of
 * all other extensions.
 */
public final class CpuTarget {
    private static final Map<Extension, CPUFeature> JVMCI_FEATURES = new EnumMap<>(Map.of(Extension.M, CPUFeature.M, Extension.A,
            CPUFeature.A, Extension.F, CPUFeature.F, Extension.D, CPUFeature.D, Extension.C, CPUFeature.C, Extension.V, CPUFeature.V));

    private final TargetDescription description;
    private final Set<Extension> companion = EnumSet.noneOf(Extension.class);

    /** Fills the description's feature set, which JVMCI leaves empty. */
    public CpuTarget(TargetDescription description, Set<Extension> extensions) {
        this.description = description;
        features().clear();
        features().add(CPUFeature.I);
        for (Extension extension : extensions) {
            if (JVMCI_FEATURES.containsKey(extension)) {
                features().add(JVMCI_FEATURES.get(extension));
            } else {
                companion.add(extension);
            }
        }
    }

    /** A target that belongs to no VM, so that any host can emit for it. */
    public static CpuTarget of(Set<Extension> extensions) {
        return new CpuTarget(new TargetDescription(new RISCV64(EnumSet.noneOf(CPUFeature.class)), true, 16, 4096, true), extensions);
    }

    public TargetDescription description() {
        return description;
    }

    EnumSet<CPUFeature> features() {
        return ((RISCV64) description.arch).getFeatures();
    }

    public boolean has(Extension extension) {
        CPUFeature feature = JVMCI_FEATURES.get(extension);
        return feature == null ? companion.contains(extension) : features().contains(feature);
    }

    public Set<Extension> extensions() {
        Set<Extension> all = EnumSet.allOf(Extension.class);
        all.removeIf(extension -> !has(extension));
        return all;
    }
}
