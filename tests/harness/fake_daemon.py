"""A scripted peer for the clients, to say what the daemon would not, or when it would not."""

import contextlib
import json
import socket
import subprocess
import threading

from .programs import TIMEOUT, command, environment, run


def command_table():
    return run("tests/client/command_table").json


def line(message):
    return json.dumps(message).encode() + b"\n"


def reply(request, result):
    return line({"jsonrpc": "2.0", "id": request["id"], "result": result})


def event(name, **params):
    return line({"jsonrpc": "2.0", "method": name, "params": params})


def echo(request):
    """Answers with the request itself."""
    return reply(request, {request["method"]: request.get("params", {})})


@contextlib.contextmanager
def fake_daemon(path, answer=echo):
    """Serves one client. answer(request) gives the bytes to send, or None to hang up.

    It reads nothing while it writes, so a client that does not read soon cannot write either.
    """
    def serve():
        with contextlib.suppress(OSError), listener.accept()[0] as peer:
            with peer.makefile("rb") as requests:
                for request in requests:
                    if (data := answer(json.loads(request))) is None:
                        break
                    peer.sendall(data)

    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(str(path))
        listener.listen()
        server = threading.Thread(target=serve, daemon=True)
        server.start()
        try:
            yield
        finally:
            listener.shutdown(socket.SHUT_RDWR)
            server.join(TIMEOUT)


@contextlib.contextmanager
def running(words, env=None, **options):
    """A process to talk to through pipes. One that hangs is killed, which ends the talk."""
    with subprocess.Popen(words, env=environment(env), stdin=subprocess.PIPE, encoding="utf-8",
                          stdout=subprocess.PIPE, stderr=subprocess.PIPE, bufsize=1,
                          **options) as process:
        watchdog = threading.Timer(TIMEOUT, process.kill)
        watchdog.start()
        try:
            yield process
        finally:
            watchdog.cancel()
            process.kill()


def running_ctl(path, *arguments):
    return running(command("tilepanctl", "--socket", path, *arguments))


def tap(client, x, y):
    client.batch([("touch", {"phase": phase, "x": x, "y": y}) for phase in ("down", "up")])
