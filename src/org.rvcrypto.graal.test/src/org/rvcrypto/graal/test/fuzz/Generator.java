// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.fuzz;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.rvcrypto.graal.test.fuzz.Expressions.Variable;

/**
 * Writes the class that a seed stands for: a random method {@code run} and the methods that it calls. Every value that {@code run} assigns
 * goes into the hash that it returns. Every loop is bounded, and no exception leaves it.
 */
final class Generator {
    /** The callees with this prefix get Graal's code too. The others stay in the interpreter, which checks the calling convention. */
    static final String COMPILED_CALLEE = "compiled";

    private static final int STATEMENTS = 16;
    private static final int MOST_NESTING = 3;
    private static final int ARGUMENT_REGISTERS = 8;

    private final Random random;
    private final List<Variable> scope = new ArrayList<>();
    private final Expressions expressions;
    private final List<String> lines = new ArrayList<>();
    private final List<String> callees = new ArrayList<>();
    private int budget = STATEMENTS;
    private int nesting;
    private int loops;
    private int names;

    private Generator(long seed) {
        // Random's first numbers are much alike for neighbouring seeds.
        random = new Random(new SplittableRandom(seed).nextLong());
        expressions = new Expressions(random, scope);
    }

    static String className(long seed) {
        return "Case" + seed;
    }

    static String source(long seed) {
        return new Generator(seed).write(className(seed));
    }

    /** A class of this name, whose compiled code gives a wrong result when the int is negative. */
    static String plantedFault(String name) {
        return wrap(name, "int i", List.of("h = GraalDirectives.inCompiledCode() && i < 0 ? i ^ 1 : i;"), List.of());
    }

    private String write(String name) {
        List<Type> types = new ArrayList<>(Type.ALL);
        types.addAll(List.of(Type.INT, Type.LONG, Type.FLOAT, Type.DOUBLE));
        if (random.nextInt(4) == 0) {
            types.addAll(Stream.generate(() -> expressions.pick(Type.FLOATING)).limit(ARGUMENT_REGISTERS - 1).toList());
        }
        Collections.shuffle(types, random);
        String parameters = types.stream().map(type -> type.keyword + " " + declare(type, true)).collect(Collectors.joining(", "));
        if (random.nextInt(6) == 0) {
            crowdRegisters();
        }
        while (budget > 0) {
            statement();
        }
        scope.subList(types.size(), scope.size()).forEach(this::mix);
        return wrap(name, parameters, lines, callees);
    }

    private static String wrap(String name, String parameters, List<String> body, List<String> callees) {
        return """
                import jdk.graal.compiler.api.directives.GraalDirectives;
                import %s;

                public class %s {
                    public static long run(Heap heap, %s) {
                        long h = 0;
                %s        heap.endedInCompiledCode = GraalDirectives.inCompiledCode();
                        return h;
                    }
                %s}
                """.formatted(Heap.class.getName(), name, parameters, String.join("\n", body).indent(8), String.join("", callees).indent(4));
    }

    /** Makes more values of one register class than it has registers. They live to the end of the method. */
    private void crowdRegisters() {
        boolean floating = random.nextBoolean();
        for (int i = 0; i < 30; i++) {
            Type type = expressions.pick(floating ? Type.FLOATING : List.of(Type.INT, Type.LONG));
            String value = "heap." + type.keyword + "s[" + i + "]";
            line(type.keyword + " " + declare(type, true) + " = " + value + ";");
        }
        // No load may sink below this.
        line("heap.intVolatile++;");
        budget -= STATEMENTS / 3;
    }

    private void statement() {
        budget--;
        switch (random.nextInt(nesting < MOST_NESTING && budget > 1 ? 32 : 24)) {
            case 0, 1, 2 -> store();
            case 3 -> call(false);
            case 4 -> allocation();
            case 5, 6, 7, 8, 9 -> assignment();
            case 24, 25 -> branch();
            case 26, 27, 28 -> loop();
            case 29, 30 -> switchStatement();
            case 31 -> tryStatement();
            default -> definition(expressions.pick(Type.WEIGHTED));
        }
    }

    private void definition(Type type) {
        define(type, expressions.any(type));
    }

    private void define(Type type, String value) {
        line(type.keyword + " " + declare(type, true) + " = " + value + ";");
        mix(scope.getLast());
    }

    private void assignment() {
        Variable target = expressions.pick(scope.stream().filter(Variable::assignable).toList());
        String operator = target.type() == Type.BOOLEAN ? " = " : expressions.pick(List.of(" = ", " = ", " += ", " -= "));
        line(target.name() + operator + expressions.any(target.type()) + ";");
        mix(target);
    }

    private void store() {
        Type type = expressions.pick(Type.ALL);
        String place = expressions.place(type);
        if (random.nextBoolean()) {
            define(type, place);
        }
        line(place + " = " + (random.nextInt(4) == 0 ? type.literal(random) : expressions.any(type)) + ";");
    }

    private void allocation() {
        Type type = expressions.pick(Type.ALL);
        String value = expressions.pick(List.of("new T[$I & 63]", "new T[]{$X, #X, $X}", "new T[$I & 3][2]", "new Object[]{$X}",
                "new Heap.Pair($L, $D)", "java.util.Arrays.copyOf(heap.Ts, $I & 31)", "heap.objects[$I & 7]", "null"));
        line(expressions.fill("heap.objects[$I & 7] = " + value.replace("T", type.keyword).replace('X', type.letter) + ";", false));
    }

