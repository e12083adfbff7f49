// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.trace;

import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.security.spec.AlgorithmParameterSpec;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import jdk.internal.misc.Unsafe;
import org.rvcrypto.graal.test.jvm.Vm;

/**
 * The guest of {@link TracedGuest}. It reads a line that describes a call, prepares it, answers, and makes the call at the next line. Each
 * call begins on an empty young generation, so that its objects lie where those of the one before did.
 */
public final class TracedCalls {
    private static final Unsafe UNSAFE = Unsafe.getUnsafe();
    /** A store to it begins the trace, and one to the next byte ends it. */
    private static final long MARKER = UNSAFE.allocateMemory(2);
    private static final byte[] ANSWER = {'@', '\n'};
    private static final int WARM_UP_CALLS = 2;

    private TracedCalls() {
    }

    public static void main(String[] arguments) throws Exception {
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.US_ASCII));
        if (!Vm.IS_IMAGE && System.getProperty("rvcrypto.kernels") != null) {
            // The thread that watches the roots would fill the log.
            Class.forName(System.getProperty("rvcrypto.test.loader")).getMethod("standDown").invoke(null);
        }
        collect();
        System.out.println("@" + MARKER);
        // Streams without buffers or encodings keep the log short.
        InputStream start = new FileInputStream(FileDescriptor.in);
        OutputStream answers = new FileOutputStream(FileDescriptor.out);
        Set<String> warm = new HashSet<>();
        for (String line = requests.readLine(); line != null; line = requests.readLine()) {
            String[] words = line.split(" ");
            // Some classes are loaded only in a second call.
            for (int left = warm.add(line.substring(0, line.lastIndexOf(' '))) ? WARM_UP_CALLS : 0; left > 0; left--) {
                collect();
                prepare(words).call();
            }
            collect();
            Callable<byte[]> call = prepare(words);
            answers.write(ANSWER);
            start.read();
            call.call();
            answers.write(ANSWER);
        }
    }

    private static void collect() {
        if (Vm.IS_IMAGE) {
            System.gc();
        } else {
            Vm.collectYoung();
        }
    }

    /** The last word is the seed of the secrets. */
    private static Callable<byte[]> prepare(String[] words) throws Exception {
        Callable<byte[]> call = words[0].startsWith("AES") ? onAes(words) : KeyOperations.prepare(words[0], Integer.parseInt(words[1]));
        return () -> {
            UNSAFE.putByte(MARKER, (byte) 0);
            byte[] output = call.call();
            UNSAFE.putByte(MARKER + 1, (byte) 0);
            return output;
        };
    }

    /** The words: a transformation, encrypt or decrypt, the bytes of the key and of the plaintext, and the seed of both. */
    private static Callable<byte[]> onAes(String[] words) throws Exception {
        String transformation = words[0];
        boolean encrypt = words[1].equals("encrypt");
        int keyBytes = Integer.parseInt(words[2]);
        byte[] secrets = new byte[keyBytes + Integer.parseInt(words[3])];
        new SplittableRandom(Integer.parseInt(words[4])).nextBytes(secrets);
        SecretKeySpec key = new SecretKeySpec(secrets, 0, keyBytes, "AES");
        byte[] plaintext = Arrays.copyOfRange(secrets, keyBytes, secrets.length);
        AlgorithmParameterSpec nonce = transformation.contains("ECB") || transformation.contains("KW") ? null
                : transformation.contains("GCM") ? new GCMParameterSpec(128, new byte[12]) : new IvParameterSpec(new byte[16]);
        Cipher sealer = Cipher.getInstance(transformation, "SunJCE");
        sealer.init(Cipher.ENCRYPT_MODE, key, nonce);
        byte[] input = encrypt ? plaintext : sealer.doFinal(plaintext);
        Cipher cipher = Cipher.getInstance(transformation, "SunJCE");
        return () -> {
            cipher.init(encrypt ? Cipher.ENCRYPT_MODE : Cipher.DECRYPT_MODE, key, nonce);
            return cipher.doFinal(input);
        };
    }
}
