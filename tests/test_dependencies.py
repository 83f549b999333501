"""The tests run on the locked versions, so those must be the lowest that an installation can have."""

import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.version import Version

from tests.support.paths import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


@pytest.mark.parametrize("lock", ["requirements.lock", "requirements-test.lock"])
def test_the_lowest_version_allowed_of_each_dependency_is_the_one_that_is_tested(lock):
    pins = [
        line.split()[0].split("==") for line in (ROOT / lock).read_text().splitlines() if line[0].isalpha()
    ]
    for wanted in map(Requirement, PROJECT["dependencies"]):
        lowest = [Version(bound.version) for bound in wanted.specifier if bound.operator == ">="]
        assert lowest == [min(Version(version) for name, version in pins if name == wanted.name)], wanted
