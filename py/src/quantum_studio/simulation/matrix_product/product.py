"""The complex matrix product."""

from quantum_studio.simulation.state import Floats


def multiply_add(c: Floats, a: Floats, b: Floats) -> None:
    for k in range(a.shape[2]):
        re, im = a[0, :, k, None], a[1, :, k, None]
        c[0] += re * b[0, k] - im * b[1, k]
        c[1] += re * b[1, k] + im * b[0, k]
