# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""What is measured. Operation.java and peers.c both work out from a name what to run, so a new operation is one line here."""

from collections.abc import Iterable
from typing import NamedTuple

from rvcrypto.console import UsageError

# The size of the tables, and of the modelled cycles.
REFERENCE_SIZE = 16384
SIZES = (16, 64, 256, 512, 1024, 4096, REFERENCE_SIZE)
HUGE_SIZE = 2 << 20
# Where a TLS record keeps its data.
ODD_OFFSET = 5
# What a signature signs.
MESSAGE_SIZE = 32
# Marks an operation on direct buffers, which is compared with the same on arrays.
DIRECT = ":direct"


class Operation(NamedTuple):
    name: str
    # The C library that has it too.
    library: str | None
    # Java calls the kernel for each block or record, so a huge call would show nothing new, and its log would take gigabytes.
    by_blocks: bool = False
    # Above zero, it has no size, and so many calls warm it up: most of its methods run once a call, and would take too long to get hot.
    warm_up_calls: int = 0


OPERATIONS = (
    Operation("CRC32", "zlib"),
    Operation("CRC32C", None),
    Operation("Adler32", "zlib"),
    Operation("Poly1305", "OpenSSL"),
    Operation("AES-128-CTR", "OpenSSL"),
    Operation("AES-256-ECB", "OpenSSL"),
    Operation("AES-256-ECB:decrypt", "OpenSSL"),
    Operation("AES-256-CBC", "OpenSSL"),
    Operation("AES-256-CBC:decrypt", "OpenSSL"),
    Operation("AES-128-PCBC", None),
    Operation("AES-128-PCBC:decrypt", None),
    *(Operation(name, "OpenSSL") for name in ("AES-256-OFB", "AES-256-CFB", "AES-256-CFB:decrypt")),
    Operation("AES-128-GCM", "OpenSSL"),
    Operation("AES-128-GCM:new-key", "OpenSSL"),
    Operation("AES-128-GCM:decrypt", "OpenSSL"),
    Operation("AES-128-GCM:decrypt:in-place", "OpenSSL"),
    Operation("AES-128-GCM:direct", None),
    Operation("AES-128-GCM:decrypt:direct", None),
    Operation("GHASH", "OpenSSL"),
    Operation("ChaCha20-Poly1305", "OpenSSL"),
    Operation("ChaCha20-Poly1305:decrypt", "OpenSSL"),
    Operation("ChaCha20-Poly1305:direct", None),
    Operation("ChaCha20-Poly1305:decrypt:direct", None),
    *(Operation(name, "OpenSSL") for name in ("SHA-256", "SHA-512", "SHA-1", "MD5", "SHA3-256")),
    Operation("Base64", None),
    Operation("Base64:decode", None),
    Operation("TLS", None, by_blocks=True),
    Operation("TLS-ChaCha20", None, by_blocks=True),
    Operation("RSA-2048", "OpenSSL", warm_up_calls=400),
    *(Operation(name, "OpenSSL", warm_up_calls=1500) for name in ("RSA-2048:verify", "P-256", "P-256:verify", "P-256:agree")),
    *(Operation(name, "OpenSSL", warm_up_calls=1500) for name in ("X25519:agree", "Ed25519", "Ed25519:verify")),
    Operation("P-384:verify", "OpenSSL", warm_up_calls=400),
    *(Operation(name, "OpenSSL", warm_up_calls=1500) for name in ("ML-KEM-768:encapsulate", "ML-KEM-768:decapsulate", "ML-DSA-65:verify")),
    Operation("HMAC-SHA-256", "OpenSSL", warm_up_calls=40_000),
    Operation("PBKDF2", "OpenSSL", warm_up_calls=100),
    Operation("TLS-handshake", None, warm_up_calls=150),
)
SIZELESS = {each.name: each.warm_up_calls for each in OPERATIONS if each.warm_up_calls}

# Intrinsics that --ablate switches off together.
GROUPS = {
    "AES block pair": "aescrypt_encryptBlock,aescrypt_decryptBlock",
    "CBC pair": "cipherBlockChaining_encryptAESCrypt,cipherBlockChaining_decryptAESCrypt",
    "PCBC pair": "pcbc_encryptAESCrypt,pcbc_decryptAESCrypt",
    "CTR": "counterMode_AESCrypt",
    "GHASH": "ghash_processBlocks",
    "GCM": "galoisCounterMode_AESCrypt,gcm_message",
}
# The application workloads, with the groups that each reaches.
WORKLOADS = {"AES+DES": ("CBC pair", "PCBC pair"), "TLS": ("AES block pair", "CTR", "GHASH", "GCM")}
WORKLOAD_SIZES = (100, 16000)


def matching(filters: list[str], names: Iterable[str]) -> list[str]:
    """A filter picks the name that it equals, or else all that contain it, in either case. With no filter, all are picked."""
    known = list(names)
    picked: set[str] = set()
    for wanted in filters:
        found = [name for name in known if wanted.lower() == name.lower()] or [name for name in known if wanted.lower() in name.lower()]
        if not found:
            raise UsageError(f"no operation has '{wanted}' in its name; choose from {', '.join(known)}")
        picked.update(found)
    return [name for name in known if name in picked or not filters]
