"""Quantum Studio: a model writes the program, and the engine computes every number."""
