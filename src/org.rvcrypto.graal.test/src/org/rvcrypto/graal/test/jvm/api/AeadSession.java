// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.api;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.Random;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** One cipher under calls in any order, right and wrong. Its result covers each return value, exception, position and byte. */
final class AeadSession {
    static final int COUNT = 60;
    private static final int STEPS = 30;
    private static final int ROOM = 700;

    private final int seed;
    private final Random random;
    private final boolean isGcm;
    private final Cipher cipher;
    private final byte[] key;
    private final StringBuilder calls = new StringBuilder();
    private byte[] nonce = new byte[12];
    private int tagBytes = 16;
    private boolean decrypts;
    private boolean mayHoldInput;
    /** What the cipher has had of the present message. */
    private final ByteArrayOutputStream additional = new ByteArrayOutputStream();
    private long result;

    AeadSession(int seed) throws GeneralSecurityException {
        this.seed = seed;
        random = new Random(Workloads.SEED + seed);
        isGcm = seed % 5 != 0;
        cipher = newCipher();
        key = bytes(isGcm ? 16 + 8 * (seed % 3) : 32);
    }

    @Override
    public String toString() {
        return "session " + seed;
    }

    String calls() {
        return this + ":" + calls;
    }

    long run() {
        for (int step = 0; step < STEPS; step++) {
            try {
                switch (step == 0 ? 0 : random.nextInt(9)) {
                    case 0, 1 -> start();
                    case 2, 3 -> absorb();
                    case 4 -> note("size", cipher.getOutputSize(20));
                    default -> finish();
                }
            } catch (GeneralSecurityException | IllegalStateException | IllegalArgumentException e) {
                note(e.getClass().getSimpleName(), e.getClass().getName().hashCode());
            }
        }
        return result;
    }

    /** The key and the nonce often stay, or change in one bit. */
    private void start() throws GeneralSecurityException {
        boolean opens = random.nextBoolean();
        key[random.nextInt(key.length)] ^= (byte) (random.nextInt(3) == 0 ? 1 : 0);
        nonce = Arrays.copyOf(nonce, isGcm && random.nextInt(8) == 0 ? 13 : 12);
        nonce[random.nextInt(nonce.length)] ^= (byte) (random.nextInt(4) > 0 ? 1 << random.nextInt(Byte.SIZE) : 0);
        tagBytes = isGcm && random.nextBoolean() ? random.nextInt(12, 17) : 16;
        decrypts = opens;
        additional.reset();
        init(cipher, opens ? Cipher.DECRYPT_MODE : Cipher.ENCRYPT_MODE);
        mayHoldInput = false;
        note(opens ? "opening" : "sealing", 0);
    }

    private void absorb() {
        byte[] data = bytes(random.nextInt(40));
        cipher.updateAAD(data);
        additional.writeBytes(data);
        note("additional", data.length);
    }

    private void finish() throws GeneralSecurityException {
        byte[] input = input();
        int early = random.nextInt(5) == 0 ? random.nextInt(input.length + 1) : 0;
        if (early > 0) {
            mayHoldInput = true;
            note("update", Arrays.hashCode(cipher.update(input, 0, early)));
        }
        int length = input.length - early;
        int layout = random.nextInt(4);
        int from = random.nextInt(20);
        int to = random.nextBoolean() ? from : random.nextInt(20);
        int end = random.nextInt(8) == 0 ? Math.max(to, to + cipher.getOutputSize(length) - 1) : ROOM;
        ByteBuffer in = (layout == 3 ? ByteBuffer.allocateDirect(ROOM) : ByteBuffer.allocate(ROOM)).put(from, input, early, length);
        // The JDK overwrites its input with what an update has held back, and its ChaCha20 with any output that follows it.
        boolean isShared = random.nextBoolean() && !mayHoldInput && (isGcm || to <= from);
        ByteBuffer out = isShared ? in.duplicate() : layout >= 2 ? ByteBuffer.allocateDirect(ROOM) : ByteBuffer.allocate(ROOM);
        note("layout " + layout + " from " + from + " to " + to + (isShared ? " shared" : ""), length);
        boolean isComparable = true;
        try {
            note("final", layout == 0 ? cipher.doFinal(in.array(), from, length, isShared ? in.array() : shortened(out, end), to)
                    : cipher.doFinal(in.limit(from + length).position(from), out.limit(end).position(to)));
            additional.reset();
        } catch (AEADBadTagException e) {
            // Updates of the JDK differ in what they clear of a direct buffer.
            isComparable = !out.isDirect();
            throw e;
        } finally {
            note("positions", ROOM * in.position() + out.position());
            note("bytes", isComparable ? out.clear().hashCode() : 0);
        }
    }

    private static byte[] shortened(ByteBuffer out, int end) {
        return end == ROOM ? out.array() : new byte[end];
    }

    /** For decryption, mostly a true message. */
    private byte[] input() throws GeneralSecurityException {
        byte[] text = bytes(random.nextInt(6) == 0 ? random.nextInt(500, 600) : random.nextInt(70));
        if (!decrypts) {
            return text;
        }
        Cipher sealing = newCipher();
        init(sealing, Cipher.ENCRYPT_MODE);
        sealing.updateAAD(additional.toByteArray());
        byte[] sealed = sealing.doFinal(text);
        sealed[random.nextInt(sealed.length)] ^= (byte) (random.nextInt(6) == 0 ? 1 : 0);
        return random.nextInt(20) == 0 ? Arrays.copyOf(sealed, tagBytes - 1) : sealed;
    }

    private Cipher newCipher() throws GeneralSecurityException {
        return Cipher.getInstance(isGcm ? "AES/GCM/NoPadding" : "ChaCha20-Poly1305");
    }

    private void init(Cipher some, int direction) throws GeneralSecurityException {
        some.init(direction, new SecretKeySpec(key, isGcm ? "AES" : "ChaCha20"),
                isGcm ? new GCMParameterSpec(tagBytes * Byte.SIZE, nonce) : new IvParameterSpec(nonce));
    }

    private byte[] bytes(int count) {
        byte[] bytes = new byte[count];
        random.nextBytes(bytes);
        return bytes;
    }

    private void note(String what, int value) {
        calls.append(' ').append(what).append(' ').append(value).append(',');
        result = result * 1_000_003 + value;
    }
}
