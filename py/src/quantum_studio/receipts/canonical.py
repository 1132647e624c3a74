"""RFC 8785 text, and JSON that has only one reading."""

import json
from collections.abc import Mapping
from typing import Any

import rfc8785

LARGEST_INTEGER = 2**53 - 1


def canonical(value: Any) -> bytes:
    """Raises ValueError for what RFC 8785 cannot carry."""
    if not isinstance(value, dict):
        return rfc8785.dumps(value)
    if _is_tally(value):
        return json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode()
    return canonical_object({key: canonical(member) for key, member in value.items()})


def _is_tally(value: dict[str, Any]) -> bool:
    """Whether `json` gives the canonical text, as it does for counts, many times faster."""
    return (
        set(map(type, value.values())) == {int}
        and "".join(value).isascii()
        and max(map(abs, value.values())) <= LARGEST_INTEGER
    )


def canonical_object(members: Mapping[str, bytes]) -> bytes:
    """An object from its members' canonical texts, so that a large one is written only once."""
    keys = sorted(members, key=lambda key: key.encode("utf-16-be"))  # RFC 8785 §3.2.3
    return b"{%b}" % b",".join(b"%b:%b" % (rfc8785.dumps(key), members[key]) for key in keys)


def parse_json(text: str) -> Any:
    """Raises ValueError on a repeated key too: it could show one value and sign another."""
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        raise ValueError("an object gives the same key twice")
    return members
