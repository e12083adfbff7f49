// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.bignum.runtime;

/**
 * The array of longs on which the kernel of modPow works: a header, numbers in slots, and steps. A number has limbs of 59 bits, low first, in
 * two or more blocks. It is below twice the modulus, and that is below a quarter of what the limbs can hold.
 *
 * <p>A call takes the last step that is left, and returns how many are then left. It squares the number in one slot some times,
 * multiplies it by one slot out of several, and puts it into another. Each product is Montgomery's, with nothing subtracted at its end.
 */
public final class PowerWork {
    public static final int LIMB_BITS = 59;
    public static final int BLOCK_LIMBS = 6;

    /** The header: the limbs of a number, -1 / modulus in the top 59 bits, and the count of steps. */
    public static final int LIMBS = 0;
    public static final int INVERSE = 1;
    public static final int STEPS_LEFT = 2;
    public static final int HEADER = 3;

    public static final int MODULUS = 0;
    /** The kernel's own three slots, which are zero between calls. */
    public static final int FACTOR = 1;
    public static final int PRODUCT = 2;
    public static final int FIRST_FREE = 4;
    /** The steps come where this slot would. */
    public static final int SLOTS = FIRST_FREE + 19;

    /** The bytes of a step. Only the first is a secret. */
    public static final int WANTED = 0;
    public static final int FIRST_READ = 1;
    public static final int LAST_READ = 2;
    public static final int SQUARINGS = 3;
    public static final int SOURCE = 4;
    public static final int TARGET = 5;

    private PowerWork() {
    }

    /** The index of a slot's first limb. */
    public static int at(int slot, int limbs) {
        return HEADER + slot * limbs;
    }

    /** In the order of its bytes. */
    public static long step(int wanted, int firstRead, int lastRead, int squarings, int source, int target) {
        return wanted | firstRead << 8 | lastRead << 16 | (long) squarings << 24 | (long) source << 32 | (long) target << 40;
    }

    /** For the header, from the lowest limb. Each step of Newton's method doubles the bits that are right. */
    public static long inverse(long limb) {
        long inverse = limb;
        for (int bits = 3; bits < LIMB_BITS; bits *= 2) {
            inverse *= 2 - limb * inverse;
        }
        return -inverse << Long.SIZE - LIMB_BITS;
    }
}
