import json

from service import Service, finish, gomokud, wait_for

ENDLESS = {"moves": "f7g9e11g6", "time_ms": 60000, "grids": False}


def test_sigterm_refuses_new_work_and_answers_the_old():
    with Service("--workers", 1, "--grace-ms", 50000) as service:
        search = service.begin("POST", "/v1/move", ENDLESS)
        batch = service.begin("POST", "/v1/batch", '{"engine":"fs05"}\n' + json.dumps(ENDLESS) * 3)
        wait_for(lambda: service.metric("searches") == 2 and service.metric("waiting_searches"))
        lines = batch.getresponse()
        assert json.loads(lines.readline())["index"] == 0
        service.process.terminate()
        wait_for(lambda: service.get("/readyz").status == 503)
        assert service.post("/v1/move", {"engine": "fs05"}).json["code"] == "stopping"
        assert service.get("/healthz").status == 200
        service.process.terminate()
        assert finish(search).json["move"]
        last = json.loads(lines.read())
        assert (last["index"], last["error"]["code"]) == (1, "stopping")


def test_the_health_command():
    with Service() as service:
        assert gomokud("health", "--port", service.port).returncode == 0
    done = gomokud("health", "--port", service.port, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
