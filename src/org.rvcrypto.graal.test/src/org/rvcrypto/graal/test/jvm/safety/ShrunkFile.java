// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.safety;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.security.GeneralSecurityException;

/** A mapping whose last pages have gone, as after a log's rotation. As a program, it reads one in the way that its argument names. */
public final class ShrunkFile {
    static final int BYTES = 32 << 10;

    private ShrunkFile() {
    }

    public static void main(String[] arguments) throws IOException, GeneralSecurityException {
        if (arguments[0].equals("get")) {
            System.out.println(map().get(BYTES - 1));
        } else {
            Engine engine = new Engine(arguments[0]);
            engine.start(true);
            engine.finish(map(), ByteBuffer.allocateDirect(2 * BYTES));
        }
    }

    public static ByteBuffer map() throws IOException {
        try (FileChannel file = FileChannel.open(Files.createTempFile("shrunk", null), READ, WRITE, DELETE_ON_CLOSE)) {
            ByteBuffer mapped = file.map(FileChannel.MapMode.READ_WRITE, 0, BYTES);
            file.truncate(BYTES / 4);
            return mapped;
        }
    }
}
