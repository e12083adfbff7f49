// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.fuzz;

import java.util.List;

/**
 * The forms of expressions, with semicolons between them. With X the letter of a {@link Type}, $X is any expression, #X a constant, and
 * &#64;X1 and &#64;X2 are two variables. T is the form's own type, and Box its wrapper class. #N is a shift distance and #R a relation.
 *
 * <p>Java fixes the result of each, so none lets the sign or payload of a NaN show, and none is a transcendental function.
 */
final class Operators {
    private static final String ANY = "$Z ? $T : $T; $Z ? #T : #T; $Z ? @T1 : @T2";
    private static final String NUMERIC = """
            $T + $T; $T - $T; $T * $T; -$T; $T + #T; #T - $T; $T * #T; Math.min($T, $T); Math.max($T, $T); Math.abs($T);
            @T1 #R @T2 ? @T1 : @T2; @T1 < 0 ? -@T1 : @T1; $Z ? $T : 0; $Z ? 0 : $T""";
    private static final String CASTS = "(T) $I; (T) $L; (T) $F; (T) $D";
    private static final String INTEGRAL = """
            $T & $T; $T | $T; $T ^ $T; ~$T; $T & #T; $T | #T; $T ^ #T; $T & ~$T; $T | ~$T; ~($T ^ $T);
            $T << $I; $T >> $I; $T >>> $I; $T << $L; $T << #N; $T >> #N; $T >>> #N; $T << #N >> #N; $T << #N >>> #N; $T >>> #N & #T;
            $T & (T) 1 << #N; $T | (T) 1 << #N; $T ^ (T) 1 << #N; $T & ~((T) 1 << #N); $T >>> #N & 1;
            $T | (T) 1 << $I; $T ^ (T) 1 << $I; $T & ~((T) 1 << $I); $T >> $I & 1; $T & 0xff; $T & 0xffff; (T) $B; (T) $S; (T) $C;
            $T * 2 + $T; $T + ($T << 2); ($T << 3) + $T; @T1 << @I2 | @T1 >>> -@I2;
            Box.rotateLeft($T, $I); Box.rotateRight($T, $I); Box.rotateLeft($T, #N); Box.rotateRight($T, #N);
            $T / (@T1 == 0 ? -1 : @T1); $T % (@T1 == 0 ? -1 : @T1); $T / (#T | 1); $T % (#T | 1); $T / ((T) 1 << #N); $T % ((T) 1 << #N);
            (@T1 < 0 ? Box.MIN_VALUE : @T1) / (@T2 < 0 ? -1 : @T2 | 1); (@T1 < 0 ? Box.MIN_VALUE : @T1) % (@T2 < 0 ? -1 : @T2 | 1);
            Box.divideUnsigned($T, $T | 1); Box.remainderUnsigned($T, $T | 2); Box.divideUnsigned($T, #T | 2); Math.floorMod($T, $T | 1);
            Box.reverse($T); Box.reverseBytes($T); Box.highestOneBit($T); Box.lowestOneBit($T); (T) Box.signum($T); (T) Box.bitCount($T);
            (T) Box.numberOfLeadingZeros($T); (T) Box.numberOfTrailingZeros($T); (T) Box.compare($T, $T); (T) Box.compareUnsigned($T, $T);
            Box.compareUnsigned(@T1, @T2) #R 0 ? @T1 : @T2; $Z ? (T) 1 : 0; $Z ? (T) -1 : 0; $Z ? @T1 + 1 : @T1""";
    private static final String FLOATING = """
            $T / $T; $T % $T; Math.fma($T, $T, $T); Math.fma(-$T, $T, -$T); Math.signum($T); Math.copySign($T, @T1 != @T1 ? 1 : @T1);
            (T) Math.sqrt($T); (T) Math.floor($T); (T) Math.ceil($T); (T) Math.rint($T); $T * $T + $T""";
    private static final String INT = """
            Math.round($F); Float.floatToIntBits($F); Float.compare($F, $F); Double.compare($D, $D); (int) ($L >>> 32); (int) ($L >> #N)""";
    private static final String LONG = """
            Math.round($D); Double.doubleToLongBits($D); Math.multiplyHigh($L, $L); Math.unsignedMultiplyHigh($L, $L); (long) $I * $I;
            $I & 0xffffffffL; $L & 0xffffffffL; ($I & 0xffffffffL) + $L; (($I & 0xffffffffL) << 2) + $L; ($I & 0xffffffffL) << #N;
            (long) (int) $L; (long) ($I + $I); (long) ($I >>> $I); (long) $I << 32 | $I & 0xffffffffL""";
    private static final String BOOLEAN = """
            $I #R $I; $I #R #I; $I #R 0; $L #R $L; $L #R #L; $L #R 0; (int) $L #R $I; $B #R $C; $S #R #S; $F #R $F; $D #R $D; $D #R 0;
            !($F #R $F); !($D #R $D); ($I & #I) == 0; ($L & 1L << #N) != 0; ($L & $L) == 0; $Z && $Z; $Z || $Z; $Z ^ $Z; !$Z;
            Integer.compareUnsigned($I, $I) #R 0; Integer.compareUnsigned($I, #I) #R 0; Long.compareUnsigned($L, $L) #R 0;
            Float.isNaN($F); Double.isInfinite($D); Float.isFinite($F); heap.objects[$I & 7] == null; heap.objects[$I & 7] == heap.objects[$I & 7];
            heap.objects[$I & 7] instanceof Number; heap.objects[$I & 7] instanceof String; heap.objects[$I & 7] instanceof Comparable""";
    private static final String THROWING = """
            $T / $T; $T % $T; Box.divideUnsigned($T, $T); Box.remainderUnsigned($T, $T); Math.addExact($T, $T); Math.addExact($T, #T);
            Math.subtractExact($T, $T); Math.multiplyExact($T, $T); Math.multiplyExact($T, #T); Math.negateExact($T); Math.incrementExact($T);
            Math.decrementExact($T); Math.absExact($T); Math.toIntExact($L); heap.Ts[$I]; heap.bytes[$I]; new T[$I % 9].length;
            ((Number) heap.objects[$I & 7]).intValue(); ((String) heap.objects[$I & 7]).length()""";

