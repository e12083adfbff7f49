// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package example;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.HexFormat;

/** Prints the SHA-256 of each argument. */
public final class Digests {
    private Digests() {
    }

    public static void main(String[] texts) {
        LoadingCache<String, byte[]> digests = Caffeine.newBuilder().maximumSize(10).recordStats()
                .build(text -> MessageDigest.getInstance("SHA-256").digest(text.getBytes(StandardCharsets.UTF_8)));
        for (String text : texts) {
            System.out.println(HexFormat.of().formatHex(digests.get(text)));
        }
    }
}
