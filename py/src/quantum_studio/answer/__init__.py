"""The answer layer: catalogue, streaming reader, evaluation, prompt and grammar."""
