// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes.common;

import static org.rvcrypto.graal.asm.RegisterOp.*;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.rvcrypto.graal.asm.RegisterOp;
import org.rvcrypto.graal.kernel.formula.Term;

/**
 * The S-box and its inverse as gates on eight bit planes, without the constant of the affine map: S(x) + 0x63 and S^-1(x + 0x63).
 *
 * <p>Both invert in the tower GF(((2^2)^2)^2), as 1/x = x^16 / N with the norm N = x^17 in GF(16). Let g = 3^17, which generates GF(16).
 * The coordinates of x over GF(16) are Tr(ax) and Tr(bx), with the trace onto that field. Karatsuba's method on both lower levels needs
 * nine bits of each factor v: the traces onto GF(2) of v g^i, for i = 0, 1 or 2 modulo 5. The factor 1/N is first scaled by d.
 * The affine map is part of the bottom layer going forward, and of the top layer going back.
 * <pre>
 *           a     b     d     top layer  norm and its reciprocal  products  bottom layer  made twice  gates
 * forward   3^49  3^24  g^4   18         9 + 31                   18        25            2           103
 * inverse   3^36  3^6   g^3   17         9 + 31                   18        27            2           104
 * </pre>
 *
 * <p>The lists are the output of a randomised search, which ranked the choices of a, b and d by their gates. The norm is the product of
 * the coordinates plus a linear part, most of which vanishes when the right ones of its nine ANDs become ORs. The GF(16) inverter came
 * from a depth-first search and a random walk among correct circuits. Each linear layer was grown greedily, by the sum that brings its
 * targets nearest, with random ties; those with more inputs than outputs were found transposed. Annealing then chose an order in which
 * 23 registers suffice, if two sums are made twice instead of being kept, and no gate reads the one before it.
 *
 * @param <R> the kind of register that holds a plane
 */
public final class SboxCircuit<R> {
    /** From x0 to x7, the lowest bit first, to y0 to y7. */
    private static final String FORWARD = """
            t0=x5^x4 t1=x5^x3 t2=t0^x7 t3=t1^x1 t4=x6^x5 t5=t3^x2 t6=t3^x6 t7=x7|x0 t8=t4^x0 t9=t2|t5 t10=t5^t8 t11=t3^t2
            t12=t6^t0 t13=t10^x1 t14=x2^t7 t15=t7^t13 t16=t11^x0 t17=t13^x7 t18=t9^t15 t19=t12^t13 t20=t17&t11 t21=t19^t2
            t22=t16^t5 t23=t21&t8 t24=t20^t18 t25=t0&t22 t26=t11^t10 t27=t25^t20 t28=t19|t10 t29=t13&t16 t30=t23^t24 t31=t29^t27
            t32=t12&t26 t33=t9^t28 t34=t32^t31 t35=t6|t4 t36=t33^t34 t37=t35^t31 t38=t30&t36 t39=t14^t29 t40=t38^t37 t41=t39^t33
            t42=t40^t30 t43=t38|t41 t44=t42|t38 t45=t42&t41 t46=t36&t41 t47=t45^t30 t48=t44^t46 t49=t47&t30 t50=t48&t40 t51=t4^x0
            t52=t50^t36 t53=t49^t43 t54=t2&t52 t55=t5&t48 t56=t19^t2 t57=t13&t47 t58=t19&t48 t59=t47^t53 t60=t16&t47 t61=x0&t53
            t62=t47^t48 t63=t17&t59 t64=x7&t53 t65=t52^t48 t66=t51&t52 t67=t22&t62 t68=t52^t53 t69=t55^t66 t70=t66^t61 t71=t57^t54
            t72=t56&t65 t73=t12&t62 t74=t62^t68 t75=t0&t68 t76=t64^t72 t77=t73^t75 y1=t76^t71 t78=t73^t54 t79=t69^y1 t80=t4&t68
            t81=t6&t74 t82=t26&t74 t83=t55^t80 t84=t76^t63 t85=t67^t82 t86=t57^t64 t87=t83^t82 t88=t78^t81 y2=t86^t77 y0=t85^t79
            t89=t10&t65 t90=t58^y0 t91=t11&t59 y4=t88^t90 y5=t84^t90 t92=t60^y4 t93=t91^t85 t94=t70^t92 y6=t93^t92 y3=t87^t94
            y7=t89^t94""";

