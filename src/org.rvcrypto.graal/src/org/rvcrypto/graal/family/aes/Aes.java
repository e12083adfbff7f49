// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.family.aes;

import java.util.List;
import java.util.stream.Stream;
import org.rvcrypto.graal.descriptor.Family;

/**
 * AES, with its modes in {@link BlockModes}, {@link FeedbackModes} and {@link Gcm}.
 *
 * <p>In every contract, {@code key} points at the JDK's schedule of big-endian words, and the int before it holds their number: 44, 52 or 60. In
 * decryption it is the schedule of the equivalent inverse cipher, rotated so that the round key used last comes first; {@code forwardKey} is
 * then the encryption schedule, for kernels that prefer it.
 */
public final class Aes {
    public static final Family FAMILY = new Family(Aes.class,
            Stream.of(List.of(KeySchedule.EXPAND), BlockModes.ROUTINES, FeedbackModes.ROUTINES, List.of(Gcm.CRYPT, GcmMessages.WHOLE))
                    .flatMap(List::stream).toList(),
            Stream.of(BlockModes.USES, FeedbackModes.USES, List.of(Gcm.USE)).flatMap(List::stream)
                    .map(use -> use.after("the key schedule", KeySchedule.EXPAND)).toList(),
            List.of(new Family.Headline("AES", BlockModes.CTR)));

    private Aes() {
    }
}
