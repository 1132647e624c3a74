"""Ed25519 through PyNaCl, for every host but the page."""

import secrets
from dataclasses import dataclass, field

from quantum_studio.receipts.receipt import make_receipt
from quantum_studio.receipts.values import Receipt, SignatureCheck


@dataclass(frozen=True, slots=True)
class Key:
    """A private key. `Key()` is a new one."""

    seed: bytes = field(default_factory=lambda: secrets.token_bytes(32), repr=False)

    @property
    def public(self) -> str:
        from nacl.signing import SigningKey

        return bytes(SigningKey(self.seed).verify_key).hex()

    def sign(self, digest: str) -> str:
        from nacl.signing import SigningKey

        return SigningKey(self.seed).sign(bytes.fromhex(digest)).signature.hex()

    def receipt(self, digest: str) -> Receipt:
        return make_receipt(self.public, digest, self.sign(digest))


def holds(check: SignatureCheck | None) -> bool:
    """Whether what `signature_check` gave is a good signature."""
    from nacl.exceptions import BadSignatureError
    from nacl.signing import VerifyKey

    if check is None:
        return False
    try:
        key = VerifyKey(bytes.fromhex(check["key"]))
        key.verify(bytes.fromhex(check["digest"]), bytes.fromhex(check["signature"]))
    except BadSignatureError:
        return False
    return True
