"""Verifies what is sealed as JSON: a write's transcript, or a run of the service."""

import json

from quantum_studio.hosts import runs
from quantum_studio.receipts.keys import is_shut_out
from quantum_studio.receipts.native import holds
from quantum_studio.receipts.values import Keyring, Verification
from quantum_studio.writer.verify import signature_to_check, verify


def verify_json(text: str, keyring: Keyring) -> Verification:
    found = verify(text, holds(signature_to_check(text)), keyring)
    # `unchecked` with a key is a body that this key signed, and that was not run as a transcript.
    if found["status"] != "unchecked" or not found["key"]:
        return found
    sealed = json.loads(text.removeprefix("\ufeff"))
    if sealed["request"].get("format") != runs.FORMAT:
        return found
    if is_shut_out(found["key"], keyring):
        found["status"] = "untrusted-key"
        found["message"] = "It was sealed by a key that you did not name."
    else:
        found["status"], found["message"] = runs.run_again(sealed["request"], sealed["result"])
    return found
