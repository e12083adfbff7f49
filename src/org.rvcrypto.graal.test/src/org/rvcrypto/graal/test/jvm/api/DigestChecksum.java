// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.api;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.zip.Checksum;

/** Lets a {@link Call} feed a digest. */
record DigestChecksum(MessageDigest digest) implements Checksum {
    @Override
    public void update(int value) {
        digest.update((byte) value);
    }

    @Override
    public void update(byte[] bytes, int offset, int length) {
        digest.update(bytes, offset, length);
    }

    @Override
    public void update(ByteBuffer buffer) {
        digest.update(buffer);
    }

    @Override
    public long getValue() {
        return Call.digest(ByteBuffer.wrap(digest.digest()));
    }

    @Override
    public void reset() {
        digest.reset();
    }
}
