import shutil
import subprocess

import pytest


@pytest.fixture(scope="session")
def root(pytestconfig):
    return pytestconfig.rootpath.parent


@pytest.fixture(scope="session")
def repository(root, tmp_path_factory):
    """The working tree, committed in another folder, with nothing that Git ignores."""
    copy = tmp_path_factory.mktemp("repository")
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=root, text=True).split("\0"):
        if (root / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(root / name, copy / name, follow_symlinks=False)
    git = ["git", "-c", "user.name=Test", "-c", "user.email=", "-c", "commit.gpgsign=false"]
    for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "Copy the working tree"]):
        subprocess.run([*git, *step], cwd=copy, check=True)
    return copy
