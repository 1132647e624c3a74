"""Verdict, equivalence, critique, compile and estimate."""
