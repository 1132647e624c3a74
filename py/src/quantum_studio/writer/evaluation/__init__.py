"""The evaluation (§9): how reliably a model writes the layer, and what the layer costs."""
