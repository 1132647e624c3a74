"""OpenQASM text to `Circuit`, and back."""
