# SPDX-License-Identifier: GPL-2.0-only WITH Classpath-exception-2.0
"""The fewest instructions that each bulk kernel's method allows, beside its recorded count. docs/floors.md says what a floor holds."""

from collections.abc import Mapping
from typing import NamedTuple

from rvcrypto import product
from rvcrypto.bench import tables
from rvcrypto.bench.operations import REFERENCE_SIZE

_COUNTS = product.HOME / "bench/instruction-counts.txt"


class Floor(NamedTuple):
    """For one step of a kernel's main loop, with AES-128 and a VLEN of 128."""

    title: str
    # As bench/instruction-counts.txt has it.
    kernel: str
    step_bytes: int
    instructions: Mapping[str, float]
    # Instructions of which each waits for the last, where one step also waits for the one before.
    chain: int | None = None
    call_bytes: int = REFERENCE_SIZE

    def least(self) -> float:
        return sum(self.instructions.values()) * (self.call_bytes // self.step_bytes)


# A vector's load or store also takes an addition, as it has no offset.
_VECTOR_DATA = {"data": 4}
_SCALAR_AES = {"rounds": 20, "round keys": 22, "data": 6}
_SBOXES = {"S-boxes": 10 * 113}
_SLICED_AES = _SBOXES | {"MixColumns": 9 * (27 + 16), "slicing": 72}
_CHACHA = {"additions and XORs": 640, "state": 48}
_KECCAK = {"theta": 24 * 50, "chi and iota": 24 * 52, "absorbing": 3 * 21}

FLOORS = (
    Floor("AES-ECB", "electronicCodeBook_encryptAESCrypt/zvkned/vlen128", 128, {"rounds": 11} | _VECTOR_DATA),
    Floor("AES-CTR", "counterMode_AESCrypt/zvkned/vlen128", 64, {"rounds": 11, "counters": 2, "XOR": 1} | _VECTOR_DATA),
    Floor("AES-CTR", "counterMode_AESCrypt/zkne-zbkb-misaligned", 16, _SCALAR_AES | {"counter": 2, "key loads": 22 / 4}),
    Floor("AES-CTR", "counterMode_AESCrypt/v-bitsliced/vlen128", 128, _SLICED_AES | {"round keys": 88}),
    Floor("AES-CTR", "counterMode_AESCrypt/bitsliced-zbb", 64, _SLICED_AES | {"ShiftRows": 9 * 40, "round keys": 176, "data": 24}),
    Floor("AES-CBC", "cipherBlockChaining_encryptAESCrypt/zvkned/vlen128", 16, {"rounds": 11, "XOR": 1} | _VECTOR_DATA, chain=10),
    Floor("AES-CBC", "cipherBlockChaining_encryptAESCrypt/zkne-zbkb-misaligned", 16, _SCALAR_AES | {"key loads": 6}, chain=21),
    Floor("AES-CBC", "cipherBlockChaining_encryptAESCrypt/v-permute/vlen128", 16, {"permutes": 120, "XORs": 120, "nibbles": 20, "key loads": 11}),
    Floor("AES-CBC", "cipherBlockChaining_encryptAESCrypt/bitsliced-zbb", 16, _SBOXES | {"MixColumns": 9 * 27, "round keys": 176}),
    Floor("AES-CBC decryption", "cipherBlockChaining_decryptAESCrypt/zvkned/vlen128", 64, {"rounds": 11, "XOR": 1, "data": 6}),
    Floor("AES-CBC decryption", "cipherBlockChaining_decryptAESCrypt/zknd-zbkb-misaligned", 16, _SCALAR_AES | {"chain": 2, "key loads": 22 / 4}),
    Floor("AES-GCM", "galoisCounterMode_AESCrypt/zvkned-zvkg/vlen128", 64, {"rounds": 11, "counters": 2, "XOR and hash": 2} | _VECTOR_DATA, chain=1),
    Floor("GHASH", "ghash_processBlocks/zvkg/vlen128", 64, {"hash": 1, "data": 2}, chain=1),
    Floor("GHASH", "ghash_processBlocks/zbc-unaligned", 128, {"products": 48, "XORs": 56, "data": 32, "key loads": 14, "reduction": 14}, chain=11),
    Floor("GHASH", "ghash_processBlocks/vmul/vlen128", 64, {"products": 96, "XORs": 96, "masks": 36, "reduction": 12, "data": 3}),
    Floor("GHASH", "ghash_processBlocks/mul-zbb", 16, {"products": 96, "XORs": 96, "masks": 36, "reduction": 12, "data": 6}),
    Floor("ChaCha20", "chacha20Block/zvkb/vlen128", 256, _CHACHA | {"rotations": 320}, call_bytes=1024),
    Floor("ChaCha20", "chacha20Block/v/vlen128", 256, _CHACHA | {"rotations": 2 * 320}, call_bytes=1024),
    Floor("ChaCha20", "chacha20Block/zbb", 64, _CHACHA | {"rotations": 320}, call_bytes=256),
    Floor("ChaCha20", "chacha20Block/scalar", 64, _CHACHA | {"rotations": 3 * 320}, call_bytes=256),
    Floor("Poly1305", "poly1305_processBlocks/v/vlen128", 64, {"products": 25, "carries": 19, "limbs": 14, "data": 2}, chain=14),
    Floor("Poly1305", "poly1305_processBlocks/mul", 16, {"products": 10, "additions": 17, "carries": 9, "data": 2}, chain=10),
    Floor("SHA-256", "sha2_implCompress/zvknha/vlen128", 64, {"rounds": 16 * 3, "schedule": 12 * 2, "data": 12, "state": 2}, chain=32),
    Floor("SHA-256", "sha2_implCompress/zknh", 64, {"rounds": 64 * 16, "schedule": 48 * 5 + 112, "data": 48, "state": 24}, chain=64 * 3),
    Floor("SHA-256", "sha2_implCompress/zvkb/vlen128", 64, {"rounds": 64 * 23, "schedule": 944 / 8, "data": 64, "state": 24}, chain=64 * 5),
    Floor("SHA-256", "sha2_implCompress/zbb", 64, {"rounds": 64 * 24, "schedule": 48 * 13 + 112, "data": 48, "state": 24}, chain=64 * 5),
    Floor("SHA-512", "sha5_implCompress/zvknhb/vlen128", 128, {"rounds": 20 * 4, "schedule": 16 * 2, "data": 12, "state": 2}, chain=40),
    Floor("SHA-512", "sha5_implCompress/zknh", 128, {"rounds": 80 * 16, "schedule": 64 * 5 + 144, "data": 32, "state": 24}, chain=80 * 3),
    Floor("SHA-512", "sha5_implCompress/zvkb/vlen128", 128, {"rounds": 80 * 23, "schedule": 1248 / 4, "data": 48, "state": 24}, chain=80 * 5),
    Floor("SHA-512", "sha5_implCompress/zbb", 128, {"rounds": 80 * 24, "schedule": 64 * 13 + 144, "data": 32, "state": 24}, chain=80 * 5),
    Floor("SHA-1", "sha_implCompress/zbb", 64, {"rounds": 700, "schedule": 64 * 4, "data": 48, "state": 15}, chain=80 * 2),
    Floor("MD5", "md5_implCompress/zbb", 64, {"rounds": 464, "constants": 64, "data": 16, "state": 12}, chain=288),
    Floor("Keccak", "sha3_implCompress/zbb", 168, _KECCAK | {"rotations": 24 * 29}, chain=24 * 9),
    Floor("Keccak", "sha3_implCompress/scalar", 168, _KECCAK | {"rotations": 24 * 29 * 3, "complements": 24 * 5}, chain=24 * 11),
    Floor("CRC32", "updateBytesCRC32/zvbc-zbc/vlen128", 128, {"products": 4, "XORs": 4, "data": 2}, chain=3),
    Floor("CRC32", "updateBytesCRC32/zbc", 16, {"products": 4, "XORs": 4, "data": 2}),
    Floor("CRC32", "updateBytesCRC32/vector/vlen128", 128, {"XORs": 4, "data": 12}),
    Floor("CRC32", "updateBytesCRC32/sparse-zba", 8, {"XORs": 8, "shifts": 4, "data": 1}),
    Floor("Adler32", "updateBytesAdler32/vector/vlen128", 64, {"sums": 4, "data": 4}, chain=2),
    Floor("Adler32", "updateBytesAdler32/scalar", 8, {"sums": 4, "lanes": 3, "data": 1}, chain=1),
    Floor("Base64", "base64_encodeBlock/v/vlen128", 96, {"bits": 8, "alphabet": 7} | _VECTOR_DATA),
    Floor("Base64", "base64_encodeBlock/tables", 3, {"bits": 10, "alphabet": 8, "data": 7}),
    Floor("Base64 decoding", "base64_decodeBlock/v/vlen128", 128, {"bits": 5, "alphabet": 13} | _VECTOR_DATA),
    Floor("Base64 decoding", "base64_decodeBlock/tables", 4, {"bits": 8, "alphabet": 9, "data": 7}),
)


def ratios() -> list[tuple[Floor, float]]:
    """Each floor, with its kernel's count over it."""
    lines = (line.split() for line in _COUNTS.read_text().splitlines() if not line.startswith("#"))
    counts = {words[0]: int(words[-1]) for words in lines}
    return [(floor, counts[floor.kernel] / floor.least()) for floor in FLOORS]


def table() -> str:
    header = ["", "Kernel", "Bytes a step", "Its instructions", "Longest chain", "Count over floor"]
    return tables.table(header, (_row(floor, ratio) for floor, ratio in ratios()))


def _row(floor: Floor, ratio: float) -> list[str]:
    parts = ", ".join(f"{name} {count:g}" for name, count in floor.instructions.items())
    return [floor.title, f"`{floor.kernel.split('/')[1]}`", str(floor.step_bytes), parts, str(floor.chain or ""), f"{ratio:.2f}"]
