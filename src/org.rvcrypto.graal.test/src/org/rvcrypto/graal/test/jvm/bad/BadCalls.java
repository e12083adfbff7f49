// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.bad;

import java.lang.foreign.Arena;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.Checksum;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * Calls the public API and the JDK's internal entry points with ranges good and bad, and prints a line a call: what came back or was
 * thrown, and a hash of the arrays and their neighbours in the heap.
 */
public final class BadCalls {
    private static final String PROVIDER = "com.sun.crypto.provider.";
    private static final int SIZE = 1056;
    private static final int MAX = Integer.MAX_VALUE;
    /** Input offset, length, output offset. The fused GCM kernel is free to do more than the Java code of a length that 512 does not divide. */
    private static final int[][] RANGES = {{-1, 512, 0}, {0, 512, -1}, {0, -512, 0}, {0, -1, 0}, {33, 1024, 0}, {0, 1024, 33}, {0, 1536, 0},
        {SIZE - 15, 512, 0}, {0, 512, SIZE - 15}, {SIZE, 0, SIZE}, {SIZE + 1, 0, 0}, {0, 0, SIZE + 1}, {MAX, 512, 0}, {0, 512, MAX},
        {MAX - 8, 512, MAX - 8}, {1024, MAX - 511, 1024}, {Integer.MIN_VALUE, 512, 0}, {0, Integer.MIN_VALUE, 0}, {0, 7, 0}, {32, 1024, 32}};

    /** On standard error, before the calls with null, which may cost a root its place until the installer brings it back. */
    static final String NULLS_FOLLOW = "nulls follow";

    private static final List<Runnable> WITH_NULL = new ArrayList<>();

    private interface Target {
        Object call(byte[] in, int inOffset, int length, byte[] out, int outOffset) throws Exception;
    }

    private BadCalls() {
    }

    public static void main(String[] arguments) throws Exception {
        publicApi();
        modes("AES");
        modes("DES");
        hashes();
        for (String name : List.of("CRC32", "CRC32C", "Adler32")) {
            checksum(name);
        }
        System.err.println(NULLS_FOLLOW);
        WITH_NULL.forEach(Runnable::run);
        modes("AES without a key");
    }

    private static void publicApi() {
        for (String mode : List.of("ECB", "CBC", "PCBC", "CFB", "OFB", "CTR", "GCM")) {
            for (int direction : new int[] {Cipher.ENCRYPT_MODE, Cipher.DECRYPT_MODE}) {
                sweep("Cipher " + mode + " " + direction, (in, inOffset, length, out, outOffset) -> {
                    Cipher cipher = Cipher.getInstance("AES/" + mode + "/NoPadding");
                    cipher.init(direction, new SecretKeySpec(filled(16), "AES"),
                            mode.equals("ECB") ? null : mode.equals("GCM") ? new GCMParameterSpec(128, filled(12)) : new IvParameterSpec(filled(16)));
                    return cipher.doFinal(in, inOffset, length, out, outOffset);
                });
            }
        }
    }

    private static void modes(String algorithm) {
        for (String direction : List.of("encrypt", "decrypt")) {
            boolean decrypts = direction.equals("decrypt");
            sweep(algorithm + " " + direction + "Block", (in, inOffset, _, out, outOffset) ->
                    call(blockCipher(algorithm, decrypts), direction + "Block", in, inOffset, out, outOffset));
            for (String mode : List.of("ElectronicCodeBook", "CipherBlockChaining", "PCBC", "CounterMode")) {
                sweep(algorithm + " " + mode + " " + direction, (in, inOffset, length, out, outOffset) -> {
                    Object object = make(mode, blockCipher(algorithm, decrypts && !mode.equals("CounterMode")));
                    return call(object, direction, in, inOffset, length, out, outOffset);
                });
            }
            for (String mode : List.of("CipherFeedback", "OutputFeedback")) {
                sweep(algorithm + " " + mode + " " + direction, (in, inOffset, length, out, outOffset) ->
                        call(make(mode, blockCipher(algorithm, false), 16), direction, in, inOffset, length, out, outOffset));
            }
            sweep(algorithm + " implGCMCrypt " + direction, (in, inOffset, length, out, outOffset) ->
                    gcm(algorithm, in, inOffset, length, decrypts ? in : out, decrypts ? inOffset : outOffset, out, outOffset));
        }
        sweep(algorithm + " implGCMCrypt's ciphertext", (in, inOffset, length, _, _) ->
                gcm(algorithm, filled(SIZE), 0, Math.min(length, 1024), new byte[0], inOffset, in, 0));
    }

    private static Object gcm(String algorithm, Object... ranges) throws ReflectiveOperationException {
        Object ghash = make("GHASH", filled(16));
        Object gctr = make("GCTR", blockCipher(algorithm, false), filled(algorithm.equals("DES") ? 8 : 16));
        Object done = call(Class.forName(PROVIDER + "GaloisCounterMode"), "implGCMCrypt",
                Stream.concat(Stream.of(ranges), Stream.of(gctr, ghash)).toArray());
        return done + " " + Arrays.hashCode((byte[]) call(ghash, "digest"));
    }

