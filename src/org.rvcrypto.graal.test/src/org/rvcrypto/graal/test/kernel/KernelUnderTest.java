// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.kernel;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.rvcrypto.graal.catalogue.Catalogue;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.runtime.isa.Extension;
import org.rvcrypto.graal.test.machine.KernelCall;
import org.rvcrypto.graal.test.machine.Machine;
import org.rvcrypto.graal.test.machine.QemuCpu;
import org.rvcrypto.graal.test.support.TestTools;

/** A kernel of the catalogue, at one VLEN if it uses vectors. */
record KernelUnderTest(Routine routine, Kernel kernel, int vlen) {
    private static final List<Integer> VLENS = List.of(128, 256, 512, 1024);

    /**
     * Every kernel that takes a length, or those whose names match -Drvcrypto.test.kernels=REGEX. Two-pass GCM only calls kernels that are tested on
     * their own, so outside the long sweeps each pair runs at one VLEN, and the pairs take turns.
     */
    static List<KernelUnderTest> all() {
        return ofKind(false);
    }

    /** The same for the kernels that do whole operations. */
    static List<KernelUnderTest> whole() {
        return ofKind(true);
    }

    private static List<KernelUnderTest> ofKind(boolean whole) {
        List<KernelUnderTest> all = new ArrayList<>();
        for (Routine intrinsic : Catalogue.INTRINSICS) {
            for (Kernel kernel : SelfContained.kernels(intrinsic)) {
                List<Integer> vlens = kernel.needs().contains(Extension.V) ? VLENS : List.of(0);
                if (kernel.calledParts() > 0 && !TestTools.all()) {
                    vlens = List.of(vlens.get(all.size() % vlens.size()));
                }
                vlens.forEach(vlen -> all.add(new KernelUnderTest(intrinsic, kernel, vlen)));
            }
        }
        all.removeIf(each -> !each.isWanted() || each.routine.isWhole() != whole);
        return all;
    }

    boolean isWanted() {
        return Pattern.compile(System.getProperty("rvcrypto.test.kernels", "")).matcher(toString()).find();
    }

    Machine start(String... qemuOptions) throws IOException, InterruptedException {
        Machine machine = new Machine(QemuCpu.exactlyFor(kernel, vlen), qemuOptions);
        machine.load(kernel.assemble());
        return machine;
    }

    /** Rounds the length down to what the routine takes. */
    KernelCall check(Machine machine, KernelCall.Placement placement, int length, int variant, Inputs.Fill fill, long secretSeed) {
        KernelCall call = new KernelCall(machine, placement, secretSeed);
        Inputs inputs = new Inputs(length - length % Oracle.of(routine).granule(), variant, fill, secretSeed);
        try {
            Oracle.of(routine).exercise().check(call, inputs);
        } catch (AssertionError e) {
            throw new AssertionError(this + ", " + inputs + ", " + placement + ": " + e.getMessage(), e);
        }
        return call;
    }

    @Override
    public String toString() {
        return routine + "/" + kernel + (vlen == 0 ? "" : "/vlen" + vlen);
    }
}
