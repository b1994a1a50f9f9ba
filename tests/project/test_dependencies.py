"""pyproject.toml lists the development tools twice, and the two lists must agree."""

import tomllib

import pytest
from helpers import ROOT

pytestmark = pytest.mark.once

PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
EXTRAS = PYPROJECT["project"]["optional-dependencies"]
GROUPS = PYPROJECT["dependency-groups"]


def requirements_of_extra(name):
    """With a requirement such as "fastcards[audit]" replaced by what it stands for."""
    requirements = set()
    for requirement in EXTRAS[name]:
        if requirement.startswith("fastcards["):
            for other in requirement.removeprefix("fastcards[").removesuffix("]").split(","):
                requirements |= requirements_of_extra(other.strip())
        else:
            requirements.add(requirement)
    return requirements


def test_the_dev_extra_is_all_the_groups():
    # An item that is no string includes another group, which is counted in its own right.
    in_groups = {item for group in GROUPS.values() for item in group if isinstance(item, str)}
    assert requirements_of_extra("dev") == in_groups


def test_the_extras_group_is_all_the_extras_for_users():
    for_users = {item for name in EXTRAS if name != "dev" for item in requirements_of_extra(name)}
    assert set(GROUPS["extras"]) == for_users
