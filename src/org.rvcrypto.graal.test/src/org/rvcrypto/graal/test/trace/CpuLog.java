// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.trace;

import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * QEMU's dumps of the registers, read while it runs. All dumps have the same size, so a value is parsed only when it is asked for. The file
 * is emptied whenever the reader catches up; QEMU goes on writing behind a hole.
 */
final class CpuLog implements AutoCloseable {
    private static final int DIGITS = 16;
    private static final Pattern VALUE = Pattern.compile(" (pc|[xv]\\d+)(?:/\\w+)? +(\\p{XDigit}+)");

    private final FileChannel file;
    private final String lastRegister;
    private final ByteBuffer buffer = ByteBuffer.allocate(1 << 18).flip();
    /** Where the digits of each register end within a dump. */
    private final int[] integerEnds = new int[32];
    private final int[] vectorEnds = new int[32];
    private int pcEnd;
    private int dumpBytes;
    private int dump;
    private long bytesRead;

    CpuLog(Path path, boolean withVectors) throws IOException {
        file = FileChannel.open(path, StandardOpenOption.READ, StandardOpenOption.WRITE, StandardOpenOption.DELETE_ON_CLOSE);
        lastRegister = withVectors ? "v31" : "x31";
    }

    /** Moves to the next dump, if there is one. QEMU must be idle. */
    boolean next() throws IOException {
        if (dumpBytes == 0 || buffer.remaining() < dumpBytes) {
            bytesRead += Math.max(0, file.read(buffer.compact(), bytesRead));
            if (!buffer.flip().hasRemaining()) {
                file.truncate(0);
                return false;
            }
        }
        if (dumpBytes == 0) {
            learnLayout();
        }
        dump = buffer.position();
        assertTrue("QEMU's log is out of step", buffer.remaining() >= dumpBytes && buffer.get(dump + 1) == 'p');
        buffer.position(dump + dumpBytes);
        return true;
    }

    long pc() {
        return number(pcEnd, DIGITS);
    }

    long integer(int register) {
        return number(integerEnds[register], DIGITS);
    }

    /** The unsigned element that starts this many bytes into a vector register. */
    long element(int register, int offset, int bytes) {
        return number(vectorEnds[register] - 2 * offset, 2 * bytes);
    }

    long bytesRead() {
        return bytesRead;
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private void learnLayout() {
        Matcher value = VALUE.matcher(new String(buffer.array(), 0, buffer.limit(), StandardCharsets.ISO_8859_1));
        do {
            assertTrue("QEMU's log lacks " + lastRegister, value.find());
            String name = value.group(1);
            if (name.equals("pc")) {
                pcEnd = value.end();
            } else {
                (name.startsWith("x") ? integerEnds : vectorEnds)[Integer.parseInt(name.substring(1))] = value.end();
            }
        } while (!value.group(1).equals(lastRegister));
        dumpBytes = value.end() + 1;
    }

    private long number(int end, int digits) {
        long value = 0;
        for (int at = dump + end - digits; at < dump + end; at++) {
            value = value << 4 | HexFormat.fromHexDigit(buffer.get(at));
        }
        return value;
    }
}
