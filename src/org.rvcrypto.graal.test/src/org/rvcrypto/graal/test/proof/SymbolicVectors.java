// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.proof;

import static org.junit.Assert.assertEquals;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The vector unit of a {@link SymbolicRun}, with a VLEN of 128. Its elements have 32 bits, or 64 where an instruction widens or narrows. */
final class SymbolicVectors {
    static final int BYTES = 16;

    private static final int BITS = Integer.SIZE;
    private static final int LANES = BYTES / Integer.BYTES;

    /** It is known modulo 2 to the power of its bits. */
    private record Element(Exact value, int bits) {
    }

    private final SymbolicRun run;
    private final Algebra algebra;
    /** By the place of an int among all registers. A wide element lies at the place of its low half. */
    private final Map<Integer, Element> file = new HashMap<>();
    private int length;

    SymbolicVectors(SymbolicRun run) {
        this.run = run;
        algebra = run.algebra;
    }

    void execute(List<String> words) {
        String name = words.getFirst();
        String target = words.get(1);
        switch (name) {
            case "vsetvli" -> {
                int most = LANES * Integer.parseInt(words.get(4).substring(1));
                length = words.get(2).equals("zero") ? most : (int) Math.min(most, run.known(words.get(2)));
                run.set(target, Exact.of(length));
            }
            case "vl4re8.v" -> {
                List<Exact> longs = run.get(run.known(words.get(2)), 2 * LANES);
                IntStream.range(0, longs.size()).forEach(i -> file.put(place(target) + 2 * i, new Element(longs.get(i), 2 * BITS)));
            }
            case "vle32.v", "vlse32.v" -> write(target, BITS, i -> run.getInt(address(words, i)));
            case "vse32.v", "vsse32.v" -> IntStream.range(0, length).forEach(i -> run.putInt(address(words, i), narrow(target, i)));
            case "vmv.s.x" -> file.put(place(target), new Element(run.value(words.get(2)), BITS));
            case "vmv.x.s" -> run.set(target, algebra.signed(narrow(words.get(2), 0), BITS));
            case "vmv.v.i" -> write(target, BITS, _ -> run.value(words.get(2)));
            case "vslidedown.vi" -> write(target, BITS, i -> i + 1 < length ? narrow(words.get(2), i + 1) : Exact.of(0));
            default -> write(target, name.startsWith("vw") ? 2 * BITS : BITS, i -> compute(name, target, words.get(2), words.get(3), i));
        }
    }

    private Exact compute(String name, String target, String left, String right, int i) {
        return switch (name.substring(0, name.indexOf('.'))) {
            case "vadd" -> algebra.sumOfInts(narrow(left, i), narrow(right, i));
            case "vsub" -> narrow(left, i).minus(narrow(right, i));
            case "vand" -> algebra.masked(narrow(left, i), run.known(right));
            case "vsrl" -> algebra.quotient(unsigned(left, i), (int) run.known(right));
            case "vsra" -> algebra.quotient(algebra.signed(narrow(left, i), BITS), (int) run.known(right));
            case "vmul" -> algebra.lowProduct(narrow(left, i), narrow(right, i), BITS);
            case "vmulhu" -> algebra.highProduct(narrow(left, i), narrow(right, i), BITS);
            case "vnsrl" -> algebra.quotient(algebra.unsigned(wide(left, i)), (int) run.known(right));
            case "vwaddu" -> (name.endsWith(".wv") ? wide(left, i) : unsigned(left, i)).plus(unsigned(right, i));
            case "vwmulu" -> algebra.product(unsigned(left, i), unsigned(right, i));
            case "vwmaccu" -> wide(target, i).plus(algebra.product(unsigned(left, i), unsigned(right, i)));
            default -> throw new AssertionError("the proof knows no such instruction");
        };
    }

    private long address(List<String> words, int i) {
        return run.known(words.get(2)) + i * (words.size() > 3 ? run.known(words.get(3)) : Integer.BYTES);
    }

    private void write(String register, int bits, IntFunction<Exact> element) {
        List<Exact> values = IntStream.range(0, length).mapToObj(element).toList();
        IntStream.range(0, length).forEach(i -> file.put(place(register) + i * bits / BITS, new Element(values.get(i), bits)));
    }

    /** An integer register or an immediate stands for every element. */
    private Exact narrow(String operand, int i) {
        if (!operand.startsWith("v")) {
            return run.value(operand);
        }
        assertEquals(operand + " holds elements of these bits", BITS, file.get(place(operand) + i).bits);
        return file.get(place(operand) + i).value;
    }

    private Exact unsigned(String operand, int i) {
        return algebra.remainder(narrow(operand, i), BITS);
    }

    private Exact wide(String register, int i) {
        Element element = file.get(place(register) + 2 * i);
        return element.bits > BITS ? element.value : algebra.ofFields(unsigned(register, 2 * i), unsigned(register, 2 * i + 1).shiftLeft(BITS));
    }

    private static int place(String register) {
        return Integer.parseInt(register.substring(1)) * LANES;
    }
}
