// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.prepare;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.zip.CRC32;
import org.rvcrypto.graal.runtime.loader.Pack;
import org.rvcrypto.graal.runtime.loader.PackReader;

/** Writes what a {@link PackReader} reads. A number that does not fit its field is an error. */
final class PackWriter {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

    PackWriter u1(long value) {
        return unsigned(value, 1);
    }

    PackWriter u2(long value) {
        return unsigned(value, 2);
    }

    PackWriter flag(boolean value) {
        return u1(value ? 1 : 0);
    }

    PackWriter i4(int value) {
        return unsigned(Integer.toUnsignedLong(value), Integer.BYTES);
    }

    PackWriter i8(long value) {
        return i4((int) (value >> Integer.SIZE)).i4((int) value);
    }

    PackWriter string(String text) {
        u2(text.length()).bytes.writeBytes(text.getBytes(StandardCharsets.ISO_8859_1));
        return this;
    }

    PackWriter array(byte[] content) {
        i4(content.length).bytes.writeBytes(content);
        return this;
    }

    PackWriter section(PackWriter content) {
        return array(content.bytes.toByteArray());
    }

    PackWriter append(PackWriter content) {
        bytes.writeBytes(content.bytes.toByteArray());
        return this;
    }

    /** As a {@link Pack} of this name, which appears whole or not at all. */
    void save(Path product, String name) throws IOException {
        PackWriter pack = new PackWriter().string(Pack.key(name)).append(this);
        CRC32 checksum = new CRC32();
        checksum.update(pack.bytes.toByteArray());
        Path folder = Files.createDirectories(product.resolve("prepared"));
        Path partial = Files.write(folder.resolve(name + ".partial"), pack.i4((int) checksum.getValue()).bytes.toByteArray());
        // Whatever the umask is, the loader refuses what others can write.
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
        Files.setPosixFilePermissions(partial, PosixFilePermissions.fromString("rw-r--r--"));
        Files.move(partial, folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
    }

    /** Equal for equal content. */
    String digest() {
        return bytes.toString(StandardCharsets.ISO_8859_1);
    }

    private PackWriter unsigned(long value, int length) {
        if (value >>> Byte.SIZE * length != 0) {
            throw new IllegalArgumentException(value + " does not fit into " + length + " bytes");
        }
        for (int i = length - 1; i >= 0; i--) {
            bytes.write((int) (value >> Byte.SIZE * i));
        }
        return this;
    }
}
