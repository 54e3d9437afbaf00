"""The units, and the daemon's side of what they promise. Nothing here needs systemd as PID 1."""

import os
import shlex
import socket
import subprocess

import pytest

from harness import BUILD, ROOT, TIMEOUT, environment

UNITS = "lib/systemd/system"


def tool(*words):
    """All that a command prints. It must succeed."""
    done = subprocess.run(list(map(str, words)), stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                          env=environment({"MAKEFLAGS": None}), text=True, timeout=TIMEOUT)
    assert done.returncode == 0, done.stdout
    return done.stdout


def make(*words):
    tool("make", "-C", ROOT, f"BUILD={BUILD}", *words)


def files_under(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*")
            if path.is_symlink() or path.is_file()}


def unit_values(path, name):
    return [line.partition("=")[2] for line in path.read_text().splitlines()
            if line.startswith(name + "=")]


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("prefix")
    make("install", f"PREFIX={folder}")
    return folder


@pytest.fixture
def manager(socket_path):
    """A notification socket, as the service manager has."""
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(str(socket_path))
        listener.settimeout(TIMEOUT)
        yield listener


def await_notice(manager, notice):
    while notice not in manager.recv(4096).decode().splitlines():
        pass


def test_the_installed_units_pass_verification(prefix):
    units = [prefix / UNITS / name for name in ("tilepand.service", "tilepand.socket")]
    # A misspelt setting is only a warning.
    assert "tilepand" not in tool("systemd-analyze", "verify", *units)


def test_the_service_is_exposed_by_no_more_than_2_of_10(prefix):
    report = tool("systemd-analyze", "security", "--offline=true", "--threshold=20",
                  prefix / UNITS / "tilepand.service")
    assert "Overall exposure level" in report


def test_sysusers_makes_the_user_and_group_that_the_units_name(prefix, tmp_path):
    (tmp_path / "etc").mkdir()
    plan = tool("systemd-sysusers", "--dry-run", f"--root={tmp_path}",
                prefix / "lib/sysusers.d/tilepan.conf")
    [user] = unit_values(prefix / UNITS / "tilepand.service", "User")
    [group] = unit_values(prefix / UNITS / "tilepand.socket", "SocketGroup")
    assert f"Creating user '{user}'" in plan
    assert f"Creating group '{group}'" in plan


def test_install_honours_destdir_and_uninstall_leaves_no_file(tmp_path):
    where = [f"DESTDIR={tmp_path}/a stage", "PREFIX=/opt/maps"]
    make("install", *where)
    installed = tmp_path / "a stage/opt/maps"
    assert files_under(installed) >= {
        "bin/tilepand", "bin/tilepanctl", f"{UNITS}/tilepand.service", f"{UNITS}/tilepand.socket",
        "lib/sysusers.d/tilepan.conf"}
    assert len(files_under(tmp_path)) == len(files_under(installed))
    [command] = unit_values(installed / UNITS / "tilepand.service", "ExecStart")
    assert shlex.split(command) == ["/opt/maps/bin/tilepand", "--kiosk"]

    make("uninstall", *where)
    assert files_under(tmp_path) == set()


def test_it_serves_on_a_socket_that_it_is_handed_and_leaves_it_there(start, socket_path):
    # systemd-socket-activate passes on only the variables that it is told to.
    kept = [f"--setenv={name}" for name in os.environ if name.endswith("SAN_OPTIONS")]
    daemon = start("--kiosk", socket=socket_path, name_socket=False,
                   wrapper=["systemd-socket-activate", f"--listen={socket_path}", *kept])
    assert daemon.ctl("--json", "status").json["screen"]["width"] == 320
    daemon.stop()
    assert socket_path.is_socket()


def test_it_reports_ready_and_is_then_serving(start, manager):
    daemon = start("--kiosk", env={"NOTIFY_SOCKET": manager.getsockname()}, wait=False)
    await_notice(manager, "READY=1")
    assert daemon.connect().call("status")["error"] is None


def test_a_kiosk_reports_ready_though_its_map_is_missing(start, manager, tmp_path):
    daemon = start("--kiosk", tmp_path / "gone.tmx", env={"NOTIFY_SOCKET": manager.getsockname()},
                   wait=False)
    await_notice(manager, "READY=1")
    assert "gone.tmx" in str(daemon.connect().call("status")["error"])


def test_it_keeps_feeding_the_watchdog_while_nothing_moves(start, manager):
    daemon = start(env={"NOTIFY_SOCKET": manager.getsockname(), "WATCHDOG_USEC": 100_000},
                   wait=False)
    await_notice(manager, "READY=1")
    for _ in range(4):
        await_notice(manager, "WATCHDOG=1")
    manager.close()  # a full one would block the daemon
    assert daemon.connect().call("status")["camera"]["moving"] is False
