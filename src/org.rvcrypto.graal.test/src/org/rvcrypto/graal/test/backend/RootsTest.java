// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.backend;

import static org.junit.Assert.assertTrue;

import java.util.List;
import org.junit.Test;
import org.rvcrypto.graal.catalogue.Catalogue;
import org.rvcrypto.graal.catalogue.Intrinsic;
import org.rvcrypto.graal.catalogue.JdkMethod;
import org.rvcrypto.graal.nodes.KernelNode;

/** On the host, under Graal's assertions: the top tier compiles each caller of an intrinsic, and reaches the kernel's stub from it. */
public class RootsTest {
    @Test
    public void everyRootCallsItsKernel() {
        HostCompiler compiler = new HostCompiler(Cpus.named("vcrypto"));
        for (Intrinsic intrinsic : Catalogue.INTRINSICS) {
            for (JdkMethod root : intrinsic.roots()) {
                List<String> stubs = HostCompiler.stubsCalledBy(compiler.compile(root.reflect()));
                assertTrue(root + " calls " + stubs,
                        !KernelNode.hasStub(intrinsic.routine()) || stubs.contains(KernelNode.stubSignature(intrinsic.routine()).getName()));
            }
        }
    }
}
