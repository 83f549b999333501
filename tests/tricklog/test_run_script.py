"""`./run`, on a machine whose Python and package manager only write down what they were asked."""

import shutil
import subprocess
import sys

import pytest

from tests.support.paths import ROOT

pytestmark = pytest.mark.slow


NOTES = '#!/bin/sh\necho "$(basename "$0") $*" >>"$NOTES"\n[ "$(basename "$0")" != "${FAILING:-}" ]\n'
PYTHON = """#!/bin/sh
case "$1 $2" in
    "-c "*) ;;
    "-m venv") mkdir -p "$4/bin" && cp "$0" "$4/bin/python" && echo "$4" >"$4/bin/activate"
        for name in pip tricklog ruff mypy lint-imports pytest; do cp "$PATH/npm" "$4/bin/$name"; done ;;
    *) echo "python $*" >>"$NOTES" && [ "${FAILING:-}" != pip ] ;;
esac
"""
POSING = """import platform, sys, sysconfig
sysconfig.get_config_vars()["Py_GIL_DISABLED"] = {free_threaded}
sys.version_info, sys.platform, platform.machine = (3, {minor}, 0), "{system}", lambda: "{cpu}"
"""
MICROMAMBA = f"""{NOTES.rstrip()} || exit 1
mkdir -p "$5/bin" && cp "$0" "$5/bin/dart"
"""
SLOW_TOOLS = ("chromium", "curl", "firefox", "git", "initdb", "java", "jq", "nginx", "npm", "openssl", "ps")


class Machine:
    def __init__(self, folder):
        self.bin, self.checkout, self._notes = folder / "bin", folder / "my checkout", folder / "notes"
        self.postgres = folder / "postgresql"
        self.bin.mkdir()
        for name in ("tests", "clients/javascript"):
            (self.checkout / name).mkdir(parents=True)
        shutil.copy(ROOT / "run", self.checkout)
        for name in ("requirements.lock", "requirements-test.lock", "pyproject.toml"):
            (self.checkout / name).write_text("first")
        for name in ("basename", "cat", "cksum", "cp", "dirname", "env", "find", "grep", "mkdir"):
            (self.bin / name).symlink_to(shutil.which(name))
        scripts = dict.fromkeys(("apt-get", *SLOW_TOOLS), NOTES)
        scripts |= {"id": "#!/bin/sh\necho 0", "python3": "#!/bin/sh\nexit 1", "python3.12": PYTHON}
        for name, text in scripts.items():
            self.add(name, text)

    def add(self, name, text):
        (self.bin / name).write_text(text)
        (self.bin / name).chmod(0o755)

    def add_python(self, name, minor, system="linux", cpu="x86_64", free_threaded=False):
        """A real Python answers the script's questions, as that one would."""
        pose = POSING.format(minor=minor, system=system, cpu=cpu, free_threaded=free_threaded)
        asked = (
            f"""    "-c import ensurepip") ;;\n    "-c "*) exec "{sys.executable}" -S -c '{pose}'"$2" ;;"""
        )
        self.add(name, PYTHON.replace('    "-c "*) ;;', asked) + f"# {name}")

    def chosen_python(self, **env):
        self.run(REDIS_URL="set", **env)
        return (self.checkout / ".venv/bin/python").read_text().rpartition("# ")[2]

    def run(self, *arguments, **env):
        env["SBIN"] = str(self.bin.with_name("sbin"))
        self._notes.write_text("")
        env |= {"PATH": str(self.bin), "NOTES": str(self._notes), "POSTGRES_VERSIONS": str(self.postgres)}
        self.result = subprocess.run(
            [self.checkout / "run", *arguments], env=env, capture_output=True, text=True
        )
        return self._notes.read_text().splitlines()


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path)


def test_packages_are_installed_again_only_when_the_lock_changes(machine):
    lock, project, serve = machine.run("--port", "1", REDIS_URL="set")
    assert lock.endswith(f"--require-hashes -r {machine.checkout}/requirements.lock")
    assert project.endswith(f"-e {machine.checkout}")
    assert serve == "tricklog serve --port 1"

    assert machine.run("--port", "1", REDIS_URL="set") == [serve]
    (machine.checkout / "requirements.lock").write_text("second")
    assert machine.run("--port", "1", REDIS_URL="set") == [lock, serve]


def test_an_install_that_failed_is_tried_again(machine):
    (lock,) = machine.run(REDIS_URL="set", FAILING="pip")
    assert machine.result.returncode == 1
    assert machine.run(REDIS_URL="set")[0] == lock


def test_a_moved_checkout_gets_a_new_environment(machine):
    machine.run(REDIS_URL="set")
    machine.checkout = machine.checkout.rename(machine.checkout.with_name("moved"))
    machine.run(REDIS_URL="set")
    assert "Making a virtual environment" in machine.result.stderr


def test_it_serves_even_if_redis_cannot_be_installed(machine):
    *_, install, serve = machine.run(FAILING="apt-get")
    assert install.startswith("apt-get install") and install.endswith("redis-server")
    assert serve == "tricklog serve"
    assert "Redis is missing: installing it with apt-get" in machine.result.stderr


def test_an_old_python_gets_one_line(machine):
    (machine.bin / "python3.12").unlink()
    assert machine.run() == []
    (line,) = machine.result.stderr.splitlines()
    assert "Python 3.11 or newer" in line


