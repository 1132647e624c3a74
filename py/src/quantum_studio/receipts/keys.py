"""Public keys as people see them, and the private key's file."""

import base64
import re

from quantum_studio.receipts.curve import is_prime_order
from quantum_studio.receipts.digest import digest
from quantum_studio.receipts.values import Keyring, Signer

NO_KEYS = Keyring(own=None, trusted=[], only_trusted=False)

_PKCS8_PREFIX = bytes.fromhex("302e020100300506032b657004220420")
"""RFC 8410 §7: what precedes the seed in an Ed25519 private key, as OpenSSL and WebCrypto write."""
_PEM = re.compile(r"-----BEGIN PRIVATE KEY-----\s*([A-Za-z0-9+/]{64})\s*-----END PRIVATE KEY-----")


def is_hex(text: object, size: int) -> bool:
    """Whether it is `size` bytes in lowercase hex."""
    return isinstance(text, str) and re.fullmatch(f"[0-9a-f]{{{2 * size}}}", text) is not None


def public_key(text: str) -> str:
    """A public key as someone typed or pasted it, in its one form. Raises ValueError."""
    key = "".join(text.split()).lower()
    if not is_hex(key, 32):
        raise ValueError("a public key is 64 hexadecimal digits; a fingerprint is not enough")
    if not is_prime_order(bytes.fromhex(key)):
        raise ValueError("these 64 digits are not an Ed25519 public key")
    return key


def fingerprint(key: str) -> str:
    """The first 128 bits of the key's BLAKE3, in groups that can be read aloud."""
    digits = digest(bytes.fromhex(key))
    return " ".join(digits[start : start + 4] for start in range(0, 32, 4))


def signer_of(key: str, keyring: Keyring) -> Signer:
    if key == keyring["own"]:
        return "own"
    return "trusted" if key in keyring["trusted"] else "unknown"


def is_shut_out(key: str, keyring: Keyring) -> bool:
    return keyring["only_trusted"] and key not in keyring["trusted"]


def pkcs8(seed: bytes) -> bytes:
    return _PKCS8_PREFIX + seed


def key_file_text(seed: bytes) -> str:
    body = base64.b64encode(pkcs8(seed)).decode()
    return f"-----BEGIN PRIVATE KEY-----\n{body}\n-----END PRIVATE KEY-----\n"


def seed_of(key_file: str) -> bytes:
    """The 32 private bytes in a key file's text. Raises ValueError."""
    found = _PEM.search(key_file)
    body = base64.b64decode(found[1]) if found else b""
    if not body.startswith(_PKCS8_PREFIX):
        raise ValueError("it is not an unencrypted Ed25519 private key in PEM form")
    return body.removeprefix(_PKCS8_PREFIX)
