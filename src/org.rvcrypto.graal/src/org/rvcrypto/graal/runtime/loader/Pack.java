// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.loader;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.zip.CRC32;
import jdk.internal.misc.VM;
import org.rvcrypto.graal.runtime.loader.linux.Unavailable;

/** A file of prepared code: its key as a string, its content, and the CRC-32 of both. Nothing in it is used before all of it is checked. */
public final class Pack {
    private static final int ROOT = 0;
    private static final int WRITABLE_BY_OTHERS = 0022;
    /** Far more than any pack. */
    private static final long MOST_BYTES = 16 << 20;

    private Pack() {
    }

    /** The name says what the code was made for, and the build what it was made from. */
    public static String key(String name) {
        return "rvcrypto " + Build.id() + " " + name;
    }

    /** Opens a pack in the product's folder {@code prepared}. */
    public static PackReader open(Path product, String name) throws Unavailable {
        Path file = product.resolve("prepared").resolve(name);
        byte[] bytes;
        try {
            // Whoever owns the runtime's jar runs code here in any case.
            Object installer = Files.getAttribute(product.resolve("runtime.jar"), "unix:uid");
            requireTrusted(file.getParent(), installer);
            requireTrusted(file, installer);
            try (InputStream stream = Files.newInputStream(file)) {
                bytes = new byte[(int) Math.min(Files.size(file), MOST_BYTES)];
                stream.readNBytes(bytes, 0, bytes.length);
            }
        } catch (IOException e) {
            throw new Unavailable("prepared code cannot be read (" + e + "); install rvcrypto again");
        }
        if (!hasItsChecksum(bytes)) {
            throw new Unavailable(file + " is damaged or cut short; install rvcrypto again");
        }
        PackReader reader = new PackReader(bytes, 0);
        if (!reader.string().equals(key(name))) {
            throw new Unavailable(file + " was prepared for another build of rvcrypto, or under another name; install rvcrypto again");
        }
        return reader;
    }

    private static boolean hasItsChecksum(byte[] bytes) {
        int end = bytes.length - Integer.BYTES;
        if (end <= 0) {
            return false;
        }
        CRC32 checksum = new CRC32();
        checksum.update(bytes, 0, end);
        return (int) checksum.getValue() == new PackReader(bytes, end).i4();
    }

    private static void requireTrusted(Path place, Object installer) throws IOException, Unavailable {
        Map<String, Object> attributes = Files.readAttributes(place, "unix:uid,mode");
        Integer owner = (Integer) attributes.get("uid");
        if (owner != ROOT && owner != (int) VM.geteuid() && !owner.equals(installer)) {
            throw new Unavailable(place + " belongs to another user, who could put any code there");
        } else if (((Integer) attributes.get("mode") & WRITABLE_BY_OTHERS) != 0) {
            throw new Unavailable(place + " is writable by other users, who could put any code there; chmod go-w mends that");
        }
    }
}