    private static final String INVERSE = """
            t0=x4^x2 t1=x5^x0 t2=t0^x5 t3=x2&t0 t4=t1^x1 t5=t2^x1 t6=x7^x6 t7=t5^x2 t8=t6^x0 t9=t7^x6 t10=t1^x3 t11=t9^t0
            t12=t9^t8 t13=x1&t11 t14=t4^x2 t15=t11^t10 t16=t1&t10 t17=t15^t8 t18=t14^t2 t19=t6^t16 t20=t3^t16 t21=t7|t17
            t22=t2|t12 t23=t18&t8 t24=t4|t15 t25=t23^t22 t26=t23^t24 t27=t14&t9 t28=t20^t13 t29=t21^t25 t30=x1^t13 t31=t12^t10
            t32=t28^t29 t33=t27^t30 t34=t5|t31 t35=t26^t33 t36=t34^t29 t37=t35&t32 t38=t19^t22 t39=t37^t36 t40=t38^t33 t41=t39^t35
            t42=t37|t40 t43=t41|t37 t44=t41&t40 t45=t32&t40 t46=t44^t35 t47=t43^t45 t48=t46&t35 t49=t47&t39 t50=t48^t42
            t51=t49^t32 t52=t50^t46 t53=t2&t46 t54=t12&t46 t55=t47^t46 t56=t8&t52 t57=t5&t55 t58=t18&t52 t59=t47^t51 t60=t11&t51
            t61=t4&t51 t62=t9&t50 t63=t11^t9 t64=t31&t55 t65=t1&t59 t66=t50^t51 t67=t62^t56 t68=x2&t66 t69=t10^t11 t70=t54^t62
            t71=t14&t50 t72=t63&t66 t73=t53^t58 t74=t55^t66 t75=t10&t47 t76=x1&t47 t77=t7&t74 t78=t75^t67 t79=t72^t67 t80=t17&t74
            t81=t71^t58 t82=t80^t79 t83=t64^t72 t84=t81^t82 t85=t76^t65 t86=t69&t59 t87=t85^t84 t88=t76^t61 t89=t78^t87
            t90=t57^t88 y4=t86^t89 t91=t68^t84 t92=t90^y4 t93=t83^t70 y1=t91^t92 y7=t73^t88 t94=t60^t83 y3=t93^y1 y5=t77^t92
            t95=t94^t89 y6=t87^y3 y2=y7^t95 y0=t82^t95""";

    private static final Map<Character, RegisterOp> OPERATORS = Map.of('^', XOR, '&', AND, '|', OR);

    public record Gate<T>(RegisterOp op, T result, T left, T right) {
    }

    private final List<Gate<R>> gates = new ArrayList<>();
    private final List<R> outputs;

    /** The first eight temporaries hold the inputs. The circuit may overwrite all these registers, and leaves its results among the others. */
    public SboxCircuit(boolean encrypt, List<R> temporaries, List<R> others) {
        List<Gate<String>> circuit = parse(encrypt ? FORWARD : INVERSE);
        Map<String, Gate<String>> lastReader = new HashMap<>();
        for (Gate<String> gate : circuit) {
            lastReader.put(gate.left(), gate);
            lastReader.put(gate.right(), gate);
        }
        Map<String, R> homes = new HashMap<>();
        Deque<R> freeTemporaries = new ArrayDeque<>(temporaries);
        for (int bit = 0; bit < 8; bit++) {
            homes.put("x" + bit, freeTemporaries.remove());
        }
        Deque<R> freeOthers = new ArrayDeque<>(others);
        for (Gate<String> gate : circuit) {
            for (String operand : List.of(gate.left(), gate.right())) {
                if (lastReader.get(operand) == gate && !isOutput(operand)) {
                    R home = homes.get(operand);
                    (temporaries.contains(home) ? freeTemporaries : freeOthers).add(home);
                }
            }
            R result = (isOutput(gate.result()) || freeTemporaries.isEmpty() ? freeOthers : freeTemporaries).remove();
            homes.put(gate.result(), result);
            gates.add(new Gate<>(gate.op(), result, homes.get(gate.left()), homes.get(gate.right())));
        }
        outputs = IntStream.range(0, 8).mapToObj(bit -> homes.get("y" + bit)).toList();
    }

    /** The same gates in a formula, on the planes from the lowest bit up. It needs 23 registers. */
    public static List<Term> apply(boolean encrypt, List<Term> planes) {
        planes.getFirst().formula().forgetConstants();
        Map<String, Term> wires = new HashMap<>();
        for (int bit = 0; bit < 8; bit++) {
            wires.put("x" + bit, planes.get(bit));
        }
        for (Gate<String> gate : parse(encrypt ? FORWARD : INVERSE)) {
            wires.put(gate.result(), wires.get(gate.left()).apply(gate.op(), wires.get(gate.right())));
        }
        return IntStream.range(0, 8).mapToObj(bit -> wires.get("y" + bit)).toList();
    }

    public List<Gate<R>> gates() {
        return List.copyOf(gates);
    }

    public List<R> outputs() {
        return outputs;
    }

    private static boolean isOutput(String wire) {
        return wire.startsWith("y");
    }

    private static List<Gate<String>> parse(String text) {
        List<Gate<String>> circuit = new ArrayList<>();
        for (String gate : text.replace('\n', ' ').split(" ")) {
            int equals = gate.indexOf('=');
            int operator = Math.max(gate.indexOf('^'), Math.max(gate.indexOf('&'), gate.indexOf('|')));
            RegisterOp op = OPERATORS.get(gate.charAt(operator));
            circuit.add(new Gate<>(op, gate.substring(0, equals), gate.substring(equals + 1, operator), gate.substring(operator + 1)));
        }
        return circuit;
    }
}
