// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime;

/**
 * All that an application knows of a routine by itself. Its descriptor stays behind, with the assembler.
 *
 * @param index its place among all routines, of which the intrinsics come first
 * @param name the one in properties, logs and profiles
 * @param isIntrinsic whether it replaces crypto of the JDK's, and may be turned off. The others work on arrays.
 */
public record RoutineId(int index, String name, boolean isIntrinsic) {
    /** A set of intrinsics is a long. */
    public long bit() {
        return isIntrinsic ? 1L << index : 0;
    }

    public boolean isIn(long intrinsics) {
        return (intrinsics & bit()) != 0;
    }
}