    private Operators() {
    }

    static List<String> of(Type type) {
        return switch (type) {
            case BOOLEAN -> forms(type, ANY, BOOLEAN);
            case BYTE -> forms(type, ANY, CASTS, "(T) ($T + $T); (T) ($T >>> #N)");
            case SHORT, CHAR -> forms(type, ANY, CASTS, "(T) ($T * $T); Box.reverseBytes($T)");
            case INT -> forms(type, ANY, CASTS, NUMERIC, INTEGRAL, INT);
            case LONG -> forms(type, ANY, CASTS, NUMERIC, INTEGRAL, LONG);
            case FLOAT -> forms(type, ANY, CASTS, NUMERIC, FLOATING, "Float.intBitsToFloat($I); Float.float16ToFloat($S)");
            case DOUBLE -> forms(type, ANY, CASTS, NUMERIC, FLOATING, "Double.longBitsToDouble($L)");
        };
    }

    /** The forms of int or long that throw for some operands. */
    static List<String> throwing(Type type) {
        return forms(type, THROWING);
    }

    private static List<String> forms(Type type, String... groups) {
        String box = switch (type) {
            case INT -> "Integer";
            case CHAR -> "Character";
            default -> type.name().charAt(0) + type.keyword.substring(1);
        };
        String all = String.join(";", groups).replaceAll("(?<=[$#@])T", String.valueOf(type.letter)).replaceAll("\\bT(?=s?\\b)", type.keyword);
        return List.of(all.replace("Box", box).split(";\\s*"));
    }
}
