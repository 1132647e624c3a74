"""The Studio, served by `npx` from an empty folder."""

import os
import re
import signal
import subprocess
from base64 import b64decode
from contextlib import contextmanager
from hashlib import sha256

import httpx2
import pytest

# Without what `npm run` tells its scripts about this project; npm's own settings stay.
ENVIRONMENT = {
    name: value
    for name, value in os.environ.items()
    if not re.match(r"STUDIO_|INIT_CWD|npm_(?!config_)|npm_config_local_prefix", name)
}


@contextmanager
def serving(words, folder):
    with subprocess.Popen(
        ["npx", "--yes", *words, "--port", "0"],
        cwd=folder,
        env=ENVIRONMENT,
        stdout=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as npx:
        line = next((line for line in npx.stdout if line.startswith("Quantum Studio is at")), None)
        assert line, "npx ended without serving"
        try:
            with httpx2.Client(base_url=line.split()[-1], trust_env=False) as site:
                yield site
        finally:
            os.killpg(npx.pid, signal.SIGTERM)


@pytest.fixture(params=["tarball", "git"])
def package(request, root, tmp_path_factory):
    if request.param == "git":
        return [f"git+{request.getfixturevalue('repository').as_uri()}"]
    folder = tmp_path_factory.mktemp("tarball")
    pack = ["npm", "pack", "--loglevel=error", "--pack-destination", folder]
    subprocess.run(pack, cwd=root, env=ENVIRONMENT, check=True)
    return ["--package", *folder.glob("*.tgz"), "quantum-studio-web"]


def test_it_serves_the_whole_studio(package, tmp_path):
    with serving(package, tmp_path) as site:

        def get(path):
            return site.get(path).raise_for_status()

        assert "<title>Quantum Studio" in get("/").text
        assert "Apache License" in get("/licenses/quantum-studio.txt").text
        # The service worker lists every file that the Studio needs, with its hash.
        files = dict(re.findall(r'"([^"]+)":\s*"sha256-([^"]+)"', get("/sw.js").text))
        assert any("library" in name for name in files)
        for name, digest in files.items():
            assert sha256(get(name).content).digest() == b64decode(digest), name
