// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.proof;

import static org.junit.Assert.assertTrue;

import java.math.BigInteger;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;

/** An unknown of a proof: an input, a product of two numbers, or the quotient of one by a power of two. A carry is such a quotient. */
final class Symbol {
    private static final AtomicLong MADE = new AtomicLong();

    static final Symbol ONE = new Symbol(BigInteger.ONE, BigInteger.ONE, List.of());

    /** Bounds are worked out in fixed point. */
    private static final int FRACTION_BITS = 1 << 12;

    final BigInteger low;
    final BigInteger high;
    /** Those of a product. */
    final List<Exact> factors;
    /** The same number over symbols that are no quotients, in fixed point. A quotient is its dividend less a remainder, over the divisor. */
    private Map<Symbol, BigInteger> expansion = Map.of(this, BigInteger.ONE.shiftLeft(FRACTION_BITS));

    /** Of a quotient: the same over the symbols of its dividend. */
    private Map<Symbol, BigInteger> definition;
    private final long age = MADE.incrementAndGet();

    Symbol(BigInteger low, BigInteger high, List<Exact> factors) {
        this.low = low;
        this.high = high;
        this.factors = factors;
    }

    static Symbol quotient(Exact dividend, int bits) {
        Symbol quotient = new Symbol(dividend.low().shiftRight(bits), dividend.high().shiftRight(bits), List.of());
        Symbol remainder = new Symbol(BigInteger.ZERO, BigInteger.ONE.shiftLeft(bits).subtract(BigInteger.ONE), List.of());
        quotient.definition = dividend.minus(Exact.of(remainder)).shiftLeft(FRACTION_BITS - bits).terms();
        quotient.expansion = expand(dividend.minus(Exact.of(remainder)).terms());
        quotient.expansion.replaceAll((_, times) -> {
            assertTrue("the fixed point has too few bits", times.getLowestSetBit() >= bits);
            return times.shiftRight(bits);
        });
        return quotient;
    }

    static BigInteger[] bounds(Map<Symbol, BigInteger> terms) {
        return boundsInFixedPoint(expand(terms));
    }

    /** Another lower bound. It opens only the quotients that are taken off, newest first, and so knows that a carry is not negative. */
    static BigInteger leastKeepingCarries(Map<Symbol, BigInteger> terms) {
        NavigableMap<Symbol, BigInteger> open = new TreeMap<>(Comparator.comparingLong(symbol -> symbol.age));
        terms.forEach((symbol, times) -> open.put(symbol, times.shiftLeft(FRACTION_BITS)));
        for (Symbol symbol = open.isEmpty() ? null : open.lastKey(); symbol != null; symbol = open.lowerKey(symbol)) {
            if (symbol.definition != null && open.get(symbol).signum() < 0 && open.get(symbol).getLowestSetBit() >= FRACTION_BITS / 2) {
                BigInteger times = open.remove(symbol);
                symbol.definition.forEach((part, share) -> open.merge(part, share.multiply(times).shiftRight(FRACTION_BITS), BigInteger::add));
            }
        }
        return boundsInFixedPoint(open)[0];
    }

    private static BigInteger[] boundsInFixedPoint(Map<Symbol, BigInteger> terms) {
        BigInteger least = BigInteger.ZERO;
        BigInteger most = BigInteger.ZERO;
        for (Map.Entry<Symbol, BigInteger> term : terms.entrySet()) {
            boolean rises = term.getValue().signum() > 0;
            least = least.add(term.getValue().multiply(rises ? term.getKey().low : term.getKey().high));
            most = most.add(term.getValue().multiply(rises ? term.getKey().high : term.getKey().low));
        }
        return new BigInteger[] {least.negate().shiftRight(FRACTION_BITS).negate(), most.shiftRight(FRACTION_BITS)};
    }

    private static Map<Symbol, BigInteger> expand(Map<Symbol, BigInteger> terms) {
        Map<Symbol, BigInteger> sum = new HashMap<>();
        terms.forEach((symbol, times) -> symbol.expansion.forEach((part, share) -> sum.merge(part, share.multiply(times), BigInteger::add)));
        sum.values().removeIf(times -> times.signum() == 0);
        return sum;
    }
}
