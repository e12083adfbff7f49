// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the mail addresses in a text. */
final class Regex implements Runnable {
    private static final Pattern ADDRESS = Pattern.compile("([a-z0-9.]+)@[a-z]+\\.(com|org|net)");
    private static final int LINES = 12;

    private final String text = "Write to ada.l@example.org or bob42@example.com, but NOT to nobody@nowhere, by 12 May.\n".repeat(LINES);

    @Override
    public void run() {
        Matcher matcher = ADDRESS.matcher(text);
        int letters = 0;
        while (matcher.find()) {
            letters += matcher.group(1).length();
        }
        Driver.check(LINES * "ada.lbob42".length(), letters);
    }
}
