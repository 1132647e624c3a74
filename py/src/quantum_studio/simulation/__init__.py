"""The random stream, kernels, simulation methods and the planner."""
