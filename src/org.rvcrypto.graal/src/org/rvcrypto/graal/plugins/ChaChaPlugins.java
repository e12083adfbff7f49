// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.plugins;

import jdk.vm.ci.meta.JavaKind;
import org.rvcrypto.graal.kernel.Routine;

/** The plugin of ChaCha20. */
final class ChaChaPlugins {
    private ChaChaPlugins() {
    }

    /** (state, keystream), with both lengths checked. */
    static void register(KernelPlugins plugins) {
        plugins.replaceStatic(Routine.CHACHA20, 0, (site, choice) -> site.finishWithResult(choice,
                site.start(site.argument(0), JavaKind.Int), site.start(site.argument(1), JavaKind.Byte)));
    }
}
