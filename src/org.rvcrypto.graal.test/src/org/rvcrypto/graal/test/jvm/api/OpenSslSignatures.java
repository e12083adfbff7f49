// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.api;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.Signature;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;
import java.util.Random;
import org.rvcrypto.graal.test.jvm.Vm;

/** A key that the host's OpenSSL makes, with which each side verifies the other's signature. The files go into the guest's own folder. */
record OpenSslSignatures(String keyType, String keyOption, String algorithm) {
    /** Both signing and verifying must reach the intrinsic's kernel. */
    void exchange(String intrinsic) throws IOException, InterruptedException, GeneralSecurityException {
        byte[] text = new byte[1000];
        new Random(Workloads.SEED).nextBytes(text);
        Files.write(Path.of("text"), text);
        openssl("genpkey -algorithm " + keyType + " -pkeyopt " + keyOption + " -out key.pem");
        openssl("pkcs8 -topk8 -nocrypt -in key.pem -outform DER -out private.der");
        openssl("pkey -in key.pem -pubout -outform DER -out public.der");
        openssl("dgst -sha256 -sign key.pem -out theirs text");
        KeyFactory keys = KeyFactory.getInstance(keyType);
        Signature signature = Signature.getInstance(algorithm);
        signature.initVerify(keys.generatePublic(new X509EncodedKeySpec(Files.readAllBytes(Path.of("public.der")))));
        long atStart = Vm.calls(intrinsic);
        signature.update(text);
        assertTrue("OpenSSL's signature", signature.verify(Files.readAllBytes(Path.of("theirs"))));
        long verified = Vm.calls(intrinsic);
        signature.initSign(keys.generatePrivate(new PKCS8EncodedKeySpec(Files.readAllBytes(Path.of("private.der")))));
        signature.update(text);
        Files.write(Path.of("ours"), signature.sign());
        openssl("dgst -sha256 -prverify key.pem -signature ours text");
        assertTrue(ApiChecks.NO_KERNEL + algorithm, atStart < verified && verified < Vm.calls(intrinsic));
    }

    private static void openssl(String arguments) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(("openssl " + arguments).split(" ")).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertEquals(arguments + ": " + output, 0, process.waitFor());
    }
}
