"""Starts a real server on loopback, and asks it. The tests and the tools share this, so it needs
only the standard library. The variable BUILD names the folder of the programs."""

import http.client
import json
import os
import re
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get("BUILD", "build")
PROGRAM = BUILD / "gomokud"
DATA = ROOT / "tests" / "data"

Json = dict[str, Any]
Body = Json | str | bytes | None
Headers = Mapping[str, str] | None
Connection = http.client.HTTPConnection
Result = TypeVar("Result")
AnyServer = TypeVar("AnyServer", bound="Server")


def cases(path: Path) -> list[Json]:
    return [json.loads(line) for line in path.read_text().splitlines()]


def bearer(token: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"}


def untimed(reply: Any) -> Any:
    """A reply without the fields that depend on the clock."""
    timings = ("used_ms", "queued_ms", "cpu_ms", "nps")
    if isinstance(reply, dict):
        return {key: untimed(value) for key, value in reply.items() if key not in timings}
    return reply


def wait_for(
    condition: Callable[[], Result | None], seconds: float = 60, pause: float = 0.005
) -> Result:
    give_up = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < give_up, "the condition never came true"
        time.sleep(pause)
    return result


def memory_mib(process_id: int, field: str) -> float:
    """A field of the process's status, such as VmRSS; 0 once it has ended."""
    found = re.search(rf"{field}:\s*(\d+)", Path(f"/proc/{process_id}/status").read_text())
    return int(found[1]) / 1024 if found else 0


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self) -> Any:
        return json.loads(self.body)


def finish(connection: Connection) -> Reply:
    response = connection.getresponse()
    reply = Reply(response.status, response.headers, response.read())
    connection.close()
    return reply


class Client:
    timeout = 1200  # seconds; a benchmark's review can take many minutes

    def __init__(self, port: int, address: str | None = None, token: str | None = None) -> None:
        self.port = port
        self.source = (address, 0) if address else None
        self.headers = bearer(token) if token else {}

    def connect(self, timeout: int | None = None) -> Connection:
        return Connection("127.0.0.1", self.port, timeout or self.timeout, self.source)

    def begin(
        self, method: str, path: str, body: Body = None, headers: Headers = None
    ) -> Connection:
        connection = self.connect()
        if isinstance(body, dict):
            body = json.dumps(body)
        headers = headers or {}
        body = body.encode() if isinstance(body, str) else body
        connection.request(
            method, path, body, self.headers | dict(headers) if self.headers else headers
        )
        return connection

    def send(self, method: str, path: str, body: Body = None, headers: Headers = None) -> Reply:
        return finish(self.begin(method, path, body, headers))

    def post(self, path: str, body: Body, headers: Headers = None) -> Reply:
        return self.send("POST", path, body, headers)

    def get(self, path: str, headers: Headers = None) -> Reply:
        return self.send("GET", path, None, headers)

    def nodes_searched(self) -> int:
        lines = self.get("/metrics").body.decode().splitlines()
        total = next(line for line in lines if line.startswith("gomokud_nodes_total"))
        return int(float(total.split()[1]))

    def ask(self, operation: str, request: Json | None = None, /, **fields: object) -> Json:
        reply = self.post(f"/v1/{operation}", (request or {}) | fields)
        assert reply.status == 200, reply.body
        answer: Json = reply.json
        return answer

    def move(self, **request: object) -> Json:
        return self.ask("move", request)


class Server(Client):
    default_flags: Sequence[str] = ("--host", "127.0.0.1")
    keeps_access_log = False  # writing it to a file would weigh on a benchmark

    def __init__(
        self,
        *flags: object,
        env: Mapping[str, str] | None = None,
        program: Path = PROGRAM,
        prefix: Sequence[str] = (),
    ) -> None:
        self.log = tempfile.NamedTemporaryFile()
        self.process = subprocess.Popen(
            [*prefix, program, "serve", "--port", "0", *self.default_flags, *map(str, flags)],
            stdout=self.log if self.keeps_access_log else subprocess.DEVNULL,
            stderr=self.log,
            env={**os.environ, **(env or {})},
        )
        # The pause is short because a benchmark times the start.
        super().__init__(wait_for(self.announced_port, pause=0.001))

    def announced_port(self) -> int | None:
        assert self.process.poll() is None, self.output()
        found = re.search(r"http://\S+:(\d+)", self.output())
        return int(found[1]) if found else None

    def output(self) -> str:
        return Path(self.log.name).read_text()

    def resident_mib(self) -> float:
        return memory_mib(self.process.pid, "VmRSS")

    def peak_mib(self) -> float:
        return memory_mib(self.process.pid, "VmHWM")

    def thread_count(self) -> int:
        return len(os.listdir(f"/proc/{self.process.pid}/task"))

    def __enter__(self: AnyServer) -> AnyServer:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.terminate()
        self.process.wait(60)
