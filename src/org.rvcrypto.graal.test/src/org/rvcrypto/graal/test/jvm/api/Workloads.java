// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.api;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.rvcrypto.graal.test.jvm.api.Message.Fill;

/** The messages of the checks. They depend only on the properties rvcrypto.test.seed and rvcrypto.test.all. */
final class Workloads {
    static final long SEED = Long.getLong("rvcrypto.test.seed", 13);
    static final int MIB = 1 << 20;

    private static final boolean ALL = Boolean.getBoolean("rvcrypto.test.all");
    private static final Set<ApiUse> IN_GCM = EnumSet.of(ApiUse.GMAC, ApiUse.GCM, ApiUse.GCM_DECRYPT);

    private Workloads() {
    }

    static List<Message> everything() {
        return Stream.of(ordinary(), otherCiphers(), carryHeavy(), arbitrary(), aroundPieces(), multiMegabyte(), underStress(), huge(),
                primitivesUnderStress(), digests(), longDigests(), chaCha(), inUpdates(), mlKem(), products(), powers(), onP256(), base64(),
                longBase64(), firstCalls())
                .flatMap(List::stream).toList();
    }

    static List<Message> ordinary() {
        List<Message> messages = withEachKeySize(ApiUse.ON_KERNELS, Fill.RANDOM, 0, 1, 16, 49, 527, 4099);
        messages.addAll(withOneKeySize(IN_GCM, ApiUse.TOO_LONG_FOR_ONE_CALL));
        return messages;
    }

    static List<Message> otherCiphers() {
        return withEachKeySize(ApiUse.OTHER_CIPHERS, Fill.RANDOM, 0, 16, 1043);
    }

    static List<Message> carryHeavy() {
        List<Message> messages = new ArrayList<>();
        for (Fill fill : List.of(Fill.ONES, Fill.ZEROS, Fill.RUNS)) {
            messages.addAll(withEachKeySize(ApiUse.ON_KERNELS, fill, 64, 1040, 11_111));
        }
        // Enough to overflow any sum that is reduced too late.
        messages.add(new Message(ApiUse.ADLER32, 0, 2 * MIB + 5551, Fill.ONES, 0));
        return messages;
    }

    /** Lengths are spread evenly over their logarithms. */
    static List<Message> arbitrary() {
        return drawn(new Random(SEED), ApiUse.ON_KERNELS, ALL ? 40 : 15, 15);
    }

    static List<Message> underStress() {
        List<Message> messages = drawn(new Random(SEED + 1), ApiUse.BASIC, 8, 17);
        messages.addAll(withOneKeySize(EnumSet.of(ApiUse.CRC32C, ApiUse.POLY1305, ApiUse.ECB, ApiUse.GCM), MIB + 4099));
        return messages;
    }

    static List<Message> primitivesUnderStress() {
        List<Message> messages = drawn(new Random(SEED + 3), EnumSet.range(ApiUse.SHA_256, ApiUse.SHA3_256), 4, 17);
        messages.addAll(drawn(new Random(SEED + 4), Set.of(ApiUse.CHACHA20_DECRYPT), 4, 15));
        messages.addAll(drawn(new Random(SEED + 5), Set.of(ApiUse.BASE64), 2, 16));
        messages.addAll(withOneKeySize(EnumSet.of(ApiUse.SHA_256, ApiUse.BASE64_DECODE), MIB + 4099));
        return messages;
    }

    /** At the lengths where the plugins or the JDK begin to cut a call up. */
    static List<Message> aroundPieces() {
        List<Message> messages = withOneKeySize(EnumSet.of(ApiUse.CBC, ApiUse.CBC_DECRYPT, ApiUse.CTR), 102_400, 102_417);
        messages.addAll(withOneKeySize(EnumSet.of(ApiUse.CRC32, ApiUse.CRC32C, ApiUse.ADLER32, ApiUse.POLY1305, ApiUse.GMAC,
                ApiUse.ECB, ApiUse.ECB_DECRYPT, ApiUse.GCM, ApiUse.GCM_DECRYPT), MIB, MIB + 17));
        return messages;
    }

    /** A key schedule has no middle that a disturbance could meet. */
    static List<Message> multiMegabyte() {
        Set<ApiUse> checksums = EnumSet.of(ApiUse.CRC32, ApiUse.CRC32C, ApiUse.ADLER32);
        // An invalidation takes some milliseconds to arrive, and a checksum does several MiB in each.
        List<Message> messages = withOneKeySize(checksums, 96 * MIB + 4099);
        withOneKeySize(ApiUse.BASIC, 3 * MIB + 4099).stream()
                .filter(message -> message.operation() != ApiUse.NEW_AES_KEY && !checksums.contains(message.operation())).forEach(messages::add);
        return messages;
    }

    static List<Message> huge() {
        Set<ApiUse> whole = EnumSet.of(ApiUse.CRC32, ApiUse.CRC32C, ApiUse.ADLER32, ApiUse.POLY1305, ApiUse.ECB, ApiUse.GCM);
        return withOneKeySize(ALL ? whole : EnumSet.of(ApiUse.CTR), 256 * MIB);
    }

    /** Lengths on both sides of the blocks, and of where the padding needs one more. */
    static List<Message> digests() {
        List<Message> messages = withEachKeySize(ApiUse.DIGESTS, Fill.RANDOM, 0, 55, 56, 64, 111, 112, 128, 135, 136, 1024, 4099);
        messages.addAll(withEachKeySize(ApiUse.DIGESTS, Fill.ONES, 1040));
        messages.addAll(withEachKeySize(Set.of(ApiUse.MD2), Fill.RANDOM, 100));
        return messages;
    }

