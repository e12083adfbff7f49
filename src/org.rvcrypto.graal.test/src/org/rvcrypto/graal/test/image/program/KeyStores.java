// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.image.program;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DomainLoadStoreParameter;
import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.KeyStore;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.DESedeKeySpec;
import javax.crypto.spec.PBEKeySpec;
import javax.crypto.spec.SecretKeySpec;

/** "write FOLDER" makes a key store of each kind from the key pair in FOLDER/first. "read FOLDER" prints their keys. */
public final class KeyStores {
    public static final String PASSWORD = "password";
    private static final char[] SECRET = PASSWORD.toCharArray();
    private static final List<String> KINDS = List.of("JKS", "CaseExactJKS", "PKCS12", "JCEKS");

    private KeyStores() {
    }

    public static void main(String[] arguments) throws GeneralSecurityException, IOException {
        Path folder = Path.of(arguments[1]);
        for (String kind : KINDS) {
            KeyStore store = KeyStore.getInstance(kind);
            if (arguments[0].equals("write")) {
                write(store, folder);
            } else {
                try (InputStream file = Files.newInputStream(folder.resolve(kind))) {
                    store.load(file, SECRET);
                }
                print(store);
            }
        }
        Path domain = Files.writeString(folder.resolve("DKS"), "domain all { keystore one keystoreType=\"JCEKS\" keystoreURI=\"%s\"; };"
                .formatted(folder.resolve("JCEKS").toUri()));
        KeyStore store = KeyStore.getInstance("DKS");
        store.load(new DomainLoadStoreParameter(domain.toUri().resolve("#all"), Map.of("one", new KeyStore.PasswordProtection(SECRET))));
        print(store);
    }

    private static void write(KeyStore store, Path folder) throws GeneralSecurityException, IOException {
        KeyStore first = KeyStore.getInstance(folder.resolve("first").toFile(), SECRET);
        store.load(null, null);
        store.setKeyEntry("pair", first.getKey("mykey", SECRET), SECRET, first.getCertificateChain("mykey"));
        if (!store.getType().endsWith("JKS")) {
            byte[] bytes = "twenty-four bytes of key".getBytes();
            store.setKeyEntry("aes", new SecretKeySpec(bytes, "AES"), SECRET, null);
            store.setKeyEntry("des", SecretKeyFactory.getInstance("DESede").generateSecret(new DESedeKeySpec(bytes)), SECRET, null);
            store.setKeyEntry("password", SecretKeyFactory.getInstance("PBE").generateSecret(new PBEKeySpec(SECRET)), SECRET, null);
        }
        try (OutputStream file = Files.newOutputStream(folder.resolve(store.getType()))) {
            store.store(file, SECRET);
        }
    }

    private static void print(KeyStore store) throws GeneralSecurityException {
        for (String alias : Collections.list(store.aliases()).stream().sorted().toList()) {
            Key key = store.getKey(alias, SECRET);
            System.out.println(store.getType() + " " + alias + " " + key.getAlgorithm() + " " + HexFormat.of().formatHex(key.getEncoded()));
        }
    }
}
