// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.svm;

import java.security.KeyRep;
import java.util.List;
import javax.crypto.SealedObject;
import javax.crypto.spec.SecretKeySpec;
import org.graalvm.nativeimage.hosted.Feature;
import org.graalvm.nativeimage.hosted.RuntimeSerialization;

/** A JCEKS key store serializes its secret keys, and the builder has no metadata for that. */
final class KeyStoreMetadata {
    private static final String PROVIDER = "com.sun.crypto.provider.";

    private KeyStoreMetadata() {
    }

    static void register(Feature.BeforeAnalysisAccess access) {
        access.registerReachabilityHandler(_ -> {
            RuntimeSerialization.register(SealedObject.class, SecretKeySpec.class, KeyRep.class, KeyRep.Type.class, Enum.class, String.class,
                    byte[].class);
            for (String name : List.of("SealedObjectForKeyProtector", "DESKey", "DESedeKey", "PBEKey", "PBKDF2KeyImpl")) {
                RuntimeSerialization.register(access.findClassByName(PROVIDER + name));
            }
        }, access.findClassByName(PROVIDER + "JceKeyStore"));
    }
}
