// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.kernel;

import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bouncycastle.crypto.Digest;
import org.bouncycastle.crypto.digests.SHA1Digest;
import org.bouncycastle.crypto.digests.SHA224Digest;
import org.bouncycastle.crypto.digests.SHA256Digest;
import org.bouncycastle.crypto.digests.SHA384Digest;
import org.bouncycastle.crypto.digests.SHA512Digest;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.family.mac.Macs;
import org.rvcrypto.graal.family.mac.runtime.MacDigest;
import org.rvcrypto.graal.family.mac.runtime.Pbkdf2Work;
import org.rvcrypto.graal.test.machine.KernelCall;

/** The {@link Oracle}s of HMAC and PBKDF2, by Bouncy Castle's digests, whose words they read and set. */
final class MacOracles {
    private static final List<MacDigest> DIGESTS = List.of(MacDigest.SHA256, MacDigest.SHA384, MacDigest.SHA1, MacDigest.SHA512, MacDigest.SHA224);
    /** A start and an end, each with the pad in the memo, with another there, and without a memo. */
    private static final int KINDS = 6;

    static final Map<Routine, Oracle> ALL = Map.of(
            Macs.HMAC, new Oracle(1, KINDS * DIGESTS.size(), List.of(1, 2, 3, 5, 7), MacOracles::checkHmac, MacOracles::hmac),
            Macs.PBKDF2, new Oracle(1, DIGESTS.size(), List.of(0, 1, 2), MacOracles::checkPbkdf2, call -> pbkdf2(call.at("work"))));

    private MacOracles() {
    }

    private static void checkHmac(KernelCall call, Inputs inputs) {
        MacDigest digest = DIGESTS.get(inputs.variant() / KINDS % DIGESTS.size());
        int memoKind = inputs.variant() % KINDS / 2;
        byte[] memory = inputs.secrets().bytes(720);
        int buffer = 68;
        int memo = 204;
        int pad = 412;
        ByteBuffer bytes = ModelCall.littleEndian(memory);
        remember(digest, bytes, memo, pad);
        if (memoKind == 1) {
            // The last byte differs, or the memo is empty.
            memory[inputs.shape().nextBoolean() ? memo : memo + Integer.BYTES + digest.block - 1] ^= 1;
            memory[memo + MacDigest.MEMO_BYTES - MacDigest.LARGEST_STATE] ^= 1;
        }
        int round = inputs.variant() / (KINDS * DIGESTS.size());
        // At an end, the inner pad's block at least is hashed.
        long hashed = inputs.variant() % 2 == 0 ? 0 : (digest.block + 1L << round % 2 * 35) - round * 3L % digest.block - memoKind + digest.block;
        ModelCall.compare(call, Macs.HMAC, memory, new long[] {digest.length, memoKind < 2 ? 1 : 0, 0, buffer, hashed, memo, pad, 548}, 2, 3, 5, 6,
                7);
    }

    private static int hmac(ModelCall call) {
        MacDigest digest = withLength(call.get("length"));
        if (call.get("hasMemo") == 1) {
            remember(digest, call.memory(), call.get("memo"), call.get("pad"));
        }
        byte[] pad = call.read("pad", digest.block);
        if (call.wide("bytes") == 0) {
            return call.write("state", stateBehind(digest, pad));
        }
        int rest = (int) (call.wide("bytes") % digest.block);
        Digest inner = fresh(digest);
        ByteBuffer state = call.at("state");
        for (Field word : words(digest, inner)) {
            set(word, inner, word.getType() == int.class ? (Object) state.getInt() : (Object) state.getLong());
        }
        set(field(inner, digest.block == 64 ? "byteCount" : "byteCount1"), inner, call.wide("bytes") - rest);
        return call.write("out", hash(fresh(digest), pad, hash(inner, call.read("buffer", rest))));
    }

    private static void remember(MacDigest digest, ByteBuffer memory, int memo, int address) {
        byte[] pad = ModelCall.read(memory, address, digest.block);
        memory.putInt(memo, 1).put(memo + Integer.BYTES, pad).put(memo + Integer.BYTES + MacDigest.LARGEST_BLOCK, stateBehind(digest, pad));
    }