    /** One for each kernel, in several pieces. */
    static List<Message> longDigests() {
        return withOneKeySize(EnumSet.range(ApiUse.SHA_256, ApiUse.SHA3_256), 2 * MIB + 4099);
    }

    static List<Message> chaCha() {
        List<Message> messages = withEachKeySize(ApiUse.CHACHA, Fill.RANDOM, 0, 1, 64, 65, 129, 1023, 1024, 4099, 16_400);
        messages.addAll(withEachKeySize(ApiUse.CHACHA, Fill.ONES, 1400, 2000, 4099));
        return messages;
    }

    static List<Message> inUpdates() {
        Random random = new Random(SEED + 2);
        return Stream.of(ApiUse.DIGESTS, ApiUse.CHACHA).flatMap(family -> drawn(random, family, ALL ? 28 : 7, 15).stream()).toList();
    }

    /** Half of a message is one number. These lengths are too short for Karatsuba, and long enough for the JDK's own way to square. */
    static List<Message> products() {
        return withEachFill(EnumSet.range(ApiUse.PRODUCT, ApiUse.REDUCTION), 176, 186, 256, 512, 618);
    }

    /** With moduli of an odd number of ints, and the longest that the JDK gives to a kernel. */
    static List<Message> powers() {
        List<Message> messages = withEachFill(EnumSet.of(ApiUse.MOD_POW, ApiUse.MOD_POW_OF_SQUARES), 8, 16, 24, 250, 256, 512, 768);
        messages.addAll(withOneKeySize(Set.of(ApiUse.MOD_POW), 4096));
        return messages;
    }

    static List<Message> onP256() {
        return withOneKeySize(EnumSet.of(ApiUse.ECDSA, ApiUse.ECDH), 32, 33);
    }

    /** The shortest that reach a kernel, each kind of padding, and both sides of a line of MIME. */
    static List<Message> base64() {
        Set<ApiUse> intact = EnumSet.range(ApiUse.BASE64, ApiUse.BASE64_MIME_DECODE);
        List<Message> messages = withOneKeySize(intact, 4, 5, 6, 32, 56, 57, 58, 114, 767, 768, 1024, 16_384, 16_385);
        messages.addAll(withEachKeySize(intact, Fill.RUNS, 1000));
        messages.addAll(withOneKeySize(Set.of(ApiUse.BASE64_DAMAGED), 15, 420));
        return messages;
    }

    /** Three pieces of text and a little more. */
    static List<Message> longBase64() {
        return withOneKeySize(EnumSet.of(ApiUse.BASE64_URL, ApiUse.BASE64_DECODE), 9 * MIB / 4 + 100);
    }

    private static List<Message> withEachFill(Set<ApiUse> operations, int... lengths) {
        List<Message> messages = new ArrayList<>();
        for (Fill fill : Fill.values()) {
            messages.addAll(withEachKeySize(operations, fill, lengths));
        }
        return messages;
    }

    /** One for each class that triggers roots. Each reaches the same kernels before the shortcuts come and after. */
    static List<Message> firstCalls() {
        Set<ApiUse> others = EnumSet.copyOf(ApiUse.BASIC);
        others.removeAll(IN_GCM);
        return Stream.of(withOneKeySize(others, 1040), withOneKeySize(IN_GCM, ApiUse.TOO_LONG_FOR_ONE_CALL),
                withOneKeySize(EnumSet.range(ApiUse.CHACHA20, ApiUse.SHA3_256), 1040),
                withOneKeySize(EnumSet.of(ApiUse.BASE64, ApiUse.BASE64_DECODE), 1040), withOneKeySize(Set.of(ApiUse.MOD_POW), 24),
                withOneKeySize(Set.of(ApiUse.ECDH), 32)).flatMap(List::stream).toList();
    }

    static List<Message> mlKem() {
        return withOneKeySize(Set.of(ApiUse.ML_KEM), 32, 33);
    }

    private static List<Message> withEachKeySize(Set<ApiUse> operations, Fill fill, int... lengths) {
        Random random = new Random(SEED + fill.ordinal());
        List<Message> messages = new ArrayList<>();
        for (ApiUse operation : operations) {
            for (int keyBytes : operation.keySizes()) {
                for (int length : lengths) {
                    messages.add(new Message(operation, keyBytes, length, fill, random.nextInt()));
                }
            }
        }
        return messages;
    }

    private static List<Message> withOneKeySize(Set<ApiUse> operations, int... lengths) {
        List<Message> messages = withEachKeySize(operations, Fill.RANDOM, lengths);
        messages.removeIf(message -> message.keyBytes() != message.operation().keySizes()[0]);
        return messages;
    }

    private static List<Message> drawn(Random random, Set<ApiUse> operations, int each, int lengthBits) {
        List<Message> messages = new ArrayList<>();
        for (ApiUse operation : operations) {
            for (int i = 0; i < each; i++) {
                int[] sizes = operation.keySizes();
                int floor = 1 << lengthBits - 1 - i % (lengthBits - 1);
                Fill fill = Fill.values()[Math.max(0, random.nextInt(-2, Fill.values().length))];
                messages.add(new Message(operation, sizes[random.nextInt(sizes.length)], floor + random.nextInt(floor), fill, random.nextInt()));
            }
        }
        return messages;
    }
}
