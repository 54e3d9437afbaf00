"""Presses Tab in a real bash, with bash-completion and the installed script."""

import os
import pty
import re
import select
import shlex
import subprocess

import pytest

from harness import TIMEOUT, command, environment
from harness.installing import make
from harness.fake_daemon import command_table

# Ctrl+T prints the line as it stands, and empties it.
STARTUP = r"""
PS1=
. /usr/share/bash-completion/bash_completion
bind -x '"\C-t": printf "<%s>%s\n" "$READLINE_LINE" END; READLINE_LINE='
"""
SHOW_LINE = "\x14"
INSERT_ALL = "\x1b*"


@pytest.fixture(scope="module")
def type_in(tmp_path_factory):
    """type_in(keys) gives the command line that those keys leave."""
    home = tmp_path_factory.mktemp("home")
    make("install-client", f"PREFIX={home}/.local")
    for program in ("tilepand", "tilepanctl"):  # with an emulator, if the build needs one
        launcher = home / ".local/bin" / program
        launcher.write_text(f'#!/bin/sh\nexec {shlex.join(command(program))} "$@"\n')
        launcher.chmod(0o755)
    (home / ".bashrc").write_text(STARTUP)
    (home / "first floor.tmx").touch()
    (home / "maps").mkdir()
    ours, theirs = pty.openpty()
    env = environment({"HOME": home, "PATH": f"{home}/.local/bin:/usr/bin:/bin", "TERM": "dumb",
                       "XDG_DATA_HOME": None, "INPUTRC": "/dev/null"})

    def type_in(keys):
        os.write(ours, (keys + SHOW_LINE).encode())
        seen = ""
        while not (line := re.search(r"<(.*)>END", seen)):
            assert select.select([ours], [], [], TIMEOUT)[0], seen
            seen += os.read(ours, 4096).decode()
        return line[1]

    with subprocess.Popen(["bash", "-i"], stdin=theirs, stdout=theirs, stderr=theirs, env=env,
                          cwd=home, start_new_session=True) as bash:
        try:
            type_in("")
            yield type_in
        finally:
            bash.kill()
            os.close(ours)
            os.close(theirs)


@pytest.mark.parametrize("typed, added", [
    ("tilepanctl scre", "enshot "),
    ("tilepanctl --json --timeout 5 stat", ""),
    ("tilepanctl --socket status rel", "oad "),
    ("tilepanctl --wait", "-daemon "),
    ("tilepanctl help set-", "tiles "),
    ("tilepanctl scroll -3 4 --dur", "ation "),
    ("tilepanctl load x --keep-c", "amera "),
    ("tilepanctl load x --layout orth", "ogonal "),
    ("tilepanctl load x --layout=orth", "ogonal "),
    ("tilepanctl key object:1 do", "wn "),
    ("tilepanctl set idle_a", "fter="),
    ("tilepanctl set hud=true filter=n", "earest "),
    ("tilepanctl set hud=f", "alse "),
    ("tilepanctl watch tap long", "-press "),
    ("tilepanctl load fi", "rst\\ floor.tmx "),
    ("tilepanctl load first\\ f", "loor.tmx "),
    ("tilepanctl load ma", "ps/"),
    ("tilepanctl marker a --image=fi", "rst\\ floor.tmx "),
    ("tilepanctl scroll fi", ""),
    ("tilepanctl nonsense --j", ""),
    ("tilepand --conn", "ector "),
    ("tilepand --kiosk fi", "rst\\ floor.tmx "),
])
def test_tab_completes(type_in, typed, added):
    assert type_in(typed + "\t") == typed + added


def test_every_command_event_and_setting_is_offered(type_in):
    def offered(typed):
        return set(type_in(typed + INSERT_ALL).removeprefix(typed).split())

    table = command_table()
    assert offered("tilepanctl ") == {*table["commands"], "watch", "-", "help"}
    assert offered("tilepanctl watch ") == set(table["events"])
    assert offered("tilepanctl set ") == {f"{name}=" for name in table["commands"]["set"]["params"]}
