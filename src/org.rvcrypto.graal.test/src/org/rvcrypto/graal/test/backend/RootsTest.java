// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.backend;

import static org.junit.Assert.assertTrue;

import java.util.Set;
import org.junit.Test;
import org.rvcrypto.graal.catalogue.Catalogue;
import org.rvcrypto.graal.descriptor.Routine;
import org.rvcrypto.graal.kernel.Contract;
import org.rvcrypto.graal.runtime.JdkMethod;
import org.rvcrypto.graal.test.support.Profile;

/** On the host, under Graal's assertions: the top tier compiles each caller of an intrinsic, and reaches the kernel from it. */
public class RootsTest {
    @Test
    public void everyRootCallsItsKernel() {
        HostCompiler compiler = new HostCompiler(Profile.extensionsOf("vcrypto"));
        for (Routine intrinsic : Catalogue.INTRINSICS) {
            for (JdkMethod root : intrinsic.roots()) {
                Set<Contract> called = compiler.kernelsCalledBy(root.reflect());
                assertTrue(root + " calls " + called, called.contains(intrinsic));
            }
        }
    }
}
