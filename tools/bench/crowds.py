"""Many clients at once, each on a connection that it keeps."""

import contextlib
import json
import threading
import time
from collections.abc import Callable, Iterator

from harness import Connection, Json, Server, bearer


def call(
    link: Connection, path: str, body: Json | str | None = None, token: str = "a"
) -> tuple[int, bytes, float]:
    started = time.perf_counter()
    link.request(
        "GET" if body is None else "POST",
        path,
        json.dumps(body) if isinstance(body, dict) else body,
        bearer(token),
    )
    response = link.getresponse()
    return response.status, response.read(), (time.perf_counter() - started) * 1000


@contextlib.contextmanager
def clients(
    server: Server, *crowds: tuple[int, Callable[[Connection], object]], timeout: int = 90
) -> Iterator[None]:
    """A crowd is so many threads, each acting over and over until the end or until it says stop."""
    done = threading.Event()

    def repeat(act: Callable[[Connection], object]) -> None:
        link = server.connect(timeout)
        while not done.is_set() and act(link) != "stop":
            pass
        link.close()

    threads = [
        threading.Thread(target=repeat, args=(act,)) for count, act in crowds for _ in range(count)
    ]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        done.set()
        for thread in threads:
            thread.join()