    private void branch() {
        block("if (" + expressions.any(Type.BOOLEAN) + ") {", () -> {
            statements(2);
            if (loops > 0 && random.nextInt(3) == 0) {
                line(random.nextBoolean() ? "break;" : "continue;");
            }
        });
        if (random.nextBoolean()) {
            block("} else {", () -> statements(2));
        }
        line("}");
    }

    private void loop() {
        Type type = random.nextInt(4) == 0 ? Type.LONG : Type.INT;
        String counter = declare(type, false);
        String header = expressions.pick(List.of("_ = 0; _ < ($I & 7); _++", "_ = $I & 15; _ >= 0; _ -= 3", "_ = -2; _ <= 2; _++",
                "_ = Integer.MAX_VALUE - ($I & 7); _ > 0 && _ <= Integer.MAX_VALUE; _ += 2", "_ = $I & 63; _ != 0; _ >>>= 1"));
        Variable variable = scope.removeLast();
        loops++;
        block("for (" + type.keyword + " " + expressions.fill(header.replaceAll("\\b_\\b", counter), false) + ") {", () -> {
            scope.add(variable);
            statements(3);
        });
        loops--;
        line("}");
    }

    private void switchStatement() {
        boolean dense = random.nextBoolean();
        int base = random.nextBoolean() ? 0 : (int) EdgeValues.integer(random, Integer.SIZE);
        Set<Integer> keys = new TreeSet<>();
        for (int i = random.nextInt(3, 12); i > 0; i--) {
            keys.add(dense ? base + i - 2 : (int) EdgeValues.integer(random, random.nextBoolean() ? Integer.SIZE : Byte.SIZE));
        }
        line("switch (" + expressions.fill(dense ? "$I % 12 + " + base : "$I", false) + ") {");
        for (int key : keys) {
            block("case " + key + ":", () -> {
                if (random.nextInt(4) == 0) {
                    budget--;
                    assignment();
                } else {
                    line("h ^= " + random.nextInt() + ";");
                }
                if (random.nextInt(4) != 0) {
                    line("break;");
                }
            });
        }
        block("default:", this::assignment);
        line("}");
    }

    private void tryStatement() {
        block("try {", () -> {
            for (int i = random.nextInt(1, 4); i > 0; i--) {
                budget--;
                Type type = random.nextBoolean() ? Type.INT : Type.LONG;
                if (random.nextInt(6) == 0) {
                    call(true);
                } else {
                    define(type, expressions.throwing(type));
                }
                if (random.nextBoolean()) {
                    assignment();
                }
            }
        });
        block("} catch (ArithmeticException | IndexOutOfBoundsException e) {", this::assignment);
        block("} catch (RuntimeException e) {", () -> line("h += e instanceof NullPointerException ? 1 : e instanceof ClassCastException ? 2 : 3;"));
        if (random.nextBoolean()) {
            block("} finally {", this::assignment);
        }
        line("}");
    }

    /** The callee has more arguments of each class than there are registers for, and leaves their hash in the heap. */
    private void call(boolean mayThrow) {
        budget--;
        List<Type> types = new ArrayList<>();
        for (List<Type> registerClass : List.of(Type.INTEGRAL, Type.FLOATING)) {
            types.addAll(Stream.generate(() -> expressions.pick(registerClass)).limit(ARGUMENT_REGISTERS + random.nextInt(1, 4)).toList());
        }
        Collections.shuffle(types, random);
        List<String> parameters = new ArrayList<>();
        List<String> arguments = new ArrayList<>();
        StringBuilder body = new StringBuilder("long h = heap.received;\n");
        for (Type type : types) {
            String name = "p" + parameters.size();
            parameters.add(type.keyword + " " + name);
            arguments.add(expressions.fill("$" + type.letter, false));
            body.append(mixed(type, name)).append('\n');
        }
        int heapPosition = random.nextInt(types.size() + 1);
        parameters.add(heapPosition, "Heap heap");
        arguments.add(heapPosition, "heap");
        Type result = expressions.pick(Type.ALL);
        body.append("heap.received = h;\n").append(mayThrow ? "if (h % 3 == 0) throw new IllegalStateException();\n" : "");
        body.append(result == Type.BOOLEAN ? "return h < 0;" : "return (" + result.keyword + ") h;");
        String name = (random.nextBoolean() ? COMPILED_CALLEE : "interpreted") + callees.size();
        callees.add("\nstatic " + result.keyword + " " + name + "(" + String.join(", ", parameters) + ") {\n" + body.toString().indent(4) + "}\n");
        define(result, name + "(" + String.join(", ", arguments) + ")");
    }

    private void statements(int most) {
        for (int i = random.nextInt(most); i >= 0; i--) {
            statement();
        }
    }

    private void block(String opening, Runnable body) {
        line(opening);
        int outerVariables = scope.size();
        nesting++;
        body.run();
        nesting--;
        scope.subList(outerVariables, scope.size()).clear();
    }

    private String declare(Type type, boolean assignable) {
        scope.add(new Variable(type, Character.toLowerCase(type.letter) + String.valueOf(names++), assignable));
        return scope.getLast().name();
    }

    private void mix(Variable variable) {
        line(mixed(variable.type(), variable.name()));
    }

    private static String mixed(Type type, String value) {
        return "h = (h << 7 | h >>> 57) + " + type.bits(value) + ";";
    }

    private void line(String text) {
        lines.add("    ".repeat(nesting) + text);
    }
}
