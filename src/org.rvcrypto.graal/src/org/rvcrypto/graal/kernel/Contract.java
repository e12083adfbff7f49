// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel;

import java.util.List;

/**
 * What a compiler needs to know of a routine in order to call it. Arguments arrive in a0 and up, an int sign-extended; a result is the low
 * 32 bits of a0.
 */
public interface Contract {
    /** The name in properties, logs and profiles. */
    String publicName();

    Class<?> resultType();

    /** An address counts as a long. */
    List<Class<?>> parameterTypes();

    /** Best first. */
    List<Kernel> kernels();
}
