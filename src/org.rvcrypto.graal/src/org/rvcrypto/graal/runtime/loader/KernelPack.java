// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.loader;

import java.util.ArrayList;
import java.util.List;
import jdk.internal.misc.Unsafe;
import org.rvcrypto.graal.runtime.JdkMethod;
import org.rvcrypto.graal.runtime.KernelStore;
import org.rvcrypto.graal.runtime.RoutineId;
import org.rvcrypto.graal.runtime.Tier;
import org.rvcrypto.graal.runtime.loader.linux.Gate;
import org.rvcrypto.graal.runtime.loader.linux.Stubs;
import org.rvcrypto.graal.runtime.selftest.Cases;
import org.rvcrypto.graal.runtime.selftest.KnownAnswer;

/**
 * The pack of all kernels, from which each goes into HotSpot's code cache when it is first wanted. A kernel's bytes begin with words that
 * are filled in here, and with the few instructions that count a call.
 */
public final class KernelPack implements KernelStore {
    public static final String NAME = "kernels";
    /** The word for the address of the routine's counter. */
    public static final int COUNTER = 0;
    /** The words for the kernels that this one calls. */
    public static final int CALLEES = 8;
    public static final int COUNTING_ENTRY = 32;
    public static final int ENTRY = 48;

    /** A guard begins with the jump that a fault resumes at. */
    public static final int GUARD_ENTRY = 4;

    /** The code that the loader itself needs, in the pack's order. */
    public enum Helper { GATE, RETURN_FALSE, GUARD, VECTOR_GUARD }

    /** @param clobbers a bit for each integer register that it writes */
    private record Stored(Tier tier, int clobbers, PackReader code) {
    }

    private final Stubs stubs;
    private final List<byte[]> helpers = new ArrayList<>();
    private final List<RoutineId> routines = new ArrayList<>();
    /** By the routine's index. */
    private final List<PackReader> answers = new ArrayList<>();
    private final List<PackReader> tiers = new ArrayList<>();
    private final long counters;
    /** The start and the end of each kernel in the code cache. It has a lock of its own. */
    private final List<long[]> placed = new ArrayList<>();

    KernelPack(PackReader pack, Stubs stubs) {
        this.stubs = stubs;
        for (int i = Helper.values().length; i > 0; i--) {
            helpers.add(pack.array());
        }
        for (int i = pack.u1(); i > 0; i--) {
            routines.add(new RoutineId(routines.size(), pack.string(), pack.flag()));
            answers.add(pack.section());
            tiers.add(pack.section());
        }
        counters = Unsafe.getUnsafe().allocateMemory(routines.size() * Long.BYTES);
        Unsafe.getUnsafe().setMemory(counters, routines.size() * Long.BYTES, (byte) 0);
    }

    byte[] helper(Helper helper) {
        return helpers.get(helper.ordinal());
    }

    @Override
    public List<RoutineId> routines() {
        return routines;
    }

    @Override
    public List<Tier> tiers(RoutineId routine) {
        List<Tier> all = new ArrayList<>();
        for (Stored kernel : read(routine)) {
            all.add(kernel.tier);
        }
        return all;
    }

    /** {@code Enum.valueOf} would start the machinery of method handles. */
    @Override
    public KnownAnswer knownAnswer(RoutineId routine) {
        PackReader pack = answers.get(routine.index()).copy();
        Class<?> type = JdkMethod.load(pack.string());
        Unsafe.getUnsafe().ensureClassInitialized(type);
        try {
            return new KnownAnswer((Cases) StaticField.value(type.getDeclaredField(pack.string())), pack.i8());
        } catch (NoSuchFieldException e) {
            throw new IllegalStateException(e);
        }
    }

    int clobbers(RoutineId routine, int tier) {
        return read(routine).get(tier).clobbers;
    }

    @Override
    public long place(RoutineId routine, int tier, long[] callees) {
        Stored kernel = read(routine).get(tier);
        byte[] code = kernel.code.array();
        Binding.WORD.apply(code, COUNTER, counter(routine));
        for (int i = 0; i < callees.length; i++) {
            Binding.WORD.apply(code, CALLEES + i * Long.BYTES, callees[i]);
        }
        long start = stubs.install("rvcrypto " + routine.name() + " (" + kernel.tier.name() + ")", code);
        synchronized (placed) {
            placed.add(new long[] {start, start + code.length});
        }
        return start + ENTRY;
    }

    /** It only grows. */
    List<long[]> placed() {
        synchronized (placed) {
            return new ArrayList<>(placed);
        }
    }

    @Override
    public long call(long entry, long[] registers) {
        return Gate.call(entry, registers);
    }

    @Override
    public long counter(RoutineId routine) {
        return counters + routine.index() * Long.BYTES;
    }

    private List<Stored> read(RoutineId routine) {
        PackReader pack = tiers.get(routine.index()).copy();
        List<Stored> kernels = new ArrayList<>();
        for (int i = pack.u1(); i > 0; i--) {
            String name = pack.string();
            long needs = pack.i8();
            List<Tier.Part> parts = new ArrayList<>();
            for (int j = pack.u1(); j > 0; j--) {
                parts.add(new Tier.Part(routines.get(pack.u1()), pack.flag() ? null : pack.string()));
            }
            kernels.add(new Stored(new Tier(name, needs, parts), pack.i4(), pack.copy()));
            pack.section();
        }
        return kernels;
    }
}
