// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
// encrypt KEY COUNTER FILE [PROPERTY...]: encrypts a file of up to 1 MiB in place. The key and the counter are 16 characters each.
#include <stdio.h>

#include "libcrypto-java.h"

static char data[1 << 20];

int main(int argc, char **argv) {
    FILE *file = argc < 4 ? NULL : fopen(argv[3], "r+");
    if (file == NULL) {
        return 2;
    }
    int length = (int) fread(data, 1, sizeof data, file);
    // These two fields are a command line, whose first word is skipped.
    graal_create_isolate_params_t options = {.version = 3, ._reserved_1 = argc - 3, ._reserved_2 = argv + 3};
    graal_isolatethread_t *thread;
    if (graal_create_isolate(&options, NULL, &thread) != 0 || aes128_ctr(thread, argv[1], argv[2], data, length) != 0) {
        return 1;
    }
    rewind(file);
    fwrite(data, 1, (size_t) length, file);
    return graal_tear_down_isolate(thread) != 0 || fclose(file) != 0;
}
