// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
package org.rvcrypto.bench;

import java.util.Base64;

/** Encodes so many bytes, or decodes them again. The API takes whole arrays, so the offset does not apply. */
final class Base64Coding extends Operation {
    private final boolean decode;

    Base64Coding(boolean decode) {
        this.decode = decode;
    }

    @Override
    public void prepare(int newOffset, int newSize) {
        byte[] bytes = pattern(newSize);
        byte[] text = Base64.getEncoder().encode(bytes);
        in = decode ? text : bytes;
        out = decode ? bytes : text;
    }

    @Override
    public void run() {
        if (decode) {
            Base64.getDecoder().decode(in, out);
        } else {
            Base64.getEncoder().encode(in, out);
        }
    }
}
