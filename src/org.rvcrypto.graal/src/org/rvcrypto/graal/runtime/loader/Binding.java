// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.loader;

/** The ways in which a number of this process stands in prepared code. Each has a fixed length, whatever the number. */
public enum Binding {
    /** The 12 bits of a load, an addition or a shift. */
    IMMEDIATE,
    /** The 12 bits of a store. */
    STORE_OFFSET,
    /** The 20 bits of a lui. */
    UPPER,
    /** Eight bytes of data. */
    WORD;

    /** What a number stands for. */
    public enum Source { VM_VALUE, KERNEL, GUARD, METHOD_SLOT }

    /** @throws IllegalArgumentException if the number does not fit */
    public void apply(byte[] code, int position, long value) {
        if (this == WORD) {
            put(code, position, Long.BYTES, -1, value);
            return;
        }
        int spare = Long.SIZE - (this == UPPER ? 20 : 12);
        if (value << spare >> spare != value) {
            throw new IllegalArgumentException(value + " does not fit into its instruction");
        } else if (this == IMMEDIATE) {
            put(code, position, Integer.BYTES, 0xfff00000, value << 20);
        } else if (this == UPPER) {
            put(code, position, Integer.BYTES, 0xfffff000, value << 12);
        } else {
            put(code, position, Integer.BYTES, 0xfe000f80, value >> 5 << 25 | (value & 31) << 7);
        }
    }

    private static void put(byte[] code, int position, int length, long mask, long bits) {
        for (int i = 0; i < length; i++) {
            code[position + i] ^= (byte) ((code[position + i] ^ bits >> i * Byte.SIZE) & mask >> i * Byte.SIZE);
        }
    }
}
