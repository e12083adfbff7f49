// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
// The JDK's libraries import much that SubstrateVM does in Java: classes, threads, reflection and the heap. An image never calls the natives
// that lead there, though the linker may keep one. The launcher lists the imports, and jvm.c overrides those that it has.
#include <stdio.h>
#include <stdlib.h>

#define IMPORTED(name) \
    __attribute__((weak)) void name(void) { \
        fputs("A native library called " #name ", which only HotSpot has.\n", stderr); \
        abort(); \
    }

#include "jvm_imports.h"
