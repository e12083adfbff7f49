// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.base64.runtime;

import org.rvcrypto.graal.runtime.selftest.Cases;
import org.rvcrypto.graal.runtime.selftest.Trial;

/** The cases of Base64, in both alphabets. */
public enum Base64Cases implements Cases {
    ENCODE, DECODE;

    private static final int[] GROUPS = {587, 5};
    private static final String COMMON = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
    private static final String[] ALPHABETS = {COMMON + "+/", COMMON + "-_"};

    @Override
    public void run(Trial trial) {
        switch (this) {
            case ENCODE -> encode(trial);
            default -> decode(trial);
        }
    }

    private static void encode(Trial trial) {
        for (int url = 0; url < ALPHABETS.length; url++) {
            for (int groups : GROUPS) {
                trial.run(trial.noise(3 * groups, 5 * url), trial.zeros(4 * groups, url), groups, url);
            }
        }
    }

    /** In the alphabet of URLs, a character of the other one stops the kernel near the end. */
    private static void decode(Trial trial) {
        for (int url = 0; url < ALPHABETS.length; url++) {
            for (int groups : GROUPS) {
                long text = trial.noise(4 * groups, 5 * url);
                for (long at = text; at < text + 4 * groups; at++) {
                    trial.put(at, 1, ALPHABETS[url].charAt((int) trial.get(at, 1) % 64));
                }
                trial.put(text + 4 * groups - 6, 1, '+');
                trial.runForResult(text, trial.zeros(3 * groups, url), groups, url);
            }
        }
    }
}
