// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.isa;

/** Why a vector unit is left alone, although Linux or the owner says that it is there. */
public enum VectorFault {
    TURNED_OFF("the vector unit is turned off for this process (prctl, or the sysctl abi.riscv_v_default_allow)"),
    DRAFT("this core's vector unit is the draft RVV 0.7.1, which cannot run code for V"),
    TOO_LONG("the kernels are tested up to a VLEN of 1024 bits, and this CPU's is longer"),
    SPOILED_BY_SIGNALS("Linux 6.8.0 to 6.8.4 corrupt vectors of over 128 bits after a signal; update it, or set rvcrypto.with=v if its vendor has "
            + "added the fix");

    private final String reason;

    VectorFault(String reason) {
        this.reason = reason;
    }

    public String reason() {
        return reason;
    }
}
