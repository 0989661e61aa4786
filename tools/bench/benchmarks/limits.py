"""Times awkward inputs at two sizes, to show that reading is linear; and how soon a client that
leaves frees its worker."""

import argparse
import statistics
import time
from collections.abc import Callable

from games import (
    QUIET_GAME,
)
from harness import Server, wait_for

AWKWARD: dict[str, tuple[str, Callable[[int], bytes]]] = {
    "nested SGF": ("move", lambda n: b"(;B[hh]" + b"(;" * (n // 3) + b")" * (n // 3 + 1)),
    "SGF look-alikes": ("move", lambda n: b"(;" * (n // 2)),
    "SGF setup": ("move", lambda n: b"(;C[\xe9]AE" + b"[aa:zz]" * (n // 7) + b")"),
    "unclosed tags": ("move", lambda n: b'[a "' * (n // 4)),
    "spaces in a tag": ("move", lambda n: b'[a "' + (b'"' + b" " * 99) * (n // 100)),
    "prose": ("move", lambda n: b"word " * (n // 5)),
    "comments": ("move", lambda n: b"h8 " + b"{}" * (n // 2)),
    "games on one line": ("move", lambda n: b"1. a1 a2 " * (n // 18) + b" " * (n // 2)),
    "headers among comments": ("move", lambda n: b"15{}moves{}Piskvorky 9x9{}" * (n // 26)),
    "charsets": ("move", lambda n: b"(;CA[gbk])(;CA[big5])(;CA[sjis])(;CA[euc-kr])" * (n // 45)),
    "broken XML games": ("move", lambda n: b"<game &" * (n // 7)),
    "XML attribute": ("move", lambda n: b'<database a="' + b"x" * n + b'"/>'),
    "XML games in a comment": ("move", lambda n: b"<database><!--" + b"<game>" * (n // 6)),
    "XML games of a long name": (
        "move",
        lambda n: b'<games><player name="' + b"x" * (n // 2) + b'"/>' + b"<game/>" * (n // 14),
    ),
    "XML names before broken games": (
        "move",
        lambda n: (
            b"<games>" + b"".join(b"<a%d/>" % i for i in range(n // 18)) + b"<game &" * (n // 14)
        ),
    ),
    "contest fields": ("move", lambda n: b"{[C5]" + b"[" * n),
    "links": ("move", lambda n: b"a://b#moves=a1\n" * (n // 15)),
    "psq trailer": ("move", lambda n: b"Piskvorky 15x15, 1:1\nx\n" + b"1,1\n" * (n // 4)),
    "JSON array": ("move", lambda n: b'{"allow":[' + b'"h8",' * (n // 5) + b'"h8"]}'),
    "unclosed batch lines": ("batch", lambda n: b'{"a":[\n' * (n // 7)),
    "batch lines within lines": ("batch", lambda n: b'{"a":[{},' + b"\n{}," * (n // 4)),
}


def time_post(server: Server, path: str, body: bytes) -> tuple[float, int]:
    started = time.perf_counter()
    status = server.post(f"/v1/{path}?engine=fs05&grids=false", body).status
    return (time.perf_counter() - started) * 1000, status


def time_to_free(server: Server, path: str, accept: str) -> float:
    idle = server.thread_count()
    request = {"moves": QUIET_GAME, "time_ms": 9000}
    connection = server.begin("POST", path, request, {"Accept": accept})
    time.sleep(0.1)
    connection.close()
    started = time.perf_counter()
    wait_for(lambda: server.thread_count() <= idle, pause=0.0005)
    return (time.perf_counter() - started) * 1000


def run(_arguments: argparse.Namespace) -> None:
    with Server("--workers", "1") as server:
        for name, (path, make) in AWKWARD.items():
            (small, _), (large, status) = (
                min(time_post(server, path, make(size)) for _ in range(3))
                for size in (64000, 256000)
            )
            print(f"{name}: {small:.1f} ms for 64 kB, {large:.1f} ms for 256 kB ({status})")
        too_large = b'{"id":"' + b" " * 300000 + b'"}'
        print("over the limit: {:.1f} ms ({})".format(*time_post(server, "move", too_large)))

        # With a long search on the one worker, the others spend half their time in the queue.
        busy = server.begin("POST", "/v1/move", {"moves": QUIET_GAME, "time_ms": 60000})
        time.sleep(0.1)
        for path, accept in (
            ("/v1/move", "*/*"),
            ("/v1/move", "text/event-stream"),
            ("/v1/batch", "*/*"),
        ):
            times = [time_to_free(server, path, accept) for _ in range(20)]
            print(f"{path} {accept}: {statistics.median(times):.0f} ms, at worst {max(times):.0f}")
        busy.close()
