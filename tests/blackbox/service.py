"""The harness as the tests use it: every HTTP reply is held to the schemas in openapi.yaml."""

import contextlib
import os
import re
import signal
import subprocess
from pathlib import Path

import harness
import jsonschema
import pytest
import yaml
from harness import BUILD, DATA, ROOT, bearer, cases, finish, untimed, wait_for  # noqa: F401

PUBLIC = Path(os.environ.get("PUBLIC_DATA", ROOT.parent / "shared" / "public"))
OPENAPI = yaml.safe_load((ROOT / "openapi.yaml").read_text())
OPERATOR_TOKEN = "t-operator"
OPERATOR_LINE = f"operator {OPERATOR_TOKEN} role=operator\n"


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


class Client(harness.Client):
    timeout = 90

    def caller(self, **identity):
        """Another client of the same server: from a loopback `address`, or with a `token`."""
        return Client(self.port, **identity)

    def send(self, method, path, body=None, headers=None):
        reply = super().send(method, path, body, headers)
        check_against_openapi(method, path, reply)
        return reply


class Service(harness.Server, Client):
    default_flags = ("--grace-ms", "600")
    keeps_access_log = True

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

    def __exit__(self, *_):
        super().__exit__()
        assert self.process.returncode == 0, self.output()[-4000:]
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
