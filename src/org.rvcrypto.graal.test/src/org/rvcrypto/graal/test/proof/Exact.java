// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.proof;

import static org.junit.Assert.assertTrue;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * An integer that depends on the inputs: a sum of multiples of {@link Symbol}s, with bounds that hold for all inputs.
 *
 * @param terms the constant is the multiple of {@link Symbol#ONE}
 */
record Exact(Map<Symbol, BigInteger> terms, BigInteger low, BigInteger high) {
    static Exact of(long constant) {
        return of(BigInteger.valueOf(constant));
    }

    static Exact of(BigInteger constant) {
        return of(Symbol.ONE).times(constant);
    }

    static Exact of(Symbol symbol) {
        return new Exact(Map.of(symbol, BigInteger.ONE), symbol.low, symbol.high);
    }

    /** Low first, each so many bits above the last. */
    static Exact join(List<Exact> parts, int bits) {
        return IntStream.range(0, parts.size()).mapToObj(i -> parts.get(i).shiftLeft(i * bits)).reduce(Exact::plus).orElseThrow();
    }

    boolean isConstant() {
        return terms.keySet().stream().allMatch(symbol -> symbol == Symbol.ONE);
    }

    BigInteger constant() {
        assertTrue("a number that must be the same for all inputs is not", isConstant());
        return terms.getOrDefault(Symbol.ONE, BigInteger.ZERO);
    }

    Exact plus(Exact other) {
        Map<Symbol, BigInteger> sum = new HashMap<>(terms);
        other.terms.forEach((symbol, times) -> sum.merge(symbol, times, (left, right) -> left.add(right).signum() == 0 ? null : left.add(right)));
        return new Exact(sum, low.add(other.low), high.add(other.high));
    }

    Exact minus(Exact other) {
        return plus(other.times(BigInteger.ONE.negate()));
    }

    Exact times(BigInteger factor) {
        Map<Symbol, BigInteger> scaled = new HashMap<>(factor.signum() == 0 ? Map.of() : terms);
        scaled.replaceAll((_, times) -> times.multiply(factor));
        return new Exact(scaled, low.multiply(factor).min(high.multiply(factor)), low.multiply(factor).max(high.multiply(factor)));
    }

    Exact shiftLeft(int bits) {
        return times(BigInteger.ONE.shiftLeft(bits));
    }

    /** What all its multiples have in common, or 0 for zero. */
    BigInteger content() {
        return terms.values().stream().reduce(BigInteger.ZERO, BigInteger::gcd);
    }

    /** By a divisor of its {@link #content}. */
    Exact over(BigInteger divisor) {
        Map<Symbol, BigInteger> scaled = new HashMap<>(terms);
        scaled.replaceAll((_, times) -> times.divide(divisor));
        return new Exact(scaled, floor(low.negate(), divisor).negate(), floor(high, divisor));
    }

    /** With bounds that know how its quotients depend on their dividends. */
    Exact tightened() {
        BigInteger[] bounds = Symbol.bounds(terms);
        return within(bounds[0], bounds[1]).within(bounds[0].signum() < 0 ? Symbol.leastKeepingCarries(terms) : bounds[0], bounds[1]);
    }

    Exact within(BigInteger least, BigInteger most) {
        return new Exact(terms, low.max(least), high.min(most));
    }

    boolean liesWithin(BigInteger least, BigInteger most) {
        return low.compareTo(least) >= 0 && high.compareTo(most) <= 0;
    }

    private static BigInteger floor(BigInteger value, BigInteger divisor) {
        return value.subtract(value.mod(divisor)).divide(divisor);
    }
}