    /** Most calls end a block after a few iterations. */
    private static void checkPbkdf2(KernelCall call, Inputs inputs) {
        byte[] memory = inputs.secrets().bytes(Pbkdf2Work.BLOCKS + 2 * Pbkdf2Work.BLOCK_BYTES);
        int round = inputs.variant() / DIGESTS.size();
        int left = round % 8 == 7 ? Pbkdf2Work.ITERATIONS_OF_A_CALL - 1 + round / 8 % 3 : (round + 2) % 4;
        ModelCall.littleEndian(memory).putLong(Pbkdf2Work.LENGTH, DIGESTS.get(inputs.variant() % DIGESTS.size()).length)
                .putLong(Pbkdf2Work.ITERATIONS, round + left).putLong(Pbkdf2Work.DONE, round).putLong(Pbkdf2Work.BLOCKS_LEFT, 1 + round % 2);
        ModelCall.compare(call, Macs.PBKDF2, memory, new long[1], 0);
    }

    private static int pbkdf2(ByteBuffer work) {
        MacDigest digest = withLength(work.getInt(Pbkdf2Work.LENGTH));
        int blocks = work.getInt(Pbkdf2Work.BLOCKS_LEFT);
        int block = Pbkdf2Work.BLOCKS + (blocks - 1) * Pbkdf2Work.BLOCK_BYTES;
        int done = work.getInt(Pbkdf2Work.DONE);
        for (int i = 0; i < Pbkdf2Work.ITERATIONS_OF_A_CALL && done < work.getInt(Pbkdf2Work.ITERATIONS); i++, done++) {
            byte[] mac = hash(fresh(digest), ModelCall.read(work, Pbkdf2Work.OUTER_PAD, digest.block),
                    hash(fresh(digest), ModelCall.read(work, Pbkdf2Work.INNER_PAD, digest.block), ModelCall.read(work, block, digest.length)));
            work.put(block, mac);
            IntStream.range(0, mac.length).forEach(j -> work.put(block + Pbkdf2Work.SUM + j, (byte) (work.get(block + Pbkdf2Work.SUM + j) ^ mac[j])));
        }
        boolean ends = done == work.getInt(Pbkdf2Work.ITERATIONS);
        return work.putInt(Pbkdf2Work.DONE, ends ? 0 : done).putInt(Pbkdf2Work.BLOCKS_LEFT, ends ? blocks - 1 : blocks)
                .getInt(Pbkdf2Work.BLOCKS_LEFT);
    }

    private static byte[] stateBehind(MacDigest digest, byte[] pad) {
        Digest hash = fresh(digest);
        hash.update(pad, 0, pad.length);
        ByteBuffer state = ModelCall.littleEndian(new byte[digest.stateBytes()]);
        try {
            for (Field word : words(digest, hash)) {
                state = word.getType() == int.class ? state.putInt(word.getInt(hash)) : state.putLong(word.getLong(hash));
            }
        } catch (IllegalAccessException e) {
            throw new AssertionError(e);
        }
        return state.array();
    }

    private static List<Field> words(MacDigest digest, Digest hash) {
        return IntStream.rangeClosed(1, digest == MacDigest.SHA1 ? 5 : 8).mapToObj(i -> field(hash, "H" + i)).toList();
    }

    private static Field field(Digest hash, String name) {
        Field field = Stream.of(hash.getClass(), hash.getClass().getSuperclass()).flatMap(type -> Stream.of(type.getDeclaredFields()))
                .filter(each -> each.getName().equals(name)).findFirst().orElseThrow();
        field.setAccessible(true);
        return field;
    }

    private static void set(Field field, Digest hash, Object value) {
        try {
            field.set(hash, value);
        } catch (IllegalAccessException e) {
            throw new AssertionError(e);
        }
    }

    private static byte[] hash(Digest hash, byte[]... parts) {
        Stream.of(parts).forEach(part -> hash.update(part, 0, part.length));
        byte[] result = new byte[hash.getDigestSize()];
        hash.doFinal(result, 0);
        return result;
    }

    private static Digest fresh(MacDigest digest) {
        return switch (digest) {
            case SHA1 -> new SHA1Digest();
            case SHA224 -> new SHA224Digest();
            case SHA256 -> new SHA256Digest();
            case SHA384 -> new SHA384Digest();
            case SHA512 -> new SHA512Digest();
        };
    }

    private static MacDigest withLength(int length) {
        return DIGESTS.stream().filter(digest -> digest.length == length).findFirst().orElseThrow();
    }
}
