import random

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from nacl import bindings

from quantum_studio.receipts.curve import is_prime_order
from quantum_studio.receipts.keys import key_file_text, public_key, seed_of
from quantum_studio.receipts.native import Key, holds
from quantum_studio.receipts.receipt import body_digest, read_receipt, signature_check

P = 2**255 - 19
ORDER = 2**252 + 27742317777372353535851937790883648493
ORDER_8 = bytes.fromhex("c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac037a")


def test_rfc_8032_test_2():
    key = Key(bytes.fromhex("4ccd089b28ff96da9db6c346ec114e0f5b8a319f35aba624da8cf6ed4fb8a6fb"))
    assert key.public == "3d4017c3e843895a92b70aa74d1b7ebc9c982ccf2ec4968cc0cd55f12af4660c"
    assert key.sign("72") == (
        "92a009a9f0d4cab8720e820b5f642540a2b27b5416503f8fb3762223ebdb69da"
        "085ac1e43e15996e458f3613d0f11d8c387b2eaeb4302aeeb00d291612bb0c00"
    )
    assert holds(signature_check(key.receipt("72")))
    assert not holds(signature_check(key.receipt("72") | {"digest": "73"}))


def test_points_of_prime_order_are_those_of_libsodium():
    chance = random.Random(5)
    points = [chance.randbytes(32) for _ in range(200)]
    edges = [*range(20), *range(P - 20, 2**255)]
    points += [(y | sign << 255).to_bytes(32, "little") for y in edges for sign in (0, 1)]
    expected = [bindings.crypto_core_ed25519_is_valid_point(point) for point in points]
    assert list(map(is_prime_order, points)) == expected
    assert 5 < sum(expected) < 60


def test_small_and_mixed_order_points_never_reach_the_host():
    receipt, torsion = Key(bytes(32)).receipt("00" * 32), ORDER_8
    for _ in range(7):
        mixed = bindings.crypto_core_ed25519_add(bytes.fromhex(receipt["key"]), torsion)
        for point in (torsion.hex(), mixed.hex()):
            assert signature_check(receipt | {"key": point}) is None
            assert signature_check(receipt | {"signature": point + "00" * 32}) is None
        torsion = bindings.crypto_core_ed25519_add(torsion, ORDER_8)


def test_an_unreduced_s_never_reaches_the_host():
    receipt = Key(bytes(32)).receipt("00" * 32)
    s = int.from_bytes(bytes.fromhex(receipt["signature"][64:]), "little") + ORDER
    unreduced = receipt["signature"][:64] + s.to_bytes(32, "little").hex()
    assert signature_check(receipt | {"signature": unreduced}) is None


@pytest.mark.parametrize(
    "change",
    [{"alg": "none"}, {"canon": None}, {"digest": "AB" * 32}, {"key": 5}, {"signature": ""}],
)
def test_a_receipt_has_one_form(change):
    receipt = Key(bytes(32)).receipt("ab" * 32)
    assert read_receipt(receipt | {"note": "trusted!"}) == receipt
    with pytest.raises(ValueError):
        read_receipt(receipt | change)


def test_a_results_own_receipt_is_not_signed():
    assert body_digest({}, {"a": 1, "receipt": 2}) == body_digest({}, {"a": 1})


def test_the_key_file_is_openssls():
    seed = bytes(range(32))
    pem = Ed25519PrivateKey.from_private_bytes(seed).private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    assert key_file_text(seed) == pem.decode()
    assert seed_of("\ufeff" + pem.decode().replace("\n", "\r\n")) == seed
    assert seed.hex() not in repr(Key(seed)) and "seed" not in repr(Key(seed))


@pytest.mark.parametrize("text", ["", "abcd", "01" + "00" * 31, "g" * 64])
def test_what_is_no_public_key(text):
    with pytest.raises(ValueError):
        public_key(text)
