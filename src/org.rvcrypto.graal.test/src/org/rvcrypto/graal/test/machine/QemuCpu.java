// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.test.machine;

import java.util.Set;
import org.rvcrypto.graal.kernel.Kernel;
import org.rvcrypto.graal.runtime.isa.Extension;

/** An emulated CPU with exactly these extensions, which takes every liberty that the vector specification gives it. */
public record QemuCpu(Set<Extension> extensions, int vlen) {
    public static QemuCpu exactlyFor(Kernel kernel, int vlen) {
        return new QemuCpu(Extension.onBaseline(kernel.needs()), vlen);
    }

    public boolean hasVectors() {
        return extensions.contains(Extension.V);
    }

    public String option() {
        StringBuilder option = new StringBuilder("rv64i,zicsr=true,zifencei=true,zicntr=true");
        extensions.stream().sorted().filter(each -> each != Extension.FAST_MISALIGNED).forEach(each -> option.append("," + each + "=true"));
        if (hasVectors()) {
            option.append(",vext_spec=v1.0,vlen=" + vlen + ",rvv_ta_all_1s=true,rvv_ma_all_1s=true,rvv_vl_half_avl=true");
        }
        return option.toString();
    }
}
