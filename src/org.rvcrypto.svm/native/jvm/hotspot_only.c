// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
// The JDK's libraries import much that SubstrateVM does in Java: classes, threads, reflection and the heap. An image never calls the natives
// that lead there, but the libraries are bound whole at start. The launcher lists their imports, and jvm.c overrides those that it has.
#include <stdio.h>
#include <stdlib.h>

static _Noreturn void reached(const char *name) {
    fprintf(stderr, "A native library called %s, which only HotSpot has.\n", name);
    abort();
}

#define IMPORTED(name) \
    __attribute__((weak)) void name(void) { reached(#name); }

#include "jvm_imports.h"
