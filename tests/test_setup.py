"""Which Node the build accepts, and what it does when Node changes."""

import pytest

from tooling import dependencies
from tooling.process import BuildError


@pytest.mark.parametrize("version", ["v20.19.0", "v20.20.2", "v22.12.0", "v23.0.0", "v24.1.0"])
def test_the_releases_that_vite_runs_on_are_accepted(version):
    assert dependencies.check_node(version) is None


@pytest.mark.parametrize("version", ["v18.20.8", "v20.18.3", "v21.7.3", "v22.0.0", "v22.11.0"])
def test_the_others_are_refused_with_advice(version):
    with pytest.raises(BuildError, match=rf"{version} cannot build the site. Install Node.js 22.12"):
        dependencies.check_node(version)


def test_the_packages_are_installed_again_for_another_node(tmp_path, monkeypatch):
    installs = []
    monkeypatch.setattr(dependencies, "NODE_MODULES", tmp_path)
    monkeypatch.setattr(dependencies, "run", lambda *command: installs.append(command[1]))
    for version in ("v20.19.0", "v20.19.0", "v22.12.0"):
        monkeypatch.setattr(dependencies, "_node_version", lambda _, version=version: version)
        dependencies.node_with_packages()
    assert installs == ["ci", "ci"]
