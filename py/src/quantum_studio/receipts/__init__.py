"""Digests, canonical text, keys and receipts. Nothing here is quantum."""
