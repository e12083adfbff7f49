// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.trace;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.rvcrypto.graal.test.machine.KernelCall;
import org.rvcrypto.graal.test.machine.Machine;

/**
 * The bytes that one call may touch.
 *
 * @param constants the length of the constant at each position in the code
 */
record Bounds(List<KernelCall.Region> regions, NavigableMap<Integer, Integer> constants) {
    /** One access must lie within one buffer, one constant, or the part of the stack that the kernel holds at this moment. */
    boolean allow(long address, long bytes, boolean store, long stackPointer) {
        if (within(address, bytes, stackPointer, KernelCall.STACK_POINTER - stackPointer)) {
            return true;
        }
        for (KernelCall.Region region : regions) {
            if (within(address, bytes, region.address(), region.length())) {
                return !store || region.isWritable();
            }
        }
        Map.Entry<Integer, Integer> constant = constants.floorEntry((int) (address - Machine.CODE_ADDRESS));
        return !store && constant != null && within(address, bytes, Machine.CODE_ADDRESS + constant.getKey(), constant.getValue());
    }

    /** For a message: relative to whatever starts nearest. */
    String describe(long address) {
        NavigableMap<Long, String> starts = new TreeMap<>(Map.of(KernelCall.STACK_POINTER, "the entry sp", Machine.CODE_ADDRESS, "the code"));
        regions.forEach(region -> starts.put(region.address(), "buffer " + regions.indexOf(region) + " of " + region.length() + " bytes"));
        constants.forEach((position, length) -> starts.put(Machine.CODE_ADDRESS + position, "a constant of " + length + " bytes"));
        long nearest = Collections.min(starts.keySet(), Comparator.comparingLong(start -> Math.abs(address - start)));
        return String.format("%s %+d", starts.get(nearest), address - nearest);
    }

    private static boolean within(long address, long bytes, long start, long length) {
        return address >= start && address - start <= length - bytes;
    }
}
