// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.kernel.aes.scalar;

import jdk.vm.ci.code.Register;

/** Sixteen bytes in two registers, each as a little-endian load would leave it. */
record Block(Register low, Register high) {
    Register half(int index) {
        return index == 0 ? low : high;
    }
}
