"""The answer layer: the catalogue, the streaming reader, evaluation, seals and their checks."""