    private static void hashes() {
        sweep("isEqual", (in, offset, _, out, _) -> MessageDigest.isEqual(in, out) + " "
                + MessageDigest.isEqual(out, Arrays.copyOf(filled(SIZE), Math.floorMod(offset, 2 * SIZE))));
        sweep("GHASH", (in, offset, length, _, _) -> {
            Object ghash = make("GHASH", filled(16));
            return call(ghash, "update", in, offset, length) + " " + Arrays.hashCode((byte[]) call(ghash, "digest"));
        });
        sweep("GHASH direct", (in, _, length, _, _) -> {
            Object ghash = make("GHASH", filled(16));
            call(ghash, "processBlocksDirect", in == null ? null : ByteBuffer.allocateDirect(SIZE).put(0, in), length);
            return Arrays.hashCode((byte[]) call(ghash, "digest"));
        });
        for (boolean inBuffer : new boolean[] {false, true}) {
            sweep("Poly1305 " + inBuffer, (in, offset, length, _, _) -> {
                Object mac = make("Poly1305");
                call(mac, "engineInit", new SecretKeySpec(filled(32), "Poly1305"), null);
                if (inBuffer) {
                    call(mac, "processMultipleBlocks", in == null ? null : ByteBuffer.wrap(in), length & -16);
                } else {
                    call(mac, "engineUpdate", in, offset, length);
                }
                return Arrays.hashCode((byte[]) call(mac, "engineDoFinal"));
            });
        }
    }

    private static void checksum(String name) throws ReflectiveOperationException {
        Checksum checksum = (Checksum) Class.forName("java.util.zip." + name).getConstructor().newInstance();
        if (name.equals("CRC32")) {
            // Only the public method refuses a negative length. Here it would crash the stock JVM.
            sweep("CRC32.updateBytes", (in, offset, length, _, _) -> call(CRC32.class, "updateBytes", 1, in, offset, length & MAX));
            sweep("CRC32 at address 0", (_, offset, length, _, _) -> call(CRC32.class, "updateByteBuffer", 1, 0L, offset, length));
        }
        sweep(name, (in, offset, length, _, _) -> {
            checksum.update(in, offset, length);
            return checksum.getValue();
        });
        for (boolean closed : new boolean[] {true, false}) {
            sweep(name + " in an arena, closed " + closed, (in, _, _, _, _) -> {
                ByteBuffer buffer;
                try (Arena arena = Arena.ofConfined()) {
                    buffer = in == null ? null : (closed ? arena : Arena.global()).allocate(SIZE).asByteBuffer().put(0, in);
                }
                checksum.update(buffer);
                return checksum.getValue();
            });
        }
    }

    /** The last call of a sweep is a good one. */
    private static void sweep(String name, Target target) {
        WITH_NULL.add(() -> attempt(name + " null input", target, 0, new int[] {0, 512, 0}));
        WITH_NULL.add(() -> attempt(name + " null output", target, 1, new int[] {0, 512, 0}));
        for (int[] range : RANGES) {
            attempt(name, target, -1, range);
        }
    }

    private static void attempt(String name, Target target, int missing, int[] range) {
        byte[][] arrays = {filled(64), filled(SIZE), filled(64), filled(SIZE), filled(64)};
        Object outcome;
        try {
            outcome = target.call(missing == 0 ? null : arrays[1], range[0], range[1], missing == 1 ? null : arrays[3], range[2]);
        } catch (Exception e) {
            outcome = e instanceof InvocationTargetException ? e.getCause() : e;
        }
        System.out.println(name + " " + Arrays.toString(range) + ": " + outcome + ", memory " + Arrays.deepHashCode(arrays));
    }

    private static Object blockCipher(String algorithm, boolean decrypts) throws ReflectiveOperationException {
        Object cipher = make(algorithm.substring(0, 3) + "Crypt");
        if (algorithm.length() == 3) {
            call(cipher, "init", decrypts, algorithm, filled(algorithm.equals("DES") ? 8 : 16));
        }
        return cipher;
    }

    private static byte[] filled(int length) {
        byte[] bytes = new byte[length];
        new SplittableRandom(length).nextBytes(bytes);
        return bytes;
    }

    private static Object make(String name, Object... arguments) throws ReflectiveOperationException {
        return pick(Class.forName(PROVIDER + name).getDeclaredConstructors(), PROVIDER + name, arguments).newInstance(arguments);
    }

    /** The receiver of a static method is its class. */
    private static Object call(Object receiver, String name, Object... arguments) throws ReflectiveOperationException {
        Class<?> holder = receiver instanceof Class<?> type ? type : receiver.getClass();
        return pick(holder.getDeclaredMethods(), name, arguments).invoke(receiver, arguments);
    }

    private static <T extends Executable> T pick(T[] members, String name, Object[] arguments) {
        for (T member : members) {
            if (member.getName().equals(name) && member.getParameterCount() == arguments.length
                    && (arguments.length == 0 || member.getParameterTypes()[0] != member.getDeclaringClass())) {
                member.setAccessible(true);
                return member;
            }
        }
        throw new AssertionError("this JDK has no " + name);
    }
}
