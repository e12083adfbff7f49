// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.backend;

import static org.junit.Assert.assertTrue;

import java.security.MessageDigest;
import java.util.Set;
import org.junit.Test;
import org.rvcrypto.graal.catalogue.Catalogue;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.family.mac.SecretComparison;
import org.rvcrypto.graal.kernel.Contract;
import org.rvcrypto.graal.runtime.JdkMethod;
import org.rvcrypto.graal.test.support.Profile;

/** On the host, under Graal's assertions: the top tier compiles each caller of an intrinsic, and reaches the kernel from it. */
public class RootsTest {
    @Test
    public void everyRootCallsItsKernel() throws Exception {
        HostCompiler compiler = new HostCompiler(Profile.extensionsOf("vcrypto"));
        for (Routine intrinsic : Catalogue.INTRINSICS) {
            for (JdkMethod root : intrinsic.roots()) {
                // Only its prepared root has this one's kernel inside.
                Set<Contract> called = compiler.kernelsCalledBy(intrinsic != SecretComparison.EQUAL ? root.reflect()
                        : RootsTest.class.getDeclaredMethod("compare", byte[].class, byte[].class));
                assertTrue(root + " calls " + called, called.contains(intrinsic));
            }
        }
    }

    static boolean compare(byte[] a, byte[] b) {
        return MessageDigest.isEqual(a, b);
    }
}
