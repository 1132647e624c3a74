import json

import pytest
import rfc8785
from hypothesis import given, settings
from hypothesis import strategies as st

from quantum_studio.receipts.canonical import canonical, parse_json

INTEGERS = st.integers(-(2**53) + 1, 2**53 - 1)
VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.text()
    | st.dictionaries(st.text(st.characters(max_codepoint=127)), INTEGERS | st.booleans()),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner | INTEGERS),
    max_leaves=8,
)


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(VALUES)
def test_the_quick_paths_give_the_librarys_text(value):
    assert canonical(value) == rfc8785.dumps(value)


def test_the_numbers_and_the_key_order_of_rfc_8785():
    numbers = json.loads("[333333333.33333329, 1E30, 4.50, 2e-3, 0.000000000000000000000000001]")
    assert canonical(numbers) == b"[333333333.3333333,1e+30,4.5,0.002,1e-27]"
    in_order = ["\r", "1", "\u0080", "\u00f6", "\u20ac", "\U0001f600", "\ufb33"]
    assert list(json.loads(canonical(dict.fromkeys(in_order[::-1], 1)))) == in_order


@pytest.mark.parametrize("value", [{"a": 2**53}, {"a": float("nan")}, {"\ud800": 1}, "\ud800"])
def test_what_it_cannot_carry(value):
    with pytest.raises(ValueError):
        canonical(value)


@pytest.mark.parametrize("text", ['{"a": 1, "a": 2}', "[" * 100_000, "{"])
def test_json_with_no_single_reading(text):
    with pytest.raises(ValueError):
        parse_json(text)
