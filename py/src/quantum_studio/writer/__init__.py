"""Tasks, the write-check-repair loop, evaluation and rewards. A host fetches the text."""
