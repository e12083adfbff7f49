// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.proof;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;

import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The arithmetic of one proof. The same product or quotient always gets the same {@link Symbol}, so that a carry which is taken cancels. */
final class Algebra {
    /** What a quotient takes out of its dividend before it gives the rest a symbol. Each is sound, and keeps another kind of bound tight. */
    enum Splitting {
        /** Only a dividend that is a multiple as a whole. */
        NOTHING,
        /** The terms that the divisor divides. */
        TERMS,
        /** The whole part of every multiple, which shows when a product's low half is known. Each high half then gets a symbol of its own. */
        MULTIPLES
    }

    /** A number over a power of two, rounded down. */
    private record Shifted(Exact value, int bits) {
    }

    private final Splitting splitting;
    private final Map<Object, Symbol> known = new HashMap<>();
    /** The dividend of each quotient, and the upper part of each sum of two bit fields. */
    private final Map<Symbol, Shifted> dividends = new HashMap<>();
    private final Map<Map<Symbol, BigInteger>, Shifted> upperParts = new HashMap<>();

    private final Map<Symbol, String> origins = new HashMap<>();
    /** The instruction that is running, for messages. */
    String origin;

    Algebra(Splitting splitting) {
        this.splitting = splitting;
    }

    Exact input(BigInteger low, BigInteger high) {
        return Exact.of(new Symbol(low, high, List.of()));
    }

    Exact input(long low, long high) {
        return input(BigInteger.valueOf(low), BigInteger.valueOf(high));
    }

    Exact bits(int count) {
        return input(BigInteger.ZERO, BigInteger.ONE.shiftLeft(count).subtract(BigInteger.ONE));
    }

    Exact product(Exact left, Exact right) {
        if (left.isConstant() || right.isConstant()) {
            return left.isConstant() ? right.times(left.constant()) : left.times(right.constant());
        }
        List<Exact> factors = List.of(left.tightened().over(left.content()), right.tightened().over(right.content()));
        return Exact.of(known.computeIfAbsent(new HashSet<>(List.of(factors.getFirst().terms(), factors.getLast().terms())), _ -> {
            List<BigInteger> corners = Stream.of(factors.getFirst().low(), factors.getFirst().high())
                    .flatMap(one -> Stream.of(one.multiply(factors.getLast().low()), one.multiply(factors.getLast().high()))).sorted().toList();
            return new Symbol(corners.getFirst(), corners.getLast(), factors);
        })).times(left.content().multiply(right.content()));
    }

    /** If one lies below all bits of the other, a later quotient of the sum is one of the other. Null if neither does. */
    Exact ofFields(Exact left, Exact right) {
        boolean leftIsUpper = left.content().getLowestSetBit() > right.content().getLowestSetBit();
        Exact upper = leftIsUpper ? left : right;
        Exact lower = leftIsUpper ? right : left;
        int bits = upper.content().getLowestSetBit();
        if (lower.low().signum() < 0 || lower.high().bitLength() > bits) {
            return null;
        }
        Exact sum = upper.plus(lower);
        upperParts.put(sum.terms(), new Shifted(upper.over(BigInteger.ONE.shiftLeft(bits)), bits));
        return sum;
    }

    /** Rounded down. */
    Exact quotient(Exact dividend, int bits) {
        if (upperParts.get(dividend.terms()) instanceof Shifted(Exact upper, int below) && below <= bits && below > 0) {
            return quotient(upper, bits - below);
        }
        Exact whole = dividend.tightened();
        BigInteger least = whole.low().shiftRight(bits);
        BigInteger most = whole.high().shiftRight(bits);
        if (least.equals(most)) {
            return Exact.of(least);
        }
        BigInteger content = whole.content();
        Exact even = Exact.of(0);
        Exact odd = Exact.of(0);
        for (Map.Entry<Symbol, BigInteger> term : whole.terms().entrySet()) {
            BigInteger nearest = term.getValue().add(BigInteger.ONE.shiftLeft(bits).shiftRight(1)).shiftRight(bits);
            BigInteger high = splitting == Splitting.MULTIPLES || (splitting == Splitting.TERMS ? term.getValue() : content).getLowestSetBit() >= bits
                    ? nearest : BigInteger.ZERO;
            even = even.plus(Exact.of(term.getKey()).times(high));
            odd = odd.plus(Exact.of(term.getKey()).times(term.getValue().subtract(high.shiftLeft(bits))));
        }
        return (odd.terms().isEmpty() ? even : even.plus(ofOddTerms(odd.terms().equals(whole.terms()) ? whole : odd.tightened(), bits)))
                .within(least, most);
    }

    private Exact ofOddTerms(Exact dividend, int bits) {
        if (upperParts.get(dividend.terms()) instanceof Shifted(Exact upper, int below) && below <= bits && below > 0) {
            return quotient(upper, bits - below);
        } else if (dividend.low().shiftRight(bits).equals(dividend.high().shiftRight(bits))) {
            return Exact.of(dividend.low().shiftRight(bits));
        }
        int shared = dividend.content().getLowestSetBit();
        Exact reduced = dividend.over(BigInteger.ONE.shiftLeft(shared));
        if (reduced.terms().size() == 1 && reduced.terms().containsValue(BigInteger.ONE)
                && dividends.get(reduced.terms().keySet().iterator().next()) instanceof Shifted(Exact inner, int earlier)) {
            return ofOddTerms(inner, earlier + bits - shared);
        }
        Symbol quotient = known.computeIfAbsent(List.of(reduced.terms(), bits - shared), _ -> Symbol.quotient(reduced, bits - shared));
        origins.putIfAbsent(quotient, origin);
        dividends.putIfAbsent(quotient, new Shifted(reduced, bits - shared));
        return Exact.of(quotient);
    }

