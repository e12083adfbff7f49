// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.image;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotEquals;

import org.junit.Test;
import org.rvcrypto.graal.test.trace.KeyTraceTest;
import org.rvcrypto.graal.test.trace.TracedGuest;

/** As {@link KeyTraceTest}, in an image. */
public class ImageTraceTest {
    private static final long WITHIN_A_CHUNK = (1 << 19) - 1;

    @Test
    public void nothingDependsOnASecret() throws Exception {
        try (TracedGuest image = new TracedGuest(Images.on("u74"), WITHIN_A_CHUNK)) {
            for (String name : KeyTraceTest.operations()) {
                assertEquals(name, "", image.difference(name, 2));
            }
        }
    }

    @Test
    public void theJdksOwnExponentiationIsCaught() throws Exception {
        try (TracedGuest image = new TracedGuest(Images.on("u74").with("-Drvcrypto.disable=modPow"), WITHIN_A_CHUNK)) {
            assertEquals("the same secrets twice", "", image.difference("modPow", 1));
            assertNotEquals("", image.difference("modPow", 2));
        }
    }
}
