// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** One use of the public API for each intrinsic, as against_jvm.py asks on standard input. */
public final class Intrinsics {
    private static final int LENGTH = 16_384;
    private static final int WARM_UP_CALLS = 20_000;

    private static volatile int marker;

    private final byte[] in = new byte[LENGTH];
    private final byte[] out = new byte[LENGTH + 16];
    private final ByteBuffer nonce = ByteBuffer.allocate(12);

    private interface Operation {
        void run(int length) throws GeneralSecurityException;
    }

    private Intrinsics() {
    }

    public static void main(String[] arguments) throws IOException, GeneralSecurityException {
        Operation operation = null;
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in));
        for (String request = requests.readLine(); request != null; request = requests.readLine()) {
            String[] words = request.split(" ");
            if (words[0].equals("load")) {
                operation = new Intrinsics().operation(words[1].split("-"));
            }
            // Mostly short calls, which are enough to have the JIT compile the path.
            for (int i = 0; words[0].equals("warm") && i < WARM_UP_CALLS; i++) {
                marked(operation, i % 200 == 0 ? LENGTH : i % 10 == 0 ? 1024 : 64);
            }
            for (int i = 0; words[0].equals("run") && i < Integer.parseInt(words[1]); i++) {
                marked(operation, LENGTH);
            }
            System.out.println("@@done");
        }
    }

    private Operation operation(String... name) throws GeneralSecurityException {
        return switch (name[0]) {
            case "CRC32" -> checksum(new CRC32());
            case "CRC32C" -> checksum(new CRC32C());
            case "Adler32" -> checksum(new Adler32());
            case "Poly1305" -> {
                Cipher cipher = Cipher.getInstance("ChaCha20-Poly1305");
                cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(in, 0, 32, "ChaCha20"));
                yield length -> cipher.updateAAD(in, 0, length);
            }
            case "GHASH" -> gcm(true);
            case "GCM" -> gcm(false);
            default -> {
                Cipher cipher = Cipher.getInstance("AES/" + name[0] + "/NoPadding");
                cipher.init(name.length > 1 ? Cipher.DECRYPT_MODE : Cipher.ENCRYPT_MODE, new SecretKeySpec(in, 0, 16, "AES"),
                        name[0].equals("ECB") ? null : new IvParameterSpec(in, 0, 16));
                yield length -> cipher.update(in, 0, length, out, 0);
            }
        };
    }

    private Operation checksum(Checksum checksum) {
        return length -> checksum.update(in, 0, length);
    }

    /** A whole message, with its set-up and its tag. */
    private Operation gcm(boolean onlyAuthenticated) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        SecretKeySpec key = new SecretKeySpec(in, 0, 16, "AES");
        return length -> {
            cipher.init(Cipher.ENCRYPT_MODE, key, new GCMParameterSpec(128, nonce.putLong(0, nonce.getLong(0) + 1).array()));
            if (onlyAuthenticated) {
                cipher.updateAAD(in, 0, length);
            }
            cipher.doFinal(in, 0, onlyAuthenticated ? 0 : length, out, 0);
        };
    }

    private static void marked(Operation operation, int length) throws GeneralSecurityException {
        markBegin();
        operation.run(length);
        markEnd();
    }

    /** Each marker compiles to a lui that qemu_log.py knows. */
    private static void markBegin() {
        marker = 0x7ec7a000;
    }

    private static void markEnd() {
        marker = 0x7ec7b000;
    }
}
