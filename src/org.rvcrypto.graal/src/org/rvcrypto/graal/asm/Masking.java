// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.graal.asm;

/** Whether v0 selects the elements of a vector instruction. */
public enum Masking { UNMASKED, MASKED }
