"""What is installed, and the daemon's side of what the units promise, without systemd as PID 1."""

import re
import shlex
import socket

import pytest

from harness import TIMEOUT, environment, run, tilepanctl
from harness.installing import assert_prefix_stands_alone, make, tool
from harness.fake_daemon import command_table

UNITS = "lib/systemd/system"
CONFIG = "etc/tilepan/tilepand.conf"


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
    (prefix / "etc/tilepan/scripts/mine").symlink_to("/bin/true")
    units = [prefix / UNITS / name
             for name in ("tilepand.service", "tilepand.socket", "tilepan-script@mine.service",
                          "tilepan-wayfinder.service")]
    # A misspelt setting is only a warning.
    assert "tilepan" not in tool("systemd-analyze", "verify", *units,
                                 env={"MANPATH": prefix / "share/man"})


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
    [script_user] = unit_values(prefix / UNITS / "tilepan-script@.service", "User")
    assert f"Creating user '{user}'" in plan and f"Creating user '{script_user}'" in plan
    assert f"Creating group '{group}'" in plan


def test_install_honours_destdir_and_uninstall_leaves_no_file(tmp_path):
    where = [f"DESTDIR={tmp_path}/a stage", "PREFIX=/opt/maps"]
    make("install", *where)
    installed = tmp_path / "a stage/opt/maps"
    assert files_under(installed) >= {
        "bin/tilepand", "bin/tilepanctl", f"{UNITS}/tilepand.service", f"{UNITS}/tilepand.socket",
        "lib/sysusers.d/tilepan.conf", CONFIG, "share/man/man5/tilepand.conf.5"}
    assert len(files_under(tmp_path)) == len(files_under(installed))
    [command] = unit_values(installed / UNITS / "tilepand.service", "ExecStart")
    assert shlex.split(command) == ["/opt/maps/bin/tilepand", "--kiosk", "--config",
                                    f"/opt/maps/{CONFIG}"]

    make("uninstall", *where)
    assert files_under(tmp_path) == set()
    assert not list(tmp_path.rglob("tilepan"))


@pytest.mark.parametrize("system", ["/usr", "/usr/local"])
def test_the_systems_prefixes_have_their_config_in_etc(tmp_path, system):
    make("install-service", f"DESTDIR={tmp_path}", f"PREFIX={system}")
    assert (tmp_path / CONFIG).is_file()


def test_an_edited_config_outlives_install_and_uninstall(tmp_path):
    make("install-service", f"PREFIX={tmp_path}")
    (tmp_path / CONFIG).write_text("rotate = 90\n")
    for target in ("install-service", "uninstall-service"):
        make(target, f"PREFIX={tmp_path}")
        assert (tmp_path / CONFIG).read_text() == "rotate = 90\n"


def test_each_line_of_the_config_works_once_its_mark_is_gone(prefix, start, tmp_path):
    text = (prefix / CONFIG).read_text()
    lines = re.findall(r"^#(\S.*)", text, re.M)
    assert len(lines) > 5

    def state(config):
        (tmp_path / "conf").write_text(config)
        client = start("--config", tmp_path / "conf").client
        status = client.call("status")
        return status["map"]["path"], status["screen"], client.call("set")

    untouched = state(text)
    for line in lines:
        changed = state(text.replace("#" + line, line)) != untouched
        assert changed or line.startswith("mode"), line  # a mode is for a real display


@pytest.mark.native
def test_a_prefix_works_without_the_tree(prefix, socket_path, tmp_path):
    assert_prefix_stands_alone(prefix, socket_path, tmp_path)


def manual(prefix, page):
    """Its sections as man shows them, by heading. Formatting it must give no warning."""
    text = tool("man", "--warnings", "--no-hyphenation", "--no-justification", page,
                env={"MANPATH": prefix / "share/man", "MANWIDTH": 200, "LC_ALL": "C"})
    assert "warning:" not in text and not re.search("@[A-Z]+@", text)
    return dict(re.findall(r"^([A-Z][A-Z ]+)\n(.*?)(?=^\S)", text, re.M | re.S))


def entries(section):
    return re.findall(r"^ {7}(\S.*)\n {8}", section, re.M)


def flags_in(text):
    return re.findall(r"--[\w-]+", text)


def flags_of(program):
    return re.findall(r"^  (--[\w-]+)", run(program, "--help").stdout, re.M)


@pytest.mark.parametrize("program", ["tilepand", "tilepanctl"])
def test_a_manual_page_has_every_option(prefix, program):
    documented = flags_in(" ".join(entries(manual(prefix, program)["OPTIONS"])))
    assert sorted(documented) == sorted(flags_of(program))


def test_tilepanctls_page_has_every_command_with_its_summary(prefix):
    listed = tilepanctl("help").stdout.split("\n\n")[1].removeprefix("Commands:")
    documented = re.sub(r"\.$", "", manual(prefix, "tilepanctl")["COMMANDS"], flags=re.M)
    assert documented.split() == listed.split()


def test_the_configs_page_has_every_setting_with_its_default(prefix):
    settings = command_table()["commands"]["set"]["params"]
    assert entries(manual(prefix, "tilepand.conf")["SETTINGS"]) == [
        f"{name} = {setting['default']}" for name, setting in settings.items()]


def test_the_configs_page_has_every_option_that_a_config_takes(prefix, tmp_path):
    def is_taken(name):
        (tmp_path / "conf").write_text(f"{name} = ?\nnot a line\n")
        refusal = run("tilepand", "--config", tmp_path / "conf").stderr
        return "for the command line only" not in refusal

    documented = manual(prefix, "tilepand.conf")["OPTIONS"].split("\n\n")[1].replace(",", "")
    names = [flag[2:] for flag in flags_of("tilepand") if flag != "--set"]
    assert documented.split() == list(filter(is_taken, names))


def test_the_librarys_page_has_every_call(prefix):
    calls = re.compile(r"\btilepan_\w+\(")
    assert set(calls.findall(manual(prefix, "tilepan")["DESCRIPTION"])) == set(
        calls.findall((prefix / "include/tilepan.h").read_text()))


def test_it_serves_on_a_socket_that_it_is_handed_and_leaves_it_there(start, socket_path):
    # systemd-socket-activate passes on only the variables that it is told to.
    kept = [f"--setenv={name}" for name in environment() if name.endswith("SAN_OPTIONS")]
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
