"""The Python package."""

import inspect
import os
import shutil
import signal
import subprocess
import sys

import pytest
import tilepan

from harness import ROOT, run
from harness.installing import tool

pytestmark = pytest.mark.native


@pytest.fixture
def display(daemon):
    with tilepan.connect(daemon.socket) as display:
        yield display


def test_its_methods_and_version_are_the_daemons(display):
    written = subprocess.run([sys.executable, ROOT / ".make/python_commands.py"], text=True,
                             input=run("tests/client/command_table").stdout, capture_output=True)
    assert written.stdout == (ROOT / "client/python/tilepan/commands.py").read_text(), \
        "run `make python-commands`"
    assert "screen pixels to the right" in inspect.getdoc(display.scroll)
    assert tilepan.__version__ == display.status()["version"]


def test_parameters_go_by_name_or_place_and_none_is_null(display, art_folder, monkeypatch):
    monkeypatch.chdir(art_folder)
    assert display.scroll_to(x=900, y=700)["x"] == 900
    assert display.route(from_="Inn", to="Bakery")["cells"]
    assert display.marker("m", "Inn", label="Café", image="one.png")["label"] == "Café"
    assert display.marker("m", z=1)["label"] == "Café"
    assert display.marker("m", label=None)["label"] is None
    assert display.list("l", [dict(id="a", text="A", image=art_folder / "one.png")])["row_count"]


def test_a_refusal_is_an_exception_with_its_code(display):
    for code, attempt in [(tilepan.Code.NO_SUCH, lambda: display.center("Nowhere")),
                          (-32601, lambda: display.call("fly")),
                          (4, lambda: display.panel("p", "x" * (2 << 20)))]:
        with pytest.raises(tilepan.Error) as caught:
            attempt()
        assert caught.value.code == code and display.status()


def test_a_batch_gives_its_results_and_its_errors(display):
    with pytest.raises(tilepan.Error, match="Nowhere"), display.batch() as batch:
        first = batch.panel("a", "A")
        batch.center("Nowhere")
        batch.panel("b", "B")
        assert not first and not display.items()["items"]
    assert first["text"] == "A" and [each.get("id") for each in batch.results] == ["a", None, "b"]
    with pytest.raises(KeyError), display.batch() as batch:
        batch.remove("*")
        raise KeyError
    assert len(display.items()["items"]) == 2


def test_events_that_come_during_a_call_are_kept(display):
    events = display.events("key")
    assert display.next_event(0) is None
    display.key("x")
    assert [next(events), next(events)] == [("key", dict(name="x", state=state))
                                            for state in ("down", "up")]


def test_a_reply_that_comes_too_late_is_not_taken_for_the_next(daemon, display):
    display.timeout = 0.05
    os.kill(daemon.pid, signal.SIGSTOP)
    try:
        with pytest.raises(TimeoutError):
            display.status()
    finally:
        os.kill(daemon.pid, signal.SIGCONT)
    display.timeout = None
    assert display.remove("none") == dict(removed=0)


def test_it_reconnects_only_on_request(start, socket_path):
    with pytest.raises(ConnectionError, match=str(socket_path)):
        tilepan.connect(socket_path)
    daemon = start(socket=socket_path)
    plain, patient = tilepan.connect(socket_path), tilepan.connect(socket_path, reconnect=True)
    events = patient.events("key")
    daemon.kill()
    assert patient.next_event(0.01) is None
    start(socket=socket_path)
    with pytest.raises(ConnectionError):
        plain.status()
    assert next(events).name == "reconnected"
    plain.reconnect()
    plain.key("x")
    assert next(events).name == "key"


def test_it_installs_with_pip(daemon, tmp_path):
    source = shutil.copytree(ROOT / "client/python", tmp_path / "source")
    tool(sys.executable, "-m", "pip", "install", "--no-index", "--no-build-isolation", "--target",
         tmp_path / "site", source)
    assert (tmp_path / "site/tilepan/py.typed").exists()
    assert tool(sys.executable, "-c", "import tilepan; print(tilepan.connect().zoom(2)['zoom'])",
                env=dict(PYTHONPATH=tmp_path / "site", TILEPAN_SOCKET=daemon.socket)) == "2\n"


def test_the_manual_has_the_example_as_it_is():
    assert (ROOT / "docs/examples/center_taps.py").read_text() in \
        (ROOT / "docs/python.md").read_text()
