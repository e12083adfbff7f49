// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.curve.field;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.rvcrypto.graal.kernel.formula.Term;

/** A sum of small multiples of variables. It costs nothing until {@link FieldCode} needs its value. */
public sealed class Sum permits Sum.Variable {
    /** A number in the frame, whose limbs always keep these bounds. */
    public static final class Variable extends Sum {
        public final int offset;
        final Bounds bounds;

        Variable(int offset, Bounds bounds) {
            super(new LinkedHashMap<>());
            this.offset = offset;
            this.bounds = bounds;
            terms.put(this, 1);
        }
    }

    final Map<Variable, Integer> terms;

    private Sum(Map<Variable, Integer> terms) {
        this.terms = terms;
    }

    public Sum plus(Sum other) {
        Map<Variable, Integer> all = new LinkedHashMap<>(terms);
        other.terms.forEach((variable, times) -> all.merge(variable, times, Integer::sum));
        return new Sum(all);
    }

    public Sum minus(Sum other) {
        return plus(other.times(-1));
    }

    public Sum times(int factor) {
        Map<Variable, Integer> all = new LinkedHashMap<>(terms);
        all.replaceAll((_, times) -> times * factor);
        return new Sum(all);
    }

    Bounds bounds() {
        return terms.entrySet().stream().map(term -> term.getKey().bounds.times(term.getValue())).reduce(Bounds::plus).orElseThrow();
    }

    /** Multiples of one size are summed before they are scaled, and the positive ones come first. */
    Term limb(Function<Variable, Term> limbOf) {
        Map<Integer, List<Variable>> bySize = terms.keySet().stream().sorted(Comparator.comparing(variable -> terms.get(variable) < 0))
                .collect(Collectors.groupingBy(variable -> Math.abs(terms.get(variable)), LinkedHashMap::new, Collectors.toList()));
        Term total = null;
        for (Map.Entry<Integer, List<Variable>> group : bySize.entrySet()) {
            int sign = Integer.signum(terms.get(group.getValue().getFirst()));
            Term part = limbOf.apply(group.getValue().getFirst());
            for (Variable variable : group.getValue().subList(1, group.getValue().size())) {
                part = terms.get(variable) * sign > 0 ? part.plus(limbOf.apply(variable)) : part.minus(limbOf.apply(variable));
            }
            part = scaled(part, group.getKey());
            total = total == null ? sign > 0 ? part : part.negated() : sign > 0 ? total.plus(part) : total.minus(part);
        }
        return total;
    }

    private static Term scaled(Term value, int factor) {
        if (Integer.bitCount(factor) == 1) {
            return value.shiftLeft(Integer.numberOfTrailingZeros(factor));
        }
        return value.shiftAndAdd(Integer.numberOfTrailingZeros(Integer.highestOneBit(factor)), scaled(value, factor - Integer.highestOneBit(factor)));
    }
}
