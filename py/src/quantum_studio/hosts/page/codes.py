"""The page's own problems."""

from quantum_studio.problems import Code

NOT_A_KEY = Code("J069", "refused", "What was given as a key is not one.")
