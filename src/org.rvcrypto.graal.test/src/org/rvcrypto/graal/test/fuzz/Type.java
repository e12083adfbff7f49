// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.fuzz;

import java.util.List;
import java.util.Locale;
import java.util.Random;

/** The primitive types, by their letters in descriptors, but with L for long. */
enum Type {
    BOOLEAN('Z', 1), BYTE('B', 1), SHORT('S', 2), CHAR('C', 2), INT('I', 4), LONG('L', 8), FLOAT('F', 4), DOUBLE('D', 8);

    static final List<Type> ALL = List.of(values());
    static final List<Type> INTEGRAL = List.of(BOOLEAN, BYTE, SHORT, CHAR, INT, INT, LONG, LONG);
    static final List<Type> FLOATING = List.of(FLOAT, DOUBLE);
    /** Each as often as its share of the operators deserves. */
    static final List<Type> WEIGHTED = List.of(BOOLEAN, BOOLEAN, BYTE, SHORT, CHAR, INT, INT, INT, INT, INT, LONG, LONG, LONG, LONG, LONG,
            FLOAT, FLOAT, DOUBLE, DOUBLE, DOUBLE);

    final char letter;
    final int bytes;
    final String keyword = name().toLowerCase(Locale.ROOT);

    Type(char letter, int bytes) {
        this.letter = letter;
        this.bytes = bytes;
    }

    static Type of(char letter) {
        return ALL.stream().filter(type -> type.letter == letter).findFirst().orElseThrow();
    }

    /** An expression that a long holds without loss, and that is the same for every NaN. */
    String bits(String value) {
        return switch (this) {
            case BOOLEAN -> "(" + value + " ? 1 : 0)";
            case FLOAT -> "Float.floatToIntBits(" + value + ")";
            case DOUBLE -> "Double.doubleToLongBits(" + value + ")";
            default -> value;
        };
    }

    String literal(Random random) {
        Object value = EdgeValues.of(this, random);
        String text = switch (value) {
            case Character unsigned -> "(char) " + (int) unsigned;
            case Float single when Float.isFinite(single) -> single + "f";
            case Float single -> Math.signum(single.isNaN() ? 0 : single) + "f / 0";
            case Double wide when !Double.isFinite(wide) -> Math.signum(wide.isNaN() ? 0 : wide) + " / 0";
            default -> (this == BYTE || this == SHORT ? "(" + keyword + ") " : "") + value + (this == LONG ? "L" : "");
        };
        return text.matches("[\\w.]+") ? text : "(" + text + ")";
    }
}
