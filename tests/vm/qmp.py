"""QEMU's control protocol, on a connected socket."""

import json


class Qmp:
    def __init__(self, connection):
        self.stream = connection.makefile("rw")
        self.events = []
        self.receive()  # the greeting
        self.execute("qmp_capabilities")

    def close(self):
        self.stream.close()

    def receive(self):
        line = self.stream.readline()
        if not line:
            raise ConnectionError("QEMU has gone")
        message = json.loads(line)
        if "event" in message:
            self.events.append(message)
        return message

    def execute(self, command, **arguments):
        request = {"execute": command, "arguments": arguments}
        print(json.dumps(request), file=self.stream, flush=True)
        while "event" in (reply := self.receive()):
            pass
        if "error" in reply:
            raise RuntimeError(f"{command}: {reply['error']['desc']}")
        return reply["return"]

    def await_event(self, name, **data):
        """Takes the first such event, whether it has come already or is still to come."""
        while True:
            for event in self.events:
                if event["event"] == name and data.items() <= event.get("data", {}).items():
                    self.events.remove(event)
                    return
            self.receive()
