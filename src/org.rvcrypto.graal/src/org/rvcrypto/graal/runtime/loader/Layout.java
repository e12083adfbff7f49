// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.loader;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import jdk.vm.ci.hotspot.HotSpotVMConfigAccess;
import jdk.vm.ci.meta.DeoptimizationAction;
import jdk.vm.ci.meta.DeoptimizationReason;
import jdk.vm.ci.meta.JavaKind;
import jdk.vm.ci.meta.MetaAccessProvider;
import org.rvcrypto.graal.runtime.isa.Extension;
import org.rvcrypto.graal.runtime.loader.linux.Unavailable;

/**
 * What changes the instructions of a root, and not only its numbers. Roots are prepared for each.
 *
 * @param bitManipulation whether the Java code around the kernels uses Zba and Zbb
 */
public record Layout(References references, boolean compactHeaders, boolean bitManipulation) {
    /** How the heap holds them: in 64 bits, in 32 that are shifted, or in 32 that are shifted and added to a base. */
    public enum References { WIDE, ZERO_BASED, HEAP_BASED }

    private static final List<String> CONSTANTS = List.of("markWord::klass_shift", "markWord::unlocked_value", "CodeInstaller::VERIFIED_ENTRY",
            "CodeInstaller::UNVERIFIED_ENTRY", "CodeInstaller::EXCEPTION_HANDLER_ENTRY", "CodeInstaller::DEOPT_HANDLER_ENTRY",
            "CodeInstaller::FRAME_COMPLETE", "CodeInstaller::ENTRY_BARRIER_PATCH");

    public static Layout of(HotSpotVMConfigAccess vm, Set<Extension> extensions) throws Unavailable {
        if (!vm.getFlag("UseCompressedClassPointers", Boolean.class)) {
            throw new Unavailable("no code is prepared for the deprecated -XX:-UseCompressedClassPointers");
        }
        References references = !vm.getFlag("UseCompressedOops", Boolean.class) ? References.WIDE
                : VmValue.data(vm, "Universe_narrow_oop_base") == 0 ? References.ZERO_BASED : References.HEAP_BASED;
        return new Layout(references, vm.getFlag("UseCompactObjectHeaders", Boolean.class),
                extensions.contains(Extension.ZBA) && extensions.contains(Extension.ZBB));
    }

    /** A hash of the numbers that roots take for granted, since every JDK 25 so far agrees on them. */
    public static long premises(HotSpotVMConfigAccess vm, MetaAccessProvider metaAccess) {
        long hash = Fingerprint.mix(VmValue.offset(vm, "oopDesc::_mark"), VmValue.offset(vm, "oopDesc::_metadata._klass"));
        hash = Fingerprint.mix(hash, VmValue.data(vm, "arrayOopDesc_length_offset_in_bytes"));
        for (String name : CONSTANTS) {
            hash = Fingerprint.mix(hash, vm.getConstant(name, Long.class));
        }
        for (JavaKind kind : List.of(JavaKind.Byte, JavaKind.Char, JavaKind.Int, JavaKind.Long, JavaKind.Object)) {
            hash = Fingerprint.mix(hash, metaAccess.getArrayBaseOffset(kind));
        }
        for (DeoptimizationReason reason : DeoptimizationReason.values()) {
            hash = Fingerprint.mix(hash, metaAccess.encodeDeoptActionAndReason(DeoptimizationAction.None, reason, 0).asInt());
        }
        return hash;
    }

    public Set<Extension> extensions() {
        return Extension.onBaseline(bitManipulation ? List.of(Extension.ZBA, Extension.ZBB) : List.of());
    }

    public String packName() {
        return "roots-" + references.name().toLowerCase(Locale.ROOT).replace('_', '-') + (compactHeaders ? "-compact" : "")
                + (bitManipulation ? "-zbb" : "");
    }
}
