"""An exact matrix product state: it refuses a bond that is too large rather than truncate it."""

from quantum_studio.simulation.matrix_product.state import MatrixProduct

__all__ = ["MatrixProduct"]
