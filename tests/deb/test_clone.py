"""What a clone builds and installs, once the clone has gone."""

import re

from harness import ROOT, until
from harness.installing import assert_prefix_stands_alone, running, tool


def test_lintian_finds_no_error(packages):
    [changes] = packages.glob("*.changes")
    print(tool("lintian", "--allow-root", "--fail-on", "error", changes, timeout=600))


def test_the_packages_have_the_projects_version(packages):
    version = re.search(r"^VERSION := (.*)", (ROOT / "Makefile").read_text(), re.M)[1]
    assert {deb.name.split("_")[1] for deb in packages.glob("*.deb")} == {version}


def test_a_prefix_works_with_its_clone_gone(prefix, socket_path, tmp_path):
    assert_prefix_stands_alone(prefix, socket_path, tmp_path)


def test_the_first_releases_programs_run_unchanged(first_release, prefix, socket_path, tmp_path):
    for deb in first_release.glob("*.deb"):
        tool("dpkg-deb", "--extract", deb, tmp_path)
    examples = tmp_path / "usr/share/tilepan/examples"
    [libraries] = tmp_path.glob("usr/lib/*-linux-*")
    tool("cc", "-o", tmp_path / "maze", examples / "maze.c", f"-I{tmp_path}/usr/include",
         f"-L{libraries}", "-ltilepan")
    env = dict(TILEPAN_SOCKET=socket_path, LD_LIBRARY_PATH=prefix / "lib")

    def items(glob):
        return tool(tmp_path / "usr/bin/tilepanctl", "--wait-daemon", "--json", "items", glob,
                    env=env)

    with running(prefix / "bin/tilepand", "--headless", "640x480", examples / "mall-0.tmx",
                 env=env):
        assert "hero" not in items("*")
        for words, id in ([tmp_path / "maze", examples], "hero"), \
                ([examples / "fleet.py"], "counter"):
            with running(*words, env=env):
                until(lambda: id in items(id), id)
