"""The one intermediate form, the gate table, layout, and the circuit in words."""
