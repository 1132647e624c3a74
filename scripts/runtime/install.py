"""Runs in Pyodide at build time: installs the pinned wheels in /wheels, and copies them to /out."""

import importlib.metadata
import shutil
import site
import tomllib
import zipfile
from pathlib import Path


async def install() -> None:
    installer = next(Path("/wheels").glob("micropip-*"))
    packages = site.getsitepackages()[0]
    zipfile.ZipFile(installer).extractall(packages)
    importlib.invalidate_caches()
    micropip = importlib.import_module("micropip")

    # pygridsynth declares these two, but only its plots and its own set-up import them.
    unused = ("matplotlib", "setuptools")
    for name in unused:
        micropip.add_mock_package(name, "0", persistent=False)
    wheels = [f"emfs:{wheel}" for wheel in Path("/wheels").iterdir() if wheel != installer]
    await micropip.install(wheels, deps=False)

    # With no index to ask, this passes only if the pins satisfy what the package requires.
    project = tomllib.loads(Path("/project/py/pyproject.toml").read_text())["project"]
    await micropip.install(project["dependencies"], index_urls=["file:///nowhere"])

    _choose_parser(Path(packages, "openqasm3", "_antlr"))
    left_out = shutil.ignore_patterns("micropip*", "tests", "__pycache__")
    shutil.copytree(packages, "/out", ignore=left_out, dirs_exist_ok=True)


def _choose_parser(folder: Path) -> None:
    """Make now the choice that openqasm3 makes at each import, where it costs half a second."""
    version = importlib.metadata.version("antlr4_python3_runtime").split(".")
    chosen = sorted((folder / f"_{version[0]}_{version[1]}").glob("qasm3*.py"))
    for module in chosen:
        shutil.copy(module, folder)
    (folder / "__init__.py").write_text(
        f"RUNTIME_VERSION = ({', '.join(version)})\n"
        f"from . import {', '.join(module.stem for module in chosen)}\n"
    )
