// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
// The JDK's libraries import much that SubstrateVM does in Java: classes, threads, reflection and the heap. An image never calls the natives
// that lead there, though the linker may keep one. The launcher lists the imports that the other files here lack.
#include <stdio.h>
#include <stdlib.h>

#define IMPORTED(name) \
    void name(void) { \
        fputs("A native library called " #name ", which only HotSpot has.\n", stderr); \
        abort(); \
    }

#include "jvm_imports.h"
