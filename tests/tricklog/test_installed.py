"""Installed away from the checkout, the package has all that it needs.

Each environment borrows its dependencies from ours, so nothing is fetched.
"""

import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv

import httpx
import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.paths import ROOT
from tests.support.serving import Server
from tests.tricklog.playing import Player

pytestmark = pytest.mark.slow


PACKAGES = ("domain", "service", "workers", "tricklog")
LIBRARY = "clients/javascript/src"


def run(*command, cwd):
    result = subprocess.run([*map(str, command)], cwd=cwd, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.fixture
def source(tmp_path):
    """A copy of what the package is built from, as it is now, committed or not."""
    copy = tmp_path / "source"
    for name in (*PACKAGES, LIBRARY):
        shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in (".gitignore", "LICENSE", "README.md", "openapi.yaml", "pyproject.toml"):
        shutil.copy(ROOT / name, copy)
    return copy


def wheel(source):
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", cwd=source)
    return next(source.glob("dist/*.whl"))


def git_url(source):
    author = ("-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false")
    for command in (["init"], ["add", "."], [*author, "commit", "-m", "Copy"]):
        run("git", *command, cwd=source)
    return f"git+{source.as_uri()}"


def install(requirement, home):
    venv.create(home, symlinks=True)
    (packages,) = home.glob("lib/*/site-packages")
    # A folder named in a .pth file has its own .pth files ignored, so the checkout stays out of reach.
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    offline = ("--no-deps", "--no-index", "--no-build-isolation", "--ignore-installed", "--no-compile")
    run(home / "bin/python", "-m", "pip", "install", *offline, requirement, cwd=home)
    return packages


def files_in(folder):
    found = (path for name in PACKAGES for path in (folder / name).rglob("*"))
    return {path.relative_to(folder) for path in found if path.is_file()}


@pytest.mark.parametrize(
    ("packaged", "workers"), [(wheel, 1), pytest.param(git_url, 0, marks=pytest.mark.long)]
)
def test_serve_works_outside_the_checkout(tmp_path, source, packaged, workers):
    packages = install(packaged(source), tmp_path / "venv")
    assert files_in(source) <= files_in(packages)
    folder = source / "service/page"
    page = {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*.*")}
    page |= {f"tricklog/{path.name}": path.read_bytes() for path in (source / LIBRARY).iterdir()}
    shutil.rmtree(source)

    with Server(tmp_path / "elsewhere", workers=workers, program=[tmp_path / "venv/bin/tricklog"]) as server:
        ann = Player(server.url)
        if workers:
            assert ann.move()["version"] < ann.move()["version"]
        assert ann.http.get("/openapi.yaml").text == (ROOT / "openapi.yaml").read_text()
        assert ann.http.get("/docs", follow_redirects=True).status_code == httpx.codes.OK
        assert ann.http.get("/").content == page["index.html"]
        assert {name: ann.http.get(f"/page/{name}").content for name in page} == page


@pytest.mark.parametrize("lock", ["requirements.lock", "requirements-test.lock"])
def test_the_lock_files_satisfy_pyproject(lock):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    more = project["project"]["optional-dependencies"]["test"] if "test" in lock else []
    lines = (ROOT / lock).read_text().splitlines()
    pins = dict(line.split()[0].split("==") for line in lines if line[:1].isalpha())
    for wanted in map(Requirement, project["project"]["dependencies"] + more):
        assert pins[canonicalize_name(wanted.name)] in wanted.specifier, wanted
