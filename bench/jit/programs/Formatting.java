// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
import java.util.Locale;

/** Formats numbers and words into lines with a StringBuilder. */
final class Formatting implements Runnable {
    private static final String[] NAMES = {"bolt", "washer", "hexagonal nut"};
    private static final int LINES = 250;

    private final String expected;

    Formatting() {
        String lines = "";
        for (int i = 0; i < LINES; i++) {
            lines += String.format(Locale.ROOT, "item %d: %s, %d mg, %b\n", i, NAMES[i % NAMES.length], i * 1_000_003L, i % 2 == 0);
        }
        expected = lines;
    }

    @Override
    public void run() {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < LINES; i++) {
            text.append("item ").append(i).append(": ").append(NAMES[i % NAMES.length]).append(", ");
            text.append(i * 1_000_003L).append(" mg, ").append(i % 2 == 0).append('\n');
        }
        Driver.check(0, expected.compareTo(text.toString()));
    }
}