@pytest.mark.parametrize(
    ("usual", "chosen"),
    [
        ({"minor": 11}, "python3"),
        ({"minor": 14}, "python3"),
        ({"minor": 12, "system": "darwin", "cpu": "arm64"}, "python3"),
        ({"minor": 15}, "python3.13"),
        ({"minor": 14, "free_threaded": True}, "python3.13"),
        ({"minor": 11, "system": "darwin", "cpu": "arm64"}, "python3.13"),
        ({"minor": 13, "system": "darwin"}, "python3.13"),
    ],
)
def test_a_python_for_which_the_lock_has_wheels_is_preferred(machine, usual, chosen):
    machine.add_python("python3", **usual)
    machine.add_python("python3.13", 13)
    assert machine.chosen_python() == chosen
    assert "Warning" not in machine.result.stderr


def test_one_without_wheels_is_tried_with_a_warning_and_replaced_if_that_failed(machine):
    (machine.bin / "python3.12").unlink()
    machine.add_python("python3", 15)
    assert machine.chosen_python(FAILING="pip") == "python3"
    assert "no wheel for python3," in machine.result.stderr
    machine.add_python("python3.13", 13)
    assert machine.chosen_python() == "python3.13"


def test_the_python_that_is_asked_for_is_used_and_kept_without_wheels(machine):
    machine.add_python("python3", 15)
    assert machine.chosen_python(PYTHON="python3") == "python3"
    assert machine.chosen_python() == "python3"


def test_nginx_is_installed_unless_it_is_on_path_or_in_sbin(machine):
    nginx = (machine.bin / "nginx").rename(machine.bin / "put away")
    assert any(note.endswith(" nginx") for note in machine.run("test"))
    machine.bin.with_name("sbin").mkdir()
    nginx.rename(machine.bin.with_name("sbin") / "nginx")
    assert not any(note.endswith(" nginx") for note in machine.run("test"))


def test_every_check_runs_and_any_failure_fails_the_whole(machine):
    (machine.checkout / "tests/client").mkdir()
    for folder in ("tests/client", "clients/javascript"):
        (machine.checkout / folder / "package-lock.json").write_text("{}")
    checks = [
        "ruff check",
        "ruff format --check",
        "mypy ",
        "lint-imports ",
        "npm run --silent --prefix clients/javascript check",
        "pytest -n 4 --dist worksteal -m not long -k nil",
    ]
    assert machine.run("test", "-k", "nil")[-8:] == [*["npm ci --no-audit --no-fund"] * 2, *checks]
    assert machine.result.returncode == 0

    assert machine.run("test", "-k", "nil", FAILING="mypy")[-6:] == checks
    assert machine.result.returncode == 1
    assert machine.result.stderr.endswith("These checks failed: mypy\n")


def test_postgresql_is_installed_unless_it_is_on_path_or_where_debian_keeps_it(machine):
    def installs():
        return any(note.endswith(" postgresql") for note in machine.run("test"))

    assert not installs()
    initdb = (machine.bin / "initdb").rename(machine.bin / "put away")
    assert installs()
    (machine.postgres / "15/bin").mkdir(parents=True)
    initdb.rename(machine.postgres / "15/bin/initdb")
    assert not installs()


def test_dart_is_installed_once_from_conda_forge_and_the_tests_find_it(machine):
    machine.add("micromamba", MICROMAMBA)
    machine.run(REDIS_URL="set")
    (machine.checkout / ".venv/bin/pytest").write_text('#!/bin/sh\ncommand -v dart >>"$NOTES"')
    home = machine.checkout / ".venv/dart"
    install = f"micromamba create --quiet --yes --prefix {home} --override-channels --channel conda-forge"
    first, second = machine.run("test"), machine.run("test")
    assert f"{install} dart-sdk=3.12" in first
    assert not any(note.startswith("micromamba") for note in second)
    assert first[-1] == second[-1] == f"{home}/bin/dart"


def test_dart_is_done_without_only_where_there_is_no_micromamba(machine):
    machine.run("test")
    assert machine.result.returncode == 0
    assert "its tests will be skipped" in machine.result.stderr

    machine.add("micromamba", MICROMAMBA)
    machine.run("test", FAILING="micromamba")
    assert machine.result.returncode == 1
    assert "Dart could not be installed" in machine.result.stderr

    machine.add("dart", NOTES)
    machine.run("test", FAILING="micromamba")
    assert machine.result.returncode == 0


def test_all_leaves_out_no_test(machine):
    assert machine.run("test", "all", "-x")[-1] == "pytest -n 4 --dist worksteal -x"
    assert "Every check passed" in machine.result.stderr


def test_the_quick_checks_install_only_redis_and_leave_out_the_slow_tests(machine):
    (machine.checkout / "tests/package-lock.json").write_text("{}")
    machine.run(REDIS_URL="set")
    for name in SLOW_TOOLS:
        (machine.bin / name).unlink()
    machine.add("micromamba", MICROMAMBA)
    _lock, _update, install, *checks = machine.run("test", "quick", "-x")
    assert install.endswith(" redis-server")
    assert checks == [
        "ruff check",
        "ruff format --check",
        "mypy ",
        "lint-imports ",
        "pytest -n 2 --dist worksteal -m not slow and not long -x",
    ]
    assert machine.result.returncode == 0
    assert "Every check passed" not in machine.result.stderr

    machine.run("test", "quick", FAILING="pytest")
    assert machine.result.returncode == 1
