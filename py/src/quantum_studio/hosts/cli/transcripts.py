"""`quantum-studio verify`, given a transcript."""

from quantum_studio.receipts.native import holds
from quantum_studio.receipts.values import Keyring, Verification
from quantum_studio.writer.verify import signature_to_check, verify


def verify_transcript(text: str, keyring: Keyring) -> Verification:
    return verify(text, holds(signature_to_check(text)), keyring)
