// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.Set;
import java.util.zip.CRC32;
import javax.crypto.Cipher;
import javax.crypto.KeyGenerator;
import javax.crypto.SecretKey;
import javax.crypto.spec.GCMParameterSpec;

/** Encrypts a file with AES-GCM, decrypts it again and checksums it, in memory. It is plain Java, and runs on any JDK. */
public final class Demo {
    private static final int RECORD_BYTES = 1 << 20;
    private static final int TAG_BITS = 128;
    /** The intrinsics that AES-GCM and CRC32 stand on. */
    private static final Set<String> USED = Set.of("galoisCounterMode_AESCrypt", "counterMode_AESCrypt", "ghash_processBlocks",
            "aescrypt_keySchedule", "aescrypt_encryptBlock", "updateBytesCRC32");

    private Demo() {
    }

    public static void main(String[] arguments) throws IOException, GeneralSecurityException {
        if (arguments.length != 1) {
            System.err.println("usage: Demo FILE");
            System.exit(2);
        }
        KeyGenerator keys = KeyGenerator.getInstance("AES");
        keys.init(256);
        SecretKey key = keys.generateKey();
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        CRC32 crc = new CRC32();
        long bytes = 0;
        try (InputStream file = Files.newInputStream(Path.of(arguments[0]))) {
            for (byte[] plain = file.readNBytes(RECORD_BYTES); plain.length > 0; plain = file.readNBytes(RECORD_BYTES)) {
                // The key is new, so a record's position is a nonce that never repeats.
                GCMParameterSpec nonce = new GCMParameterSpec(TAG_BITS, ByteBuffer.allocate(12).putLong(bytes).array());
                cipher.init(Cipher.ENCRYPT_MODE, key, nonce);
                byte[] sealed = cipher.doFinal(plain);
                cipher.init(Cipher.DECRYPT_MODE, key, nonce);
                byte[] opened = cipher.doFinal(sealed);
                if (!Arrays.equals(plain, opened)) {
                    throw new IllegalStateException("the record at byte " + bytes + " came back changed");
                }
                crc.update(opened);
                bytes += plain.length;
            }
        }
        System.out.printf("%s: %d bytes encrypted with AES-256-GCM and decrypted again, CRC32 %08x%n", arguments[0], bytes, crc.getValue());
        printKernels();
    }

    private static void printKernels() {
        String installed = System.getProperty("rvcrypto.kernels");
        if (installed == null) {
            System.out.println("No rvcrypto kernel is installed: the JDK's own code did the work.");
            return;
        }
        System.out.println("Kernels:");
        for (String entry : installed.split(",")) {
            String[] intrinsicAndKernel = entry.split("=");
            if (USED.contains(intrinsicAndKernel[0])) {
                System.out.printf("  %-28s %s%n", intrinsicAndKernel[0], intrinsicAndKernel[1]);
            }
        }
    }
}
