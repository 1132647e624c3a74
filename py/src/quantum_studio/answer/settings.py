"""What a sealed value depends on that mathematics does not fix."""

REVISION = 1
"""The value revision that this engine computes. A stored answer that names another is unchecked."""
