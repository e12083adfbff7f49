// SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
// OpenSSL and zlib behind the requests of Counted.java, doing the same work as its operations.
#include <openssl/evp.h>
#include <openssl/params.h>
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
static bool decrypt, in_place, under_new_key;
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
    REQUIRE(EVP_EncryptInit_ex(cipher, NULL, NULL, under_new_key ? input + 16 * (nonce[0] & 1) : NULL, nonce));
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

static EVP_PKEY *own, *peer;
static const char *hash;
static EVP_PKEY_CTX *exchange;
static unsigned char capsule[8192], secret[512];
static size_t capsule_size;

// As in Java, the signing key is set once, and each check takes the public key anew.
static void sign(void) {
    capsule_size = sizeof capsule;
    REQUIRE(EVP_DigestSignInit_ex(digest, NULL, hash, NULL, NULL, NULL, NULL) && EVP_DigestSign(digest, capsule, &capsule_size, in, size));
}

static void verify(void) {
    REQUIRE(EVP_DigestVerifyInit_ex(digest, NULL, hash, NULL, NULL, NULL, NULL) && EVP_DigestVerify(digest, capsule, capsule_size, in, size) == 1);
}

// Setting the peer checks its key, as doPhase does.
static void agree(void) { REQUIRE(EVP_PKEY_derive_set_peer(exchange, peer) > 0 && EVP_PKEY_derive(exchange, secret, &(size_t) {sizeof secret}) > 0); }

static void encapsulate(void) {
    capsule_size = sizeof capsule;
    REQUIRE(EVP_PKEY_encapsulate(exchange, capsule, &capsule_size, secret, &(size_t) {sizeof secret}) > 0);
}

static void decapsulate(void) { REQUIRE(EVP_PKEY_decapsulate(exchange, secret, &(size_t) {sizeof secret}, capsule, capsule_size) > 0); }

static void authenticate_anew(void) {
    REQUIRE(EVP_MAC_init(mac, NULL, 0, NULL) && EVP_MAC_update(mac, in, 64) && EVP_MAC_final(mac, secret, &(size_t) {0}, sizeof secret));
}

static void stretch(void) { REQUIRE(PKCS5_PBKDF2_HMAC("a password", -1, in, 16, 1000, EVP_sha256(), 32, secret)); }

static EVP_PKEY *new_key(const char *name) {
    return name[0] == 'P' ? EVP_PKEY_Q_keygen(NULL, NULL, "EC", name)
         : name[0] == 'R' ? EVP_PKEY_Q_keygen(NULL, NULL, "RSA", (size_t) 2048)
                          : EVP_PKEY_Q_keygen(NULL, NULL, name);
}

static void load_with_keys(const char *name, const char *verb) {
    REQUIRE((own = new_key(name)) && (exchange = EVP_PKEY_CTX_new_from_pkey(NULL, own, NULL)) && (digest = EVP_MD_CTX_new()));
    hash = strcmp(name, "P-384") == 0 ? "SHA384" : name[0] == 'P' || name[0] == 'R' ? "SHA256" : NULL;
    in = input;
    size = 32;
    if (strcmp(verb, "agree") == 0) {
        REQUIRE((peer = new_key(name)) && EVP_PKEY_derive_init(exchange) > 0);
        operation = agree;
    } else if (strstr(verb, "capsulate")) {
        REQUIRE(EVP_PKEY_encapsulate_init(exchange, NULL) > 0);
        encapsulate();
        operation = verb[0] == 'e' ? encapsulate : decapsulate;
        REQUIRE(operation == encapsulate || EVP_PKEY_decapsulate_init(exchange, NULL) > 0);
    } else {
        REQUIRE(EVP_DigestSignInit_ex(digest, NULL, hash, NULL, NULL, own, NULL));
        sign();
        operation = strcmp(verb, "verify") == 0 ? verify : sign;
    }
}

static void load(char *name) {
    const char *verb = strchr(name, ':') ? strchr(name, ':') + 1 : "";
    decrypt = strstr(name, ":decrypt");
    in_place = strstr(name, ":in-place");
    under_new_key = strstr(name, ":new-key");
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
    } else if (strcmp(name, "HMAC-SHA-256") == 0) {
        OSSL_PARAM parameters[] = {OSSL_PARAM_construct_utf8_string("digest", "SHA256", 0), OSSL_PARAM_construct_end()};
        REQUIRE((mac = EVP_MAC_CTX_new(EVP_MAC_fetch(NULL, "HMAC", NULL))) && EVP_MAC_init(mac, input, 32, parameters));
        operation = authenticate_anew;
    } else if (strcmp(name, "PBKDF2") == 0) {
        operation = stretch;
    } else if (*verb || strcmp(name, "RSA-2048") == 0 || strcmp(name, "P-256") == 0 || strcmp(name, "Ed25519") == 0) {
        load_with_keys(name, verb);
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
