// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.cavp;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.rvcrypto.graal.test.reference.Reference;
import org.rvcrypto.graal.test.support.TestTools;

/** Small files in NIST's format, with answers from the host. The modes are spelled out on single blocks, as the validation guides give them. */
final class SampleFiles {
    static final int EXPRESSIBLE_ROWS = 37;

    private static final int STEPS = 1000;

    private final Random random = new Random(38);
    private final Path folder = TestTools.scratch("cavp");

    private SampleFiles() throws IOException {
    }

    static Path write() throws IOException, GeneralSecurityException {
        SampleFiles files = new SampleFiles();
        for (int bits : new int[] {128, 192, 256}) {
            for (String kind : List.of("ECBMMT", "ECBMCT", "CBCMMT", "CBCMCT")) {
                files.save(kind + bits, files.blockRow(kind, bits, false), files.blockRow(kind, bits, true));
            }
            files.save("gcmEncryptExtIV" + bits, files.gcmRow(bits, 16, false), files.gcmRow(bits, 8, false));
            files.save("gcmDecrypt" + bits, files.gcmRow(bits, 12, false), files.gcmRow(bits, 16, true));
        }
        files.hashes();
        files.save("OFBMMT128", "COUNT = 0");
        return files.folder;
    }

    private String blockRow(String kind, int bits, boolean decrypts) throws GeneralSecurityException {
        boolean chained = kind.startsWith("CBC");
        boolean monteCarlo = kind.endsWith("MCT");
        byte[] key = bytes(bits / 8);
        byte[] iv = bytes(16);
        Cipher aes = Cipher.getInstance("AES/ECB/NoPadding");
        aes.init(decrypts ? Cipher.DECRYPT_MODE : Cipher.ENCRYPT_MODE, new SecretKeySpec(key, "AES"));
        List<byte[]> in = new ArrayList<>(List.of(bytes(16)));
        List<byte[]> out = new ArrayList<>();
        for (int j = 0; j < (monteCarlo ? STEPS : 7); j++) {
            byte[] chain = !chained ? new byte[16] : j == 0 ? iv : (decrypts ? in : out).get(j - 1);
            out.add(decrypts ? Reference.xor(aes.doFinal(in.get(j)), chain) : aes.doFinal(Reference.xor(in.get(j), chain)));
            in.add(!monteCarlo ? bytes(16) : !chained ? out.get(j) : j == 0 ? iv : out.get(j - 1));
        }
        in.removeLast();
        byte[] input = monteCarlo ? in.getFirst() : in.stream().reduce(Reference::concat).orElseThrow();
        byte[] output = monteCarlo ? out.getLast() : out.stream().reduce(Reference::concat).orElseThrow();
        return (decrypts ? "[DECRYPT]" : "[ENCRYPT]") + "\n\nCOUNT = 0\n" + field("KEY", key) + (chained ? field("IV", iv) : "")
                + field("PLAINTEXT", decrypts ? output : input) + field("CIPHERTEXT", decrypts ? input : output);
    }

    private String gcmRow(int bits, int tagBytes, boolean forged) throws GeneralSecurityException {
        byte[] key = bytes(bits / 8);
        byte[] iv = bytes(tagBytes == 12 ? 128 : 12);
        byte[] data = bytes(tagBytes == 12 ? 0 : 20);
        byte[] plain = bytes(51);
        Cipher gcm = Cipher.getInstance("AES/GCM/NoPadding");
        gcm.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(key, "AES"), new GCMParameterSpec(128, iv));
        gcm.updateAAD(data);
        byte[] sealed = gcm.doFinal(plain);
        return "[Taglen = " + 8 * tagBytes + "]\n\nCount = 0\n" + field("Key", key) + field("IV", iv) + field("AAD", data)
                + field("CT", Arrays.copyOf(sealed, plain.length))
                + field("Tag", forged ? bytes(tagBytes) : Arrays.copyOfRange(sealed, plain.length, plain.length + tagBytes))
                + (forged ? "FAIL\n" : field("PT", plain));
    }

    private void hashes() throws IOException, GeneralSecurityException {
        MessageDigest sha = MessageDigest.getInstance("SHA-256");
        byte[] message = bytes(3);
        save("SHA256ShortMsg", "[L = 32]\n\nLen = 0\nMsg = 00\n" + field("MD", sha.digest()),
                "Len = 24\n" + field("Msg", message) + field("MD", sha.digest(message)), "Len = 1\nMsg = 00\nMD = 00\n");
        List<String> rows = new ArrayList<>();
        byte[] seed = bytes(32);
        rows.add(field("Seed", seed));
        for (int count = 0; count < 2; count++) {
            List<byte[]> digests = new ArrayList<>(List.of(seed, seed, seed));
            for (int i = 3; i < STEPS + 3; i++) {
                digests.add(sha.digest(digests.subList(i - 3, i).stream().reduce(Reference::concat).orElseThrow()));
            }
            seed = digests.getLast();
            rows.add("COUNT = " + count + "\n" + field("MD", seed));
        }
        save("SHA256Monte", rows.toArray(String[]::new));
    }

    private void save(String name, String... rows) throws IOException {
        Files.writeString(folder.resolve(name + ".rsp"), ("# A sample\n\n" + String.join("\n", rows)).replace("\n", "\r\n"));
    }

    private byte[] bytes(int count) {
        byte[] bytes = new byte[count];
        random.nextBytes(bytes);
        return bytes;
    }

    private static String field(String name, byte[] value) {
        return name + " = " + HexFormat.of().formatHex(value) + "\n";
    }
}