    /** Intervals would not see that a number which is added to an int only where that is negative leaves the larger ones alone. */
    Exact sumOfInts(Exact left, Exact right) {
        BigInteger added = right.high();
        boolean lifts = right.terms().size() == 1 && right.low().signum() == 0 && left.low().signum() < 0 && added.equals(right.content())
                && quotient(signed(left, Integer.SIZE), Integer.SIZE - 1).times(added.negate()).terms().equals(right.terms());
        return lifts ? left.plus(right).within(left.low().add(added).min(BigInteger.ZERO), left.high().max(added.subtract(BigInteger.ONE)))
                : left.plus(right);
    }

    Exact remainder(Exact dividend, int bits) {
        Exact quotient = quotient(dividend, bits);
        Exact rest = (quotient.isConstant() ? dividend.tightened() : dividend).minus(quotient.shiftLeft(bits));
        return rest.within(BigInteger.ZERO, BigInteger.ONE.shiftLeft(bits).subtract(BigInteger.ONE));
    }

    /** What a register holds if this number is put into it. So is the next. */
    Exact unsigned(Exact value) {
        return remainder(value, Long.SIZE);
    }

    Exact signed(Exact value) {
        return signed(value, Long.SIZE);
    }

    Exact signed(Exact value, int bits) {
        Exact half = Exact.of(1).shiftLeft(bits - 1);
        return remainder(value.plus(half), bits).minus(half);
    }

    /** The low half of a product is the same for both signs, but its symbol must be the one that the high half has. */
    Exact lowProduct(Exact left, Exact right, int bits) {
        UnaryOperator<Exact> eitherWay = value -> value.tightened().liesWithin(BigInteger.ONE.shiftLeft(bits - 1).negate(),
                BigInteger.ONE.shiftLeft(bits - 1).subtract(BigInteger.ONE)) ? value : remainder(value, bits);
        return product(eitherWay.apply(left), eitherWay.apply(right));
    }

    Exact highProduct(Exact left, Exact right, int bits) {
        Exact high = quotient(product(remainder(left, bits), remainder(right, bits)), bits);
        return splitting == Splitting.MULTIPLES && !high.isConstant() ? Exact.of(new Symbol(high.low(), high.high(), List.of(high))) : high;
    }

    Exact masked(Exact value, long mask) {
        if (value.isConstant()) {
            return Exact.of(value.constant().longValue() & mask);
        } else if (value.liesWithin(BigInteger.ONE.negate(), BigInteger.ZERO)) {
            return value.times(BigInteger.valueOf(-mask));
        } else if (mask >= 0 && Long.bitCount(mask + 1) == 1) {
            return remainder(value, Long.bitCount(mask));
        }
        assertEquals("a mask of low bits or of high bits", 1, Long.bitCount(-mask));
        int dropped = Long.numberOfTrailingZeros(mask);
        return quotient(unsigned(value), dropped).shiftLeft(dropped);
    }

    /** Modulo the prime, it must be a polynomial in the inputs alone. It is then right for all of them if it is for some random ones. */
    void assertFreeOfQuotients(String what, Exact value, BigInteger prime) {
        opened(value, new HashMap<>()).terms().forEach((symbol, times) -> {
            if (times.mod(prime).signum() != 0) {
                assertFalse(what + " depends on an overflow at " + origins.get(symbol), dividends.containsKey(symbol));
                symbol.factors.forEach(factor -> assertFreeOfQuotients(what, factor, prime));
            }
        });
    }

    /** Without the symbols that only stand for other numbers. */
    private static Exact opened(Exact value, Map<Symbol, Exact> known) {
        Exact sum = Exact.of(0);
        for (Symbol symbol : value.terms().keySet()) {
            if (!known.containsKey(symbol)) {
                known.put(symbol, symbol.factors.size() == 1 ? opened(symbol.factors.getFirst(), known) : Exact.of(symbol));
            }
            sum = sum.plus(known.get(symbol).times(value.terms().get(symbol)));
        }
        return sum;
    }

    /**
     * The difference must be a multiple of the prime whatever the inputs and the quotients are, as if those were independent. It is a
     * polynomial in them, so it is so if it vanishes at a random point, but for a chance below 2^-120. A lost carry is a quotient that stays.
     */
    void assertCongruent(String what, Exact left, Exact right, BigInteger prime) {
        Exact difference = left.minus(right);
        List<String> suspects = difference.terms().entrySet().stream().filter(term -> term.getValue().mod(prime).signum() != 0)
                .map(term -> origins.get(term.getKey())).filter(Objects::nonNull).sorted().toList();
        assertEquals(what + " is not congruent to the exact result; see " + suspects, BigInteger.ZERO,
                at(difference, new HashMap<>(Map.of(Symbol.ONE, BigInteger.ONE)), prime, new SecureRandom()));
    }

    private static BigInteger at(Exact value, Map<Symbol, BigInteger> point, BigInteger prime, Random random) {
        BigInteger sum = BigInteger.ZERO;
        for (Map.Entry<Symbol, BigInteger> term : value.terms().entrySet()) {
            if (!point.containsKey(term.getKey())) {
                point.put(term.getKey(), term.getKey().factors.stream().map(factor -> at(factor, point, prime, random)).reduce(BigInteger::multiply)
                        .orElseGet(() -> new BigInteger(prime.bitLength() + Long.SIZE, random)));
            }
            sum = sum.add(point.get(term.getKey()).multiply(term.getValue()));
        }
        return sum.mod(prime);
    }
}
