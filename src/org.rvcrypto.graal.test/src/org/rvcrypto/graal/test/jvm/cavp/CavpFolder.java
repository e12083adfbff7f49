// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.cavp;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.rvcrypto.graal.test.reference.Reference;

/** Puts NIST's response files for AES-ECB, AES-CBC, AES-GCM, SHA-1 and SHA-2 through the JCE. A file's name tells what it holds. */
final class CavpFolder {
    private static final Pattern NAME = Pattern.compile("(ECB|CBC)\\w+|gcm(?:En|De)crypt\\w+|SHA(1|224|256|384|512|512_224|512_256)(?:[A-Z]\\w+)");
    private static final int MONTE_CARLO_STEPS = 1000;
    private static final int SHORTEST_TAG = 12;

    int passed;
    final List<String> failures = new ArrayList<>();
    /** How many rows were left out, by file and reason. */
    final Map<String, Integer> inexpressible = new TreeMap<>();
    /** The intrinsics through which the JDK sends these rows. Its fused GCM takes 512 bytes or more, which no row of NIST's has. */
    final Set<String> intrinsics = new TreeSet<>();

    private String file;
    private Cipher cipher;
    private byte[] digestSeed;

    CavpFolder(Path folder) throws IOException, GeneralSecurityException {
        try (Stream<Path> files = Files.list(folder)) {
            for (Path path : files.filter(each -> each.toString().endsWith(".rsp")).sorted().toList()) {
                file = path.getFileName().toString();
                run(Row.parse(path));
            }
        }
        if (passed == 0) {
            failures.add(folder + " has no row that passes");
        }
    }

    private void run(List<Row> rows) throws GeneralSecurityException {
        Matcher name = NAME.matcher(file.substring(0, file.lastIndexOf('.')));
        if (!name.matches()) {
            inexpressible.put(file + ": an algorithm that this runner does not know", rows.size());
            return;
        }
        if (rows.isEmpty()) {
            failures.add(file + " has no rows");
        }
        MessageDigest digest = name.group(2) == null ? null : MessageDigest.getInstance("SHA-" + name.group(2).replace('_', '/'));
        cipher = digest != null ? null : Cipher.getInstance("AES/" + Objects.requireNonNullElse(name.group(1), "GCM") + "/NoPadding");
        digestSeed = null;
        for (Row row : rows) {
            try {
                if (digest != null) {
                    hash(digest, row);
                } else if (name.group(1) != null) {
                    blockMode(name.group(1).equals("CBC"), row);
                } else {
                    gcm(row);
                }
            } catch (GeneralSecurityException | IllegalArgumentException e) {
                failures.add(file + ":" + row.line() + ": " + e);
            }
        }
    }

    private void blockMode(boolean chained, Row row) throws GeneralSecurityException {
        boolean decrypts = row.underDecrypt();
        intrinsics.add((chained ? "cipherBlockChaining_" : "electronicCodeBook_").concat(decrypts ? "decryptAESCrypt" : "encryptAESCrypt"));
        byte[] before = chained ? row.bytes("IV") : null;
        cipher.init(decrypts ? Cipher.DECRYPT_MODE : Cipher.ENCRYPT_MODE, new SecretKeySpec(row.bytes("KEY"), "AES"),
                chained ? new IvParameterSpec(before) : null);
        byte[] input = row.bytes(decrypts ? "CIPHERTEXT" : "PLAINTEXT");
        // A Monte Carlo step takes the last output, or in CBC the one before it. Each row gives its own key, so the rows need no chaining.
        for (int step = 1; step < (file.contains("MCT") ? MONTE_CARLO_STEPS : 1); step++) {
            byte[] output = cipher.update(input);
            input = chained ? before : output;
            before = output;
        }
        judge(row, Arrays.equals(row.bytes(decrypts ? "PLAINTEXT" : "CIPHERTEXT"), cipher.doFinal(input)));
    }

    private void gcm(Row row) throws GeneralSecurityException {
        byte[] tag = row.bytes("TAG");
        if (tag.length < SHORTEST_TAG) {
            inexpressible.merge(file + ": the JCE takes no GCM tag of " + Byte.SIZE * tag.length + " bits", 1, Integer::sum);
            return;
        }
        intrinsics.addAll(List.of("aescrypt_encryptBlock", "ghash_processBlocks"));
        boolean decrypts = file.startsWith("gcmDecrypt");
        cipher.init(decrypts ? Cipher.DECRYPT_MODE : Cipher.ENCRYPT_MODE, new SecretKeySpec(row.bytes("KEY"), "AES"),
                new GCMParameterSpec(Byte.SIZE * tag.length, row.bytes("IV")));
        cipher.updateAAD(row.bytes("AAD"));
        byte[] sealed = Reference.concat(row.bytes("CT"), tag);
        if (sealed.length - tag.length >= 16 && !row.has("FAIL")) {
            intrinsics.add("counterMode_AESCrypt");
        }
        try {
            byte[] output = cipher.doFinal(decrypts ? sealed : row.bytes("PT"));
            judge(row, !row.has("FAIL") && Arrays.equals(decrypts ? row.bytes("PT") : sealed, output));
        } catch (AEADBadTagException e) {
            judge(row, row.has("FAIL"));
        }
    }

    private void hash(MessageDigest digest, Row row) {
        intrinsics.add((file.startsWith("SHA1") ? "sha" : file.startsWith("SHA2") ? "sha2" : "sha5").concat("_implCompress"));
        if (row.has("SEED")) {
            digestSeed = row.bytes("SEED");
        } else if (digestSeed != null) {
            byte[][] last = {digestSeed, digestSeed, digestSeed};
            for (int step = 0; step < MONTE_CARLO_STEPS; step++) {
                digest.update(last[0]);
                digest.update(last[1]);
                last = new byte[][] {last[1], last[2], digest.digest(last[2])};
            }
            digestSeed = row.bytes("MD");
            judge(row, Arrays.equals(digestSeed, last[2]));
        } else if (Integer.parseInt(row.text("LEN")) % Byte.SIZE != 0) {
            inexpressible.merge(file + ": the JCE hashes only whole bytes", 1, Integer::sum);
        } else {
            judge(row, Arrays.equals(row.bytes("MD"), digest.digest(Arrays.copyOf(row.bytes("MSG"), Integer.parseInt(row.text("LEN")) / Byte.SIZE))));
        }
    }

    private void judge(Row row, boolean right) {
        if (right) {
            passed++;
        } else {
            failures.add(file + ":" + row.line() + ": a wrong result");
        }
    }
}
