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

    private Workloads() {
    }

    static List<Message> everything() {
        return Stream.of(ordinary(), otherCiphers(), carryHeavy(), arbitrary(), aroundPieces(), multiMegabyte(), underStress(), huge(),
                primitivesUnderStress(), digests(), longDigests(), chaCha(), inUpdates(), mlKem(), products(), powers(), onP256(), base64(),
                longBase64(), firstCalls())
                .flatMap(List::stream).toList();
    }

    static List<Message> ordinary() {
        return withEachKeySize(Operation.ON_KERNELS, Fill.RANDOM, 0, 1, 16, 49, 527, 4099);
    }

    static List<Message> otherCiphers() {
        return withEachKeySize(Operation.OTHER_CIPHERS, Fill.RANDOM, 0, 16, 1043);
    }

    static List<Message> carryHeavy() {
        List<Message> messages = new ArrayList<>();
        for (Fill fill : List.of(Fill.ONES, Fill.ZEROS, Fill.RUNS)) {
            messages.addAll(withEachKeySize(Operation.ON_KERNELS, fill, 64, 1040, 11_111));
        }
        // Enough to overflow any sum that is reduced too late.
        messages.add(new Message(Operation.ADLER32, 0, 2 * MIB + 5551, Fill.ONES, 0));
        return messages;
    }

    /** Lengths are spread evenly over their logarithms. */
    static List<Message> arbitrary() {
        return drawn(new Random(SEED), Operation.ON_KERNELS, ALL ? 40 : 15, 15);
    }

    static List<Message> underStress() {
        List<Message> messages = drawn(new Random(SEED + 1), Operation.BASIC, 8, 17);
        messages.addAll(withOneKeySize(EnumSet.of(Operation.CRC32C, Operation.POLY1305, Operation.ECB, Operation.GCM), MIB + 4099));
        return messages;
    }

    static List<Message> primitivesUnderStress() {
        List<Message> messages = drawn(new Random(SEED + 3), EnumSet.range(Operation.SHA_256, Operation.SHA3_256), 4, 17);
        messages.addAll(drawn(new Random(SEED + 4), Set.of(Operation.CHACHA20_DECRYPT), 4, 15));
        messages.addAll(drawn(new Random(SEED + 5), Set.of(Operation.BASE64), 2, 16));
        messages.addAll(withOneKeySize(EnumSet.of(Operation.SHA_256, Operation.BASE64_DECODE), MIB + 4099));
        return messages;
    }

    /** At the lengths where the plugins or the JDK begin to cut a call up. */
    static List<Message> aroundPieces() {
        List<Message> messages = withOneKeySize(EnumSet.of(Operation.CBC, Operation.CBC_DECRYPT, Operation.CTR), 102_400, 102_417);
        messages.addAll(withOneKeySize(EnumSet.of(Operation.CRC32, Operation.CRC32C, Operation.ADLER32, Operation.POLY1305, Operation.GMAC,
                Operation.ECB, Operation.ECB_DECRYPT, Operation.GCM, Operation.GCM_DECRYPT), MIB, MIB + 17));
        return messages;
    }

    static List<Message> multiMegabyte() {
        return withOneKeySize(Operation.BASIC, 3 * MIB + 4099);
    }

    static List<Message> huge() {
        Set<Operation> whole = EnumSet.of(Operation.CRC32, Operation.CRC32C, Operation.ADLER32, Operation.POLY1305, Operation.ECB, Operation.GCM);
        return withOneKeySize(ALL ? whole : EnumSet.of(Operation.CTR), 256 * MIB);
    }

    /** Lengths on both sides of the blocks, and of where the padding needs one more. */
    static List<Message> digests() {
        List<Message> messages = withEachKeySize(Operation.DIGESTS, Fill.RANDOM, 0, 55, 56, 64, 111, 112, 128, 135, 136, 1024, 4099);
        messages.addAll(withEachKeySize(Operation.DIGESTS, Fill.ONES, 1040));
        messages.addAll(withEachKeySize(Set.of(Operation.MD2), Fill.RANDOM, 100));
        return messages;
    }

    /** One for each kernel, in several pieces. */
    static List<Message> longDigests() {
        return withOneKeySize(EnumSet.range(Operation.SHA_256, Operation.SHA3_256), 2 * MIB + 4099);
    }

    static List<Message> chaCha() {
        List<Message> messages = withEachKeySize(Operation.CHACHA, Fill.RANDOM, 0, 1, 64, 65, 129, 1023, 1024, 4099, 16_400);
        messages.addAll(withEachKeySize(Operation.CHACHA, Fill.ONES, 1400, 2000, 4099));
        return messages;
    }

    static List<Message> inUpdates() {
        Random random = new Random(SEED + 2);
        return Stream.of(Operation.DIGESTS, Operation.CHACHA).flatMap(family -> drawn(random, family, ALL ? 28 : 7, 15).stream()).toList();
    }

    /** Half of a message is one number. These lengths are too short for Karatsuba, and long enough for the JDK's own way to square. */
    static List<Message> products() {
        return withEachFill(EnumSet.range(Operation.PRODUCT, Operation.REDUCTION), 176, 186, 256, 512, 618);
    }

    /** With moduli of an odd number of ints, and the longest that the JDK gives to a kernel. */
    static List<Message> powers() {
        List<Message> messages = withEachFill(EnumSet.of(Operation.MOD_POW, Operation.MOD_POW_OF_SQUARES), 8, 16, 24, 250, 256, 512, 768);
        messages.addAll(withOneKeySize(Set.of(Operation.MOD_POW), 4096));
        return messages;
    }

    static List<Message> onP256() {
        return withOneKeySize(EnumSet.of(Operation.ECDSA, Operation.ECDH), 32, 33);
    }

    /** The shortest that reach a kernel, each kind of padding, and both sides of a line of MIME. */
    static List<Message> base64() {
        Set<Operation> intact = EnumSet.range(Operation.BASE64, Operation.BASE64_MIME_DECODE);
        List<Message> messages = withOneKeySize(intact, 4, 5, 6, 32, 56, 57, 58, 114, 767, 768, 1024, 16_384, 16_385);
        messages.addAll(withEachKeySize(intact, Fill.RUNS, 1000));
        messages.addAll(withOneKeySize(Set.of(Operation.BASE64_DAMAGED), 15, 420));
        return messages;
    }

    /** Three pieces of text and a little more. */
    static List<Message> longBase64() {
        return withOneKeySize(EnumSet.of(Operation.BASE64_URL, Operation.BASE64_DECODE), 9 * MIB / 4 + 100);
    }

    private static List<Message> withEachFill(Set<Operation> operations, int... lengths) {
        List<Message> messages = new ArrayList<>();
        for (Fill fill : Fill.values()) {
            messages.addAll(withEachKeySize(operations, fill, lengths));
        }
        return messages;
    }

    /** One for each class that triggers roots. */
    static List<Message> firstCalls() {
        return Stream.of(withOneKeySize(Operation.BASIC, 1040), withOneKeySize(EnumSet.range(Operation.CHACHA20, Operation.SHA3_256), 1040),
                withOneKeySize(EnumSet.of(Operation.BASE64, Operation.BASE64_DECODE), 1040), withOneKeySize(Set.of(Operation.MOD_POW), 24),
                withOneKeySize(Set.of(Operation.ECDH), 32)).flatMap(List::stream).toList();
    }

    static List<Message> mlKem() {
        return withOneKeySize(Set.of(Operation.ML_KEM), 32, 33);
    }

    private static List<Message> withEachKeySize(Set<Operation> operations, Fill fill, int... lengths) {
        Random random = new Random(SEED + fill.ordinal());
        List<Message> messages = new ArrayList<>();
        for (Operation operation : operations) {
            for (int keyBytes : operation.keySizes()) {
                for (int length : lengths) {
                    messages.add(new Message(operation, keyBytes, length, fill, random.nextInt()));
                }
            }
        }
        return messages;
    }

    private static List<Message> withOneKeySize(Set<Operation> operations, int... lengths) {
        List<Message> messages = withEachKeySize(operations, Fill.RANDOM, lengths);
        messages.removeIf(message -> message.keyBytes() != message.operation().keySizes()[0]);
        return messages;
    }

    private static List<Message> drawn(Random random, Set<Operation> operations, int each, int lengthBits) {
        List<Message> messages = new ArrayList<>();
        for (Operation operation : operations) {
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
