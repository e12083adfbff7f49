// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.asm;

/** The A extension. A load-reserved takes the zero register as its source. */
public enum AtomicOp {
    LR(0x02), SC(0x03), AMOSWAP(0x01), AMOADD(0x00), AMOXOR(0x04), AMOAND(0x0c), AMOOR(0x08),
    AMOMIN(0x10), AMOMAX(0x14), AMOMINU(0x18), AMOMAXU(0x1c);

    /** In the order of the aq and rl bits. */
    public enum Ordering { RELAXED, RELEASE, ACQUIRE, ACQUIRE_RELEASE }

    private final int funct5;

    AtomicOp(int funct5) {
        this.funct5 = funct5;
    }

    int encode(int bits, Ordering ordering, int rd, int address, int source) {
        if (bits != 32 && bits != 64 || this == LR && source != 0) {
            throw new AssemblerException("no " + this + " of " + bits + " bits with source x" + source);
        }
        return Encoding.formatR(Encoding.AMO, bits == 32 ? 2 : 3, funct5 << 2 | ordering.ordinal(), rd, address, source);
    }
}
