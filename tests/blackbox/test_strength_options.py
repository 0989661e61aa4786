from concurrent.futures import ThreadPoolExecutor

from service import DATA, Service, cases, untimed

OPENING = {"moves": "f7g9e11g6", "grids": False}


def test_multipv_ranks_different_moves(server):
    reply = server.move(**OPENING, multipv=20, nodes=30000)
    rates = [line["win_rate"] for line in reply["lines"]]
    assert len({line["move"]["name"] for line in reply["lines"]}) == 20
    assert rates == sorted(rates, reverse=True)
    assert reply["lines"][0]["move"] == reply["move"]


def test_multipv_gives_no_more_than_there_are(server):
    assert len(server.move(**OPENING, multipv=5, nodes=5000, allow=["a1", "h8"])["lines"]) == 2


def test_a_low_level_is_cheap_and_varies_and_its_seed_repeats_it(server):
    replies = [server.move(**OPENING, level=1, time_ms=60000) for _ in range(30)]
    assert len({reply["move"]["name"] for reply in replies}) > 2
    assert max(reply["search"]["nodes"] for reply in replies) <= 26000
    again = server.move(**OPENING, level=1, time_ms=60000, seed=replies[0]["seed"])
    assert untimed(again) == untimed(replies[0])


def test_only_the_weakest_levels_miss_a_four(server):
    def blocks(level):
        four = {"moves": "h8g8i8a1j8a3k8", "level": level, "nodes": 100, "grids": False}
        return sum(server.move(**four, seed=seed)["move"]["name"] == "l8" for seed in range(60))

    assert 30 < blocks(0) < blocks(3.5) == 60


def test_a_level_is_any_number_from_0_to_10(server):
    for level in (0, 0.25, "7.5", 10):
        assert "best" in server.move(**OPENING, level=level, nodes=100)
    for level in (-0.1, 10.1):
        assert server.post("/v1/move", {"level": level}).json["field"] == "/level"


def test_a_level_turns_with_the_last_moves_where_the_stones_are_symmetric(server):
    for seed in range(10):
        left, right = (
            server.move(moves=moves, level=1, seed=seed, nodes=1)["move"]
            for moves in ("g8h9i8", "i8h9g8")
        )
        assert (left["x"], left["y"]) == (14 - right["x"], right["y"])


def test_threads_come_from_the_workers():
    with Service("--workers", 3) as service:
        search = service.move(**OPENING, threads=64, nodes=60000)["search"]
        assert (search["threads"], search["nodes"] <= 60000) == (3, True)
        with ThreadPoolExecutor(5) as pool:
            replies = list(
                pool.map(lambda _: service.move(**OPENING, threads=3, nodes=30000), range(10))
            )
        assert all(reply["move"] for reply in replies)


def test_known_wins_are_proven(server):
    short = [
        case for case in cases(DATA / "wins.jsonl") if case["expect"]["wins_within_plies"] <= 13
    ]
    mates = [
        server.move(**case["request"], nodes=200000, grids=False)["mate"] or 0 for case in short
    ]
    assert min(mates) >= 0
    assert sum(mate > 0 for mate in mates) >= 0.9 * len(short)
