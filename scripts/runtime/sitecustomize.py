"""Runs as the page's Python starts. A zip archive cannot hold extensions, so this finds numpy's."""

import site
import sys
from importlib.machinery import EXTENSION_SUFFIXES, ExtensionFileLoader, ModuleSpec


class _LinkedExtensions:
    """web/engine/interpreter.ts has already linked them, under the paths given here."""

    @staticmethod
    def find_spec(name: str, *_: object) -> ModuleSpec | None:
        if name not in ("numpy._core._multiarray_umath", "numpy.linalg._umath_linalg"):
            return None
        path = f"{site.getsitepackages()[0]}/{name.replace('.', '/')}{EXTENSION_SUFFIXES[0]}"
        return ModuleSpec(name, ExtensionFileLoader(name, path), origin=path)


sys.meta_path.append(_LinkedExtensions)
