"""Answers and steps that the tests of the answer layer and the command line share."""

from pathlib import Path

from quantum_studio import Key

CASES = Path(__file__).parents[2] / "conformance" / "answers"
BELL = (CASES / "bell.txt").read_text("utf-8")
KEY = Key(bytes(range(32)))
OTHER_KEY = Key(bytes(range(1, 33)))


def codes(answer):
    return [each["code"] for each in answer["diagnostics"]]


def program(name, body):
    return f"```qasm {name}\n{body}\n```\n"
