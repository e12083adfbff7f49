// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
// OpenSSL and zlib behind the requests of Counted.java, doing the same work as its operations.
#include <openssl/evp.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { LARGEST = 16 << 20, TAG_BYTES = 16 };

#define REQUIRE(condition) ((condition) ? (void) 0 : (fprintf(stderr, "peers: %s failed\n", #condition), exit(1)))

static _Alignas(64) unsigned char input[LARGEST + 128], output[LARGEST + 128], sealed[LARGEST + 128];
static unsigned char *in, *out, nonce[16], tag[TAG_BYTES];
static int size;
static bool decrypt, in_place;
static EVP_CIPHER_CTX *cipher;
static EVP_MD_CTX *digest;
static EVP_MAC_CTX *mac;
static unsigned long sum;
static void (*volatile operation)(void);
static volatile int marker;

static __attribute__((noinline)) void mark_begin(void) { marker = 0x7ec7a000; }
static __attribute__((noinline)) void mark_end(void) { marker = 0x7ec7b000; }

static void nothing(void) {}
static void update_crc32(void) { sum = crc32(sum, in, size); }
static void update_adler32(void) { sum = adler32(sum, in, size); }
static void update_mac(void) { REQUIRE(EVP_MAC_update(mac, in, size)); }
static void update_digest(void) { REQUIRE(EVP_DigestUpdate(digest, in, size)); }
static void update_cipher(void) { REQUIRE(EVP_CipherUpdate(cipher, out, &(int) {0}, in, size)); }

// With no place for the ciphertext, the input is additional data.
static void seal_to(unsigned char *ciphertext) {
    int written;
    nonce[0]++;
    REQUIRE(EVP_EncryptInit_ex(cipher, NULL, NULL, NULL, nonce));
    REQUIRE(EVP_EncryptUpdate(cipher, ciphertext, &written, in, size));
    REQUIRE(EVP_EncryptFinal_ex(cipher, tag, &written));
    REQUIRE(EVP_CIPHER_CTX_ctrl(cipher, EVP_CTRL_AEAD_GET_TAG, TAG_BYTES, tag));
}

static void seal_message(void) { seal_to(out); }
static void authenticate(void) { seal_to(NULL); }

static void open_message(void) {
    int written;
    REQUIRE(EVP_DecryptInit_ex(cipher, NULL, NULL, NULL, nonce));
    REQUIRE(EVP_DecryptUpdate(cipher, out, &written, in_place ? out : sealed + (in - input), size));
    REQUIRE(EVP_CIPHER_CTX_ctrl(cipher, EVP_CTRL_AEAD_SET_TAG, TAG_BYTES, tag));
    REQUIRE(EVP_DecryptFinal_ex(cipher, out + size, &written) > 0);
}

static void load(char *name) {
    decrypt = strstr(name, ":decrypt");
    in_place = strstr(name, ":in-place");
    name[strcspn(name, ":")] = '\0';
    bool ghash = strcmp(name, "GHASH") == 0;
    EVP_CIPHER *kind = EVP_CIPHER_fetch(NULL, ghash ? "AES-128-GCM" : name, NULL);
    sum = 1;
    if (kind) {
        REQUIRE((cipher = EVP_CIPHER_CTX_new()) && EVP_CipherInit(cipher, kind, input, nonce, !decrypt));
        bool aead = EVP_CIPHER_get_flags(kind) & EVP_CIPH_FLAG_AEAD_CIPHER;
        REQUIRE(aead || EVP_CIPHER_CTX_set_padding(cipher, 0));
        operation = ghash ? authenticate : !aead ? update_cipher : decrypt ? open_message : seal_message;
    } else if (strcmp(name, "nothing") == 0) {
        operation = nothing;
    } else if (strcmp(name, "CRC32") == 0) {
        operation = update_crc32;
    } else if (strcmp(name, "Adler32") == 0) {
        operation = update_adler32;
    } else if (strcmp(name, "Poly1305") == 0) {
        REQUIRE((mac = EVP_MAC_CTX_new(EVP_MAC_fetch(NULL, name, NULL))) && EVP_MAC_init(mac, input, 32, NULL));
        operation = update_mac;
    } else {
        REQUIRE((digest = EVP_MD_CTX_new()) && EVP_DigestInit(digest, EVP_MD_fetch(NULL, name, NULL)));
        operation = update_digest;
    }
}

static void prepare(int offset) {
    REQUIRE(offset >= 0 && offset < 64 && size >= 0 && size <= LARGEST);
    in = input + offset;
    out = output + offset;
    if (operation == open_message) {
        seal_to(sealed + offset);
    }
}

static void repeat(int times) {
    while (times-- > 0) {
        if (operation == open_message && in_place) {
            memcpy(out, sealed + (in - input), size);
        }
        mark_begin();
        operation();
        mark_end();
    }
}

int main(void) {
    for (unsigned i = 0; i < sizeof input; i++) {
        input[i] = i * 0x9e3779b1 >> 13;
    }
    char request[200], name[200];
    for (int number; fgets(request, sizeof request, stdin); fflush(stdout)) {
        if (sscanf(request, "load %199s", name) == 1) {
            load(name);
        } else if (sscanf(request, "data %d %d", &number, &size) == 2) {
            prepare(number);
        } else if (sscanf(request, "run %d", &number) == 1) {
            repeat(number);
        } else {
            REQUIRE(strcmp(request, "vm VM.version\n") == 0);
            printf("%s, zlib %s", OpenSSL_version(OPENSSL_VERSION), zlibVersion());
        }
        puts("\n@@done");
    }
    return 0;
}
