// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.proof;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.math.BigInteger;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.Test;
import org.rvcrypto.graal.family.curve.Curves;
import org.rvcrypto.graal.family.curve.field.Bounds;
import org.rvcrypto.graal.family.curve.field.Field;
import org.rvcrypto.graal.family.curve.field.Primitive;
import org.rvcrypto.graal.kernel.Kernel;

/**
 * No field kernel loses a carry, for any input within its contract. Each is run as emitted, on symbols: its result must be congruent to the
 * exact one, and keep its bounds.
 */
public class FieldProofTest {
    private static final long RESULT = 1L << 32;
    private static final long FIRST = 2L << 32;
    private static final long SECOND = 3L << 32;

    @Test
    public void everyPrimitiveOfEveryCurve() throws Exception {
        Set<BigInteger> moduli = new HashSet<>();
        for (Kernel kernel : Curves.FAMILY.routines().stream().flatMap(routine -> routine.kernels().stream()).toList()) {
            SymbolicRun.Program program = SymbolicRun.Program.of(kernel);
            program.leaves().forEach((leaf, entry) -> {
                prove((Primitive) leaf, program, entry);
                moduli.add(((Primitive) leaf).field().modulus());
            });
        }
        assertEquals("the fields of 25519, and of P-256 and P-384 with their orders", 5, moduli.size());
    }

    /** Each fault shows on a few inputs at most, or only near the bounds. */
    @Test
    public void everyDroppedCarryIsFound() throws Exception {
        SymbolicRun.Program program = SymbolicRun.Program.of(Curves.X25519.kernels().getLast());
        Primitive product = product(program);
        Consumer<SymbolicRun.Program> proof = faulty -> prove(product, faulty, program.leaves().get(product));
        Set<Long> positions = prove(product, program, program.leaves().get(product));
        program.assertEachFails(positions, "(?:c\\.)?srai (\\w+), .*", "addi $1, zero, 0", proof);
        program.assertEachFails(positions, "mulh (.*)", "mulhu $1", proof);
    }

    @Test
    public void factorsBeyondTheContractAreFound() throws Exception {
        SymbolicRun.Program program = SymbolicRun.Program.of(Curves.X25519.kernels().getLast());
        Primitive product = product(program);
        Field field = product.field();
        Field heavier = new Field(field.modulus(), field.limbs(), field.bits(), field.fold(), field.weight() + 1);
        assertThrows(AssertionError.class, () -> prove(new Primitive(heavier, product.kind(), 0), program, program.leaves().get(product)));
    }

    private static Primitive product(SymbolicRun.Program program) {
        return program.leaves().keySet().stream().map(Primitive.class::cast).filter(each -> each.kind() == Primitive.Kind.MULTIPLY).findFirst()
                .orElseThrow();
    }

    /** Returns the positions that ran. */
    private static Set<Long> prove(Primitive primitive, SymbolicRun.Program program, int entry) {
        Field field = primitive.field();
        SymbolicRun run = new SymbolicRun(program, Algebra.Splitting.TERMS);
        Exact first = place(run, FIRST, field, primitive.operands());
        Exact second = place(run, SECOND, field, primitive.operands());
        run.call(entry, RESULT, FIRST, SECOND);
        Exact result = primitive.result() == null ? Exact.join(run.get(RESULT, field.words()).stream().map(run.algebra::unsigned).toList(), Long.SIZE)
                : Exact.join(bounded(run, primitive), field.bits());
        Exact expected = switch (primitive.kind()) {
            case MULTIPLY, SQUARE -> run.algebra.product(first, primitive.kind() == Primitive.Kind.SQUARE ? first : second)
                    .times(field.radix().modInverse(field.modulus()));
            case SCALE -> first.times(BigInteger.valueOf(primitive.scale()));
            default -> first;
        };
        run.algebra.assertCongruent(primitive.toString(), result, expected, field.modulus());
        if (primitive.kind() == Primitive.Kind.NORMALISE) {
            assertTrue("one subtraction and two additions suffice", first.liesWithin(field.modulus().negate(), field.modulus().shiftLeft(1)
                    .subtract(BigInteger.ONE)));
        }
        return run.positions;
    }

    /** Without bounds, it is in whole words. */
    private static Exact place(SymbolicRun run, long address, Field field, Bounds bounds) {
        int count = bounds == null ? field.words() : field.limbs();
        run.put(address, IntStream.range(0, count).mapToObj(i -> bounds == null
                ? run.algebra.bits(Math.min(Long.SIZE, field.modulus().bitLength() - i * Long.SIZE))
                : i < count - 1 ? run.algebra.input(bounds.low(), bounds.high()) : run.algebra.input(bounds.topLow(), bounds.topHigh())).toList());
        return Exact.join(run.get(address, count), bounds == null ? Long.SIZE : field.bits());
    }

    /** The top limb of a normalised number follows from the range of its value, which intervals cannot see. */
    private static List<Exact> bounded(SymbolicRun run, Primitive primitive) {
        Bounds bounds = primitive.result();
        List<Exact> limbs = run.get(RESULT, primitive.field().limbs()).stream().map(run.algebra::signed).toList();
        for (int i = 0; i < limbs.size() - (primitive.kind() == Primitive.Kind.NORMALISE ? 1 : 0); i++) {
            boolean isTop = i == limbs.size() - 1;
            assertTrue(primitive + ": limb " + i + " lies from " + limbs.get(i).low() + " to " + limbs.get(i).high(),
                    limbs.get(i).liesWithin(BigInteger.valueOf(isTop ? bounds.topLow() : bounds.low()), BigInteger.valueOf(isTop ? bounds.topHigh()
                            : bounds.high())));
        }
        return limbs;
    }
}
