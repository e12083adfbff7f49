// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.isa;

import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** What a CPU may have beyond RV64I. The number is the extension's bit in hwprobe's IMA_EXT_0 key. */
public enum Extension {
    M, A, F, D, C,
    V(2),
    ZBA(3), ZBB(4), ZBS(5), ZBC(7), ZICOND(35),
    ZBKB(8), ZBKC(9), ZBKX(10), ZKND(11), ZKNE(12), ZKNH(13),
    ZVBB(17), ZVBC(18), ZVKB(19), ZVKG(20), ZVKNED(21), ZVKNHA(22), ZVKNHB(23),
    /** No instructions: misaligned scalar loads and stores run at full speed. It says nothing of vector elements. */
    FAST_MISALIGNED;

    /** What Linux distributions ask of every riscv64 CPU. */
    public static final Set<Extension> RV64GC = Collections.unmodifiableSet(EnumSet.of(M, A, F, D, C));

    private final long hwprobeMask;

    Extension() {
        hwprobeMask = 0;
    }

    Extension(int hwprobeBit) {
        hwprobeMask = 1L << hwprobeBit;
    }

    /** Zero if the IMA_EXT_0 key has no bit for it. */
    public long hwprobeMask() {
        return hwprobeMask;
    }

    boolean isIn(long hwprobeBits) {
        return (hwprobeBits & hwprobeMask) != 0;
    }

    public boolean isVector() {
        return this == V || name().startsWith("ZV");
    }

    /** The smaller extension that this one contains whole, if there is one. */
    public Optional<Extension> subset() {
        return Optional.ofNullable(switch (this) {
            case ZBC -> ZBKC;
            case ZVBB -> ZVKB;
            case ZVKNHB -> ZVKNHA;
            default -> null;
        });
    }

    /** These extensions, RV64GC and everything that they contain. */
    public static Set<Extension> onBaseline(Collection<Extension> extensions) {
        Set<Extension> all = EnumSet.copyOf(RV64GC);
        for (Extension extension : extensions) {
            all.add(extension);
            all.add(extension.subset().orElse(extension));
        }
        return all;
    }

    /** A bit for each, by its ordinal. */
    public static long bits(Collection<Extension> extensions) {
        long bits = 0;
        for (Extension extension : extensions) {
            bits |= 1L << extension.ordinal();
        }
        return bits;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
