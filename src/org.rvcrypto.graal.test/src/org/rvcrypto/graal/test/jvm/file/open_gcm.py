# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""open_gcm.py SEALED OPENED KEY NONCE: decrypts AES-256-GCM with OpenSSL's library, as `openssl enc` cannot, and prints zlib's CRC of the result."""

import ctypes
import sys
import zlib
from pathlib import Path

TAG_BYTES = 16
SET_TAG = 0x11

sealed = Path(sys.argv[1]).read_bytes()
body, tag = sealed[:-TAG_BYTES], sealed[-TAG_BYTES:]

crypto = ctypes.CDLL("libcrypto.so.3")
crypto.EVP_CIPHER_CTX_new.restype = crypto.EVP_aes_256_gcm.restype = ctypes.c_void_p
context = ctypes.c_void_p(crypto.EVP_CIPHER_CTX_new())
plain = ctypes.create_string_buffer(len(body))
count = ctypes.byref(ctypes.c_int())
if not (
    crypto.EVP_DecryptInit_ex(context, ctypes.c_void_p(crypto.EVP_aes_256_gcm()), None, bytes.fromhex(sys.argv[3]), bytes.fromhex(sys.argv[4])) == 1
    and crypto.EVP_DecryptUpdate(context, plain, count, body, len(body)) == 1
    and crypto.EVP_CIPHER_CTX_ctrl(context, SET_TAG, TAG_BYTES, tag) == 1
):
    sys.exit("OpenSSL refuses the key or the nonce")
if crypto.EVP_DecryptFinal_ex(context, ctypes.create_string_buffer(TAG_BYTES), count) != 1:
    sys.exit("the tag is wrong")
Path(sys.argv[2]).write_bytes(plain.raw)
print(zlib.crc32(plain.raw))
