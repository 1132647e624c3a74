"""Digest, canonical text, keys, seal and verify. Nothing here is quantum."""
