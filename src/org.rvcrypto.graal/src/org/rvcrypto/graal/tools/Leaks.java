// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.tools;

import static org.rvcrypto.graal.runtime.Routine.*;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.kernel.Timing;
import org.rvcrypto.graal.runtime.Routine;

/**
 * What is not constant-time in each operation of the public API, following the JDK's path through the intrinsics.
 *
 * @param kernels null for an intrinsic without one
 */
record Leaks(Map<Routine, Kernel> kernels) {
    /** What holds for every operation. */
    static final List<String> CAVEATS = List.of(
            "For the rest of a call that is deoptimized, and for a moment after HotSpot has dropped a root, the JDK's own code runs, with its "
                    + "AES tables.",
            "Constant-time means that no branch and no address depends on a secret. The time of single instructions is the CPU's to promise, "
                    + "by Zkt and Zvkt.");

    /** Begins the names of the AES kernels for V alone. */
    private static final String BY_GATHERS = "v-";

    Map<String, List<String>> byOperation() {
        Map<String, List<String>> all = new LinkedHashMap<>();
        all.put("AES/ECB encryption", aes(mode("the data", ECB_ENCRYPT, AES_ENCRYPT_BLOCK)));
        all.put("AES/ECB decryption", aes(mode("the data", ECB_DECRYPT, AES_DECRYPT_BLOCK)));
        all.put("AES/CBC encryption", aes(mode("the data", CBC_ENCRYPT, AES_ENCRYPT_BLOCK)));
        all.put("AES/CBC decryption", aes(mode("the data", CBC_DECRYPT, AES_DECRYPT_BLOCK)));
        all.put("AES/CTR", aes(mode("the data", CTR, AES_ENCRYPT_BLOCK)));
        // Without the fused kernel, the JDK gives the bulk to counter mode and GHASH. Neither GHASH's Java code nor its kernels use tables.
        all.put("AES/GCM", aes(block("the hash key and a last partial block", AES_ENCRYPT_BLOCK),
                mode("the tag's mask, short calls and decryption in place", CTR, AES_ENCRYPT_BLOCK),
                kernels.get(GCM) == null ? mode("the data", CTR, AES_ENCRYPT_BLOCK) : inAesKernel("the data", GCM), inKernel("the tag", GHASH)));
        all.put("AES in other modes", aes(block("encrypted blocks", AES_ENCRYPT_BLOCK), block("decrypted blocks", AES_DECRYPT_BLOCK)));
        all.put("ChaCha20-Poly1305", Stream.concat(inKernel("the data", Routine.CHACHA20), inKernel("the tag", POLY1305)).toList());
        all.put("SHA-1, -2, -3, MD5", Stream.of(Routine.SHA1, Routine.SHA256, Routine.SHA512, Routine.KECCAK, Routine.MD5)
                .flatMap(digest -> inKernel("the data", digest)).toList());
        all.put("RSA, DH", List.of("BigInteger.modPow: the JDK's Java code branches on the exponent and indexes a table with it"));
        all.put("P-256's field", inKernel("products", Routine.P256_MULTIPLY).toList());
        all.put("Base64 encoding", base64("a last partial group, and streams", Routine.BASE64_ENCODE));
        all.put("Base64 decoding", base64("the last group, all of MIME, and streams", Routine.BASE64_DECODE));
        all.put("CRC32", checksum(CRC32));
        all.put("CRC32C", checksum(CRC32C));
        all.put("Adler32", checksum(ADLER32));
        return all;
    }

    @SafeVarargs
    private List<String> aes(Stream<String>... steps) {
        List<String> leaks = new ArrayList<>(block("the key schedule", Routine.AES_KEY_SCHEDULE).toList());
        for (Stream<String> step : steps) {
            step.forEach(leaks::add);
        }
        return leaks;
    }

    /** A mode without a kernel is a Java loop over single blocks. */
    private Stream<String> mode(String part, Routine mode, Routine block) {
        return kernels.get(mode) == null ? block(part, block) : inAesKernel(part, mode);
    }

    private Stream<String> block(String part, Routine block) {
        return kernels.get(block) == null ? Stream.of(part + ": the JDK's Java AES indexes tables with secrets") : inAesKernel(part, block);
    }

    private Stream<String> inAesKernel(String part, Routine routine) {
        Kernel kernel = kernels.get(routine);
        return kernel.name().startsWith(BY_GATHERS)
                ? Stream.of(part + ": kernel " + kernel + " uses secrets as vrgather indices, which Zvkt exempts from its promise")
                : inKernel(part, routine);
    }

    private Stream<String> inKernel(String part, Routine routine) {
        Kernel kernel = kernels.get(routine);
        return kernel != null && kernel.timing() == Timing.TABLES ? Stream.of(part + ": kernel " + kernel + " indexes tables with secrets")
                : Stream.of();
    }

    private List<String> base64(String inJava, Routine routine) {
        Kernel kernel = kernels.get(routine);
        if (kernel == null) {
            return List.of("the data: the JDK's own code indexes tables with secrets");
        }
        Stream<String> bulk = routine == Routine.BASE64_DECODE && kernel.timing() == Timing.CONSTANT
                ? Stream.of("the data: kernel " + kernel + " uses secrets as masks, which Zvkt exempts from its promise")
                : inKernel("the data", routine);
        return Stream.concat(Stream.of(inJava + ": the JDK's Java code indexes tables with secrets"), bulk).toList();
    }

    private List<String> checksum(Routine routine) {
        return Stream.concat(Stream.of(kernels.get(routine) == null ? "the data: the JDK's own code" : "update(int): the JDK's own code"),
                inKernel("the data", routine)).toList();
    }
}
