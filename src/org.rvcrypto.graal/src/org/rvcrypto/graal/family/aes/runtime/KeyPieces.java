// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes.runtime;

import java.util.Arrays;
import jdk.internal.misc.Unsafe;

/** What the plugin of AES's key schedule leaves to bytecode: a root can neither store a reference nor make an array of arrays. */
public final class KeyPieces {
    /** A schedule has so many more ints than its key has bytes. */
    public static final int EXTRA_INTS = 28;

    private KeyPieces() {
    }

    /** Stands in for the JDK's {@code getRounds}, and sees to it that the cipher has two schedules of the right length. */
    static int rounds(int keyBytes) {
        Room.make(cipher(), schedulesOffset(), keyBytes + EXTRA_INTS);
        return keyBytes / 4 + 6;
    }

    /** Becomes the cipher that is being initialised. The interpreter needs none, since it goes on in the JDK's code. */
    private static Object cipher() {
        return null;
    }

    /** Becomes the offset of the field sessionK. */
    private static long schedulesOffset() {
        return 0;
    }

    /** A class of its own, so that it stays a call. */
    private static final class Room {
        /** Old schedules are erased here, or else overwritten by the kernel. */
        static void make(Object cipher, long offset, int ints) {
            if (cipher == null || offset == 0) {
                return;
            }
            int[][] old = (int[][]) Unsafe.getUnsafe().getReference(cipher, offset);
            if (old == null || old[0].length != ints || old[1].length != ints) {
                Unsafe.getUnsafe().putReferenceRelease(cipher, offset, new int[][] {new int[ints], new int[ints]});
                for (int i = 0; old != null && i < old.length; i++) {
                    Arrays.fill(old[i], 0);
                }
            }
        }
    }
}
