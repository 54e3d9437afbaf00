"""What a clone builds and installs, once the clone has gone."""

import re

from harness import ROOT
from harness.installing import assert_prefix_stands_alone, tool


def test_lintian_finds_no_error(packages):
    [changes] = packages.glob("*.changes")
    print(tool("lintian", "--allow-root", "--fail-on", "error", changes, timeout=600))


def test_the_packages_have_the_projects_version(packages):
    version = re.search(r"^VERSION := (.*)", (ROOT / "Makefile").read_text(), re.M)[1]
    assert {deb.name.split("_")[1] for deb in packages.glob("*.deb")} == {version}


def test_a_prefix_works_with_its_clone_gone(prefix, socket_path, tmp_path):
    assert_prefix_stands_alone(prefix, socket_path, tmp_path)
