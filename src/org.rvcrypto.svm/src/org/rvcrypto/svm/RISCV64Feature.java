// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.svm;

import com.oracle.svm.core.feature.InternalFeature;

/** Puts the RISC-V back end into the image builder. */
public final class RISCV64Feature implements InternalFeature {
}
