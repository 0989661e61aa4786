"""Runs the real programs, and holds every HTTP reply to the schemas in openapi.yaml."""

import contextlib
import http.client
import json
import os
import re
import signal
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import jsonschema
import pytest
import yaml

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get("BUILD", "build")
DATA = ROOT / "tests" / "data"
PUBLIC = Path(os.environ.get("PUBLIC_DATA", ROOT.parent / "shared" / "public"))
OPENAPI = yaml.safe_load((ROOT / "openapi.yaml").read_text())
OPERATOR_TOKEN = "t-operator"
OPERATOR_LINE = f"operator {OPERATOR_TOKEN} role=operator\n"


def cases(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def public(name):
    if not (PUBLIC / name).exists():
        pytest.skip(f"{name} is other people's data; point PUBLIC_DATA at a folder that has it")
    return PUBLIC / name


def names(points):
    return [point["name"] for point in points]


def resolve(node):
    while "$ref" in node:
        keys, node = node["$ref"].split("/")[1:], OPENAPI
        for key in keys:
            node = node[key]
    return node


def closed(node):
    """Clients must allow for new fields, but our own replies may hold only documented ones."""
    if isinstance(node, list):
        return [closed(item) for item in node]
    if not isinstance(node, dict):
        return node
    copy = {key: closed(value) for key, value in node.items()}
    if copy.get("type") in ("object", ["object", "null"]) and "properties" in copy:
        # The first checks each level again, which would take for ever on a deep tree.
        copy.setdefault(
            "unevaluatedProperties" if "allOf" in copy else "additionalProperties", False
        )
    return copy


COMPONENTS = closed(OPENAPI["components"])


def validate(value, schema):
    if isinstance(schema, str):
        schema = {"$ref": f"#/components/schemas/{schema}"}
    jsonschema.Draft202012Validator({**schema, "components": COMPONENTS}).validate(value)


def gomokud(*arguments, **options):
    command = [BUILD / "gomokud", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, timeout=120, check=False, **options)


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Client:
    def __init__(self, port, address="127.0.0.1", token=None):
        self.port = port
        self.source = (address, 0)
        self.headers = bearer(token) if token else {}

    def caller(self, **identity):
        """Another client of the same server: from a loopback `address`, or with a `token`."""
        return Client(self.port, **identity)

    def begin(self, method, path, body=None, headers=None):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, 90, self.source)
        if isinstance(body, dict):
            body = json.dumps(body)
        headers = headers or {}
        body = body.encode() if isinstance(body, str) else body
        connection.request(
            method, path, body, self.headers | dict(headers) if self.headers else headers
        )
        return connection

    def send(self, method, path, body=None, headers=None):
        reply = finish(self.begin(method, path, body, headers))
        check_against_openapi(method, path, reply)
        return reply

    def post(self, path, body, headers=None):
        return self.send("POST", path, body, headers)

    def get(self, path, headers=None):
        return self.send("GET", path, None, headers)

    def ask(self, operation, **request):
        reply = self.post(f"/v1/{operation}", request)
        assert reply.status == 200, reply.body
        return reply.json

    def move(self, **request):
        return self.ask("move", **request)


class Service(Client):
    def __init__(self, *flags, env=None, program=BUILD / "gomokud"):
        self.log = tempfile.NamedTemporaryFile()
        self.process = subprocess.Popen(
            [program, "serve", "--port", "0", "--grace-ms", "600", *map(str, flags)],
            stdout=self.log,
            stderr=self.log,
            env={**os.environ, **(env or {})},
        )
        super().__init__(int(wait_for(lambda: re.search(r"http://\S+:(\d+)", self.output()))[1]))

    def output(self):
        return Path(self.log.name).read_text()

    def metrics(self, token=OPERATOR_TOKEN):
        text = self.get("/metrics", bearer(token)).body.decode()
        return {name: float(n) for name, n in re.findall(r"^gomokud_(\S+) (\S+)$", text, re.M)}

    def metric(self, name):
        """A series that is not there is a KeyError, so a misspelt name cannot pass for zero."""
        return self.metrics()[name]

    def reload(self):
        before = self.output().count("gomokud: ")
        self.process.send_signal(signal.SIGHUP)
        wait_for(lambda: self.output().count("gomokud: ") > before)

    def searching(self):
        return self.metric("searches") > 0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        assert self.process.wait(60) == 0, self.output()[-4000:]
        self.log.close()


@contextlib.contextmanager
def two_clients(told_apart_by, folder, *flags):
    """A server, and two clients of it that differ only in "name" or only in "address"."""
    if told_apart_by == "name":
        (folder / "tokens").write_text("one t-one\ntwo t-two\n")
        flags += ("--token-file", folder / "tokens")
        identities = {"token": "t-one"}, {"token": "t-two"}
    else:
        identities = {"address": "127.0.0.1"}, {"address": "127.0.0.2"}
    with Service(*flags) as service:
        yield service, *(service.caller(**identity) for identity in identities)


def finish(connection):
    response = connection.getresponse()
    reply = Reply(response.status, response.headers, response.read())
    connection.close()
    return reply


def wait_for(condition, seconds=60):
    give_up = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < give_up, "the condition never came true"
        time.sleep(0.005)
    return result


def check_against_openapi(method, path, reply):
    operation = OPENAPI["paths"].get(path.split("?")[0], {}).get(method.lower())
    if operation is None:
        if reply.status >= 400:
            validate(reply.json, "Problem")
        return
    media = reply.headers.get_content_type()
    schema = resolve(operation["responses"][str(reply.status)])["content"][media]["schema"]
    if media in ("application/json", "application/problem+json"):
        validate(reply.json, schema)


def untimed(reply):
    """A reply without the fields that depend on the clock."""
    timings = ("used_ms", "queued_ms", "cpu_ms", "nps")
    if isinstance(reply, dict):
        return {key: untimed(value) for key, value in reply.items() if key not in timings}
    return reply
