"""What a task and a write may hold."""

TASK_TEXT_CHARACTERS = 1 << 20
"""A task's file, checked before it is parsed: room for the largest task, indented and escaped."""

TASK_BYTES = 64 << 10
"""A task's canonical text, as the job service's specification has it."""

TOLD_BYTES = 8 << 10
"""What a model is first told of a task, so that it fits a small model's context."""

CASES = 16
"""Cases in a task. Every attempt is read and checked once for each."""

INTENTS = 8
"""Intents in one place: the task itself, or one case."""

INPUT_DIMENSIONS = 7
"""Lists within lists in an input's value, as many as an OpenQASM array may have."""

TASK_STATEMENTS = 1_000_000
"""Operations in all of a task's own programs together, once unrolled."""

ROUNDS = 16
"""Repair rounds after the first attempt. Each one is stored, and checked again by `verify`."""

TOKENS = 65_536
"""Tokens asked for in one reply."""

REPLY_CHARACTERS = 1 << 20
"""A reply. A server that streams more is cut off, whatever limit of tokens it was given."""

TRANSCRIPT_CHARACTERS = 64_000_000
"""A transcript's file: room for the longest reply, and its program again, in every round."""

FINDINGS = 20
"""Lines of a repair message. A model mends the first few, and the rest cost context."""
