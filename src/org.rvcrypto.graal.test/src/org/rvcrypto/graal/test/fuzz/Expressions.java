// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.fuzz;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Makes random expressions over the variables in scope. */
final class Expressions {
    record Variable(Type type, String name, boolean assignable) {
    }

    private static final Pattern HOLE = Pattern.compile("[$#][A-Z]|@[A-Z][12]");
    private static final Map<Type, List<String>> FORMS = Type.ALL.stream().collect(Collectors.toMap(type -> type, Operators::of));

    private final Random random;
    private final List<Variable> scope;

    /** The scope has a variable of every type, and may change between calls. */
    Expressions(Random random, List<Variable> scope) {
        this.random = random;
        this.scope = scope;
    }

    /** One operator, over operands of one at most. A deeper tree would hide more wrong values than it made. */
    String any(Type type) {
        return fill(pick(FORMS.get(type)), true);
    }

    String throwing(Type type) {
        return fill(pick(Operators.throwing(type)), false);
    }

    String variable(Type type) {
        return pick(scope.stream().filter(variable -> variable.type == type).toList()).name;
    }

    /** A field or an array element of {@link Heap}. */
    String place(Type type) {
        return switch (random.nextInt(7)) {
            case 0 -> "heap." + type.keyword + "Field";
            case 1 -> "heap." + type.keyword + "Volatile";
            case 2 -> "Heap." + type.keyword + "Static";
            case 3 -> "heap." + type.keyword + "s[" + (Heap.length(type) - random.nextInt(1, 4 + Heap.MARGIN_BYTES / type.bytes * 2)) + "]";
            case 4 -> "heap." + type.keyword + "s[(" + variable(Type.INT) + " & 127) + " + random.nextInt(4) + "]";
            default -> "heap." + type.keyword + "s[" + variable(Type.INT) + " & 7]";
        };
    }

    /** Fills the holes of a form as {@link Operators} describes them. */
    String fill(String form, boolean nested) {
        Map<String, String> variables = new HashMap<>();
        return HOLE.matcher(form).replaceAll(match -> switch (match.group()) {
            case "#N" -> Integer.toString(random.nextBoolean() ? random.nextInt(-1, 66) : pick(List.of(1, 2, 3, 8, 11, 12, 16, 31, 32, 48, 63)));
            case "#R" -> pick(List.of("<", "<=", ">", ">=", "==", "!="));
            default -> {
                Type type = Type.of(match.group().charAt(1));
                yield switch (match.group().charAt(0)) {
                    case '#' -> type.literal(random);
                    case '@' -> variables.computeIfAbsent(match.group(), _ -> variableBesides(type, variables.values()));
                    default -> operand(type, nested);
                };
            }
        });
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** An operator over one variable twice mostly folds away. */
    private String variableBesides(Type type, Collection<String> used) {
        List<String> others = scope.stream().filter(each -> each.type == type && !used.contains(each.name)).map(Variable::name).toList();
        return others.isEmpty() ? variable(type) : pick(others);
    }

    private String operand(Type type, boolean nested) {
        int choice = random.nextInt(20);
        if (nested && (choice < 6 || type == Type.BOOLEAN && choice < 16)) {
            return "(" + fill(pick(FORMS.get(type)), false) + ")";
        }
        if (type == Type.BOOLEAN && choice < 12) {
            char letter = pick(List.of('I', 'I', 'L', 'L', 'F', 'D'));
            return fill("(@" + letter + "1 #R @" + letter + "2)", false);
        }
        return choice == 19 ? type.literal(random) : choice == 18 ? place(type) : variable(type);
    }
}
