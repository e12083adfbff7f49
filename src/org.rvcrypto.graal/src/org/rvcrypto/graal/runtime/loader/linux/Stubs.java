// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.runtime.loader.linux;

import jdk.vm.ci.code.CodeCacheProvider;
import jdk.vm.ci.code.site.DataPatch;
import jdk.vm.ci.code.site.Site;
import jdk.vm.ci.hotspot.HotSpotCompiledCode;

/** Puts position-independent code into HotSpot's code cache, for good. Such a stub has no sites, so even an unrepaired JVM takes it. */
public record Stubs(CodeCacheProvider codeCache) {
    /** Returns its address. */
    public long install(String name, byte[] code) {
        HotSpotCompiledCode stub = new HotSpotCompiledCode(name, code, code.length, new Site[0], null, null, null, new byte[0], Long.BYTES,
                new DataPatch[0], false, 0, null);
        return codeCache.installCode(null, stub, null, null, false).getStart();
    }
}
