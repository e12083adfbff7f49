// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.jvm.api;

import static org.junit.Assert.assertTrue;

import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import org.rvcrypto.graal.test.jvm.Vm;

/** The catalogue's roots, for a guest, which cannot load the catalogue. {@link ApiGuests} hands them over. */
public final class Roots {
    /** Before an intrinsic's name. The value is a list of: class, space, name, space, descriptor. */
    static final String PROPERTY = "rvcrypto.test.roots.";

    private Roots() {
    }

    static List<Method> of(ApiUse operation) throws ReflectiveOperationException {
        return of(operation.intrinsic);
    }

    public static List<Method> of(String intrinsic) throws ReflectiveOperationException {
        List<Method> roots = new ArrayList<>();
        for (String root : System.getProperty(PROPERTY + intrinsic).split(",")) {
            String[] parts = root.split(" ");
            roots.add(Class.forName(parts[0]).getDeclaredMethod(parts[1], MethodType.fromMethodDescriptorString(parts[2], null).parameterArray()));
        }
        return roots;
    }

    static void invalidate(ApiUse operation) throws ReflectiveOperationException {
        of(operation).forEach(Vm::invalidate);
    }

    /** Returns once the top tier has code for them all, which without C2 can only be Graal's. */
    static void await(ApiUse operation) throws ReflectiveOperationException, InterruptedException {
        if (Vm.IS_IMAGE) {
            return;
        }
        for (Method root : of(operation)) {
            for (int wait = 0; Vm.tier(root) != 4; wait++) {
                assertTrue(root + " has not come back", wait < 6000);
                Thread.sleep(50);
            }
        }
    }
}
