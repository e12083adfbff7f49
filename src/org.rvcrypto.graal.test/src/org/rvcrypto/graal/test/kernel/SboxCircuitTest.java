// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.kernel;

import static org.junit.Assert.assertEquals;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import jdk.vm.ci.code.Register;
import org.junit.Test;
import org.rvcrypto.graal.family.aes.common.SboxCircuit;
import org.rvcrypto.graal.kernel.Kernel;

/** The gates, in as many registers as the cipher offers, against the definition in FIPS 197 at every input. */
public class SboxCircuitTest {
    private static final List<Register> INPUTS = Kernel.USABLE.subList(0, 8);
    /** The cipher keeps one for its key pointer. */
    private static final List<Register> OTHERS = Kernel.USABLE.subList(8, Kernel.USABLE.size() - 1);

    @Test
    public void forward() {
        SboxCircuit<Register> circuit = new SboxCircuit<>(true, INPUTS, OTHERS);
        for (int x = 0; x < 256; x++) {
            assertEquals("input " + x, sboxWithoutConstant(x), evaluate(circuit, x));
        }
    }

    @Test
    public void inverse() {
        SboxCircuit<Register> circuit = new SboxCircuit<>(false, INPUTS, OTHERS);
        for (int x = 0; x < 256; x++) {
            assertEquals("output " + x, x, evaluate(circuit, sboxWithoutConstant(x)));
        }
    }

    private static int evaluate(SboxCircuit<Register> circuit, int input) {
        Map<Register, Integer> bits = new HashMap<>();
        for (int bit = 0; bit < 8; bit++) {
            bits.put(INPUTS.get(bit), input >> bit & 1);
        }
        for (SboxCircuit.Gate<Register> gate : circuit.gates()) {
            int left = bits.get(gate.left());
            int right = bits.get(gate.right());
            bits.put(gate.result(), switch (gate.op()) {
                case XOR -> left ^ right;
                case AND -> left & right;
                case OR -> left | right;
                default -> throw new AssertionError(gate);
            });
        }
        return IntStream.range(0, 8).map(bit -> bits.get(circuit.outputs().get(bit)) << bit).sum();
    }

    private static int sboxWithoutConstant(int x) {
        int reciprocal = IntStream.range(0, 256).filter(y -> product(x, y) == 1).findAny().orElse(0);
        int twice = reciprocal << 8 | reciprocal;
        return (twice ^ twice >> 4 ^ twice >> 5 ^ twice >> 6 ^ twice >> 7) & 0xff;
    }

    private static int product(int x, int y) {
        int sum = 0;
        for (int bit = 7; bit >= 0; bit--) {
            sum = sum << 1 ^ (sum >> 7) * 0x11b ^ (y >> bit & 1) * x;
        }
        return sum;
    }
}
