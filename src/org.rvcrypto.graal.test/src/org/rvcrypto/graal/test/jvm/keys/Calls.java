// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.keys;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertNotNull;
import static org.rvcrypto.graal.test.jvm.keys.Encodings.flipped;
import static org.rvcrypto.graal.test.jvm.keys.Encodings.hex;
import static org.rvcrypto.graal.test.jvm.keys.Encodings.noise;
import static org.rvcrypto.graal.test.jvm.keys.KeyCall.Kind.AGREE;
import static org.rvcrypto.graal.test.jvm.keys.KeyCall.Kind.GENERATE;
import static org.rvcrypto.graal.test.jvm.keys.KeyCall.Kind.SIGN;
import static org.rvcrypto.graal.test.jvm.keys.KeyCall.Kind.VERIFY;

import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.rvcrypto.graal.descriptor.Routine;

/** Collects calls for one intrinsic at a time, on the host. */
final class Calls {
    final List<KeyCall> all = new ArrayList<>();
    final Random random = new Random(1);

    private String intrinsic;

    /** Null is for calls that the JDK's own code may serve. */
    void reaching(Routine routine) {
        intrinsic = routine == null ? KeyCall.NONE : routine.publicName();
    }

    KeyCall add(KeyCall.Kind kind, String names, byte[]... arguments) {
        all.add(KeyCall.of(intrinsic, kind, names, arguments));
        return all.getLast();
    }

    /** For a standard's example, which the host must give. */
    void expect(String result, KeyCall.Kind kind, String names, byte[]... arguments) throws GeneralSecurityException {
        assertArrayEquals(names, hex(result), add(kind, names, arguments).results().getLast());
    }

    /** The public key, and then the private one. */
    List<byte[]> keys(String names) throws GeneralSecurityException {
        return add(GENERATE, names, noise(random, 8)).results();
    }

    /** With signatures that are damaged, cut short and lengthened. Returns the true one. */
    byte[] signatures(String names, List<byte[]> keys, int damaged) throws GeneralSecurityException {
        byte[] message = noise(random, random.nextInt(300));
        byte[] signature = add(SIGN, names, keys.getLast(), message, noise(random, 8)).results().getFirst();
        assertNotNull(add(VERIFY, names, keys.getFirst(), message, signature).results());
        for (int i = 0; i < damaged; i++) {
            add(VERIFY, names, keys.getFirst(), message, i < 2 ? Arrays.copyOf(signature, signature.length + 2 * i - 1)
                    : flipped(signature, i % 2 == 0 ? random.nextInt(8 * signature.length) : 8 * signature.length - 1 - random.nextInt(200)));
        }
        return signature;
    }

    void agreement(String keyNames, String names) throws GeneralSecurityException {
        add(AGREE, names, keys(keyNames).getLast(), keys(keyNames).getFirst());
    }
}
