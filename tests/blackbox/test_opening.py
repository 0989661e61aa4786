import itertools
import json
import random

import pytest
from service import names, untimed, validate

PROTOCOLS = ["pro", "long_pro", "swap", "swap2", "rif", "yamaguchi", "soosyrv-8", "taraguchi-10"]
SWAP = {"swap": True}


def place(*points, **more):
    return {"place": list(points), **more}


def look(server, protocol, *actions, **more):
    return server.ask("opening", protocol=protocol, actions=actions, decide=False, **more)


def decide(server, protocol, *actions, **more):
    request = {"nodes": 60000, "seed": 1, **more}
    return server.ask("opening", protocol=protocol, actions=actions, **request)


def is_described(action, option):
    """What a front-end would work out from one of `options`."""
    if set(action) != set(option):
        return False
    stones = action.get("place", []) + ([action["pick"]] if "pick" in action else [])
    checks = [len(set(stones)) == len(stones)]
    if "pick" in option:
        checks.append(action["pick"] in names(option["pick"]["points"]))
    if "place" in option:
        checks.append(len(action["place"]) == option["place"]["count"])
        zones = map(names, option["place"]["points"])
        checks += [stone in zone for stone, zone in zip(action["place"], zones, strict=False)]
    if "declare" in option:
        checks.append(option["declare"]["min"] <= action["declare"] <= option["declare"]["max"])
    if "offer" in option:
        offered, offer = set(action["offer"]), option["offer"]
        checks.append(len(action["offer"]) == len(offered) == offer["count"])
        checks.append(offered <= set(names(offer["points"])))
        checks += [len(offered & set(names(group))) < 2 for group in offer["mirrors"]]
    return all(checks)


def legal_action(options, chance):
    option = chance.choice(options)
    while True:
        action = {"swap": True} if "swap" in option else {}
        if "pick" in option:
            action["pick"] = chance.choice(names(option["pick"]["points"]))
        if "place" in option:
            action["place"] = [chance.choice(names(zone)) for zone in option["place"]["points"]]
        if "declare" in option:
            action["declare"] = chance.randint(1, option["declare"]["max"])
        if "offer" in option:
            groups = [chance.sample(names(g), len(g)) for g in option["offer"]["mirrors"]]
            twins = {point for group in groups for point in group[1:]}
            distinct = [name for name in names(option["offer"]["points"]) if name not in twins]
            action["offer"] = chance.sample(distinct, option["offer"]["count"])
        if is_described(action, option):
            return action


def variations(action, state, chance):
    def anywhere():
        reach = range(state["size"] + 1)
        return f"{chr(ord('a') + chance.choice(reach))}{chance.choice(reach) + 1}"

    yield from (SWAP, {}, {**action, **SWAP}, {**action, "pick": anywhere()})
    yield from ({**action, "declare": number} for number in (0, 1, 8, 9, 500))
    yield from ({key: action[key] for key in action if key != left_out} for left_out in action)
    for key in ("place", "offer"):
        points = action.get(key, [])
        yield {**action, key: [*points, anywhere()]}
        if len(points) > 1:
            yield from ({**action, key: points[1:]}, {**action, key: [points[-1], *points[1:]]})
        for index in range(min(len(points), 3)):
            for other in (anywhere(), anywhere(), "pass", *names(state["moves"][-1:])):
                yield {**action, key: [*points[:index], other, *points[index + 1 :]]}
    for option in state["options"]:
        for group in option.get("offer", {}).get("mirrors", [])[:3]:
            yield {"offer": names(group[:2]) + action.get("offer", [])[2:]}


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_options_describe_exactly_what_is_accepted(server, protocol):
    def ask_all(size, histories):
        body = "\n".join(json.dumps({"size": size, "actions": h}) for h in histories)
        path = f"/v1/batch?op=opening&protocol={protocol}&decide=false"
        return [json.loads(line) for line in server.post(path, body).body.splitlines()]

    chance, verdicts = random.Random(protocol), set()
    sizes = [9, 10, 15] if "pro" in protocol else [5, 5, 7, 9, 15]
    for size in sizes * 3:
        actions = []
        while True:
            (state,) = ask_all(size, [actions])
            action = legal_action(state["options"], chance) if not state["done"] else place("a1")
            tried = [action, *variations(action, state, chance)]
            replies = ask_all(size, [[*actions, each] for each in tried])
            for each, reply in zip(tried, replies, strict=True):
                described = any(is_described(each, option) for option in state["options"])
                assert ("error" not in reply) == described, (actions, each, reply.get("error"))
                verdicts.add(described)
                if not described:
                    error = reply["error"]
                    assert (error["code"], error["field"]) == (
                        "illegal_move",
                        f"/actions/{len(actions)}",
                    )
            if state["done"]:
                break
            assert state["to_act"] == ("first", "second")[len(actions) % 2]
            actions.append(action)
    assert verdicts == {True, False}


THREE, KAGETSU = place("c3", "d4", "f3"), place("h8", "h9", "i9")
FOUR_ALONE = [place(stone) for stone in ("h8", "h9", "i9", "g7")]
TEN = {"offer": [f"{column}1" for column in "abcdefghij"]}
SIXTH = place("a15", pick="b1")


@pytest.mark.parametrize(
    ("protocol", "actions", "first_plays", "stones"),
    [
        ("pro", [place("h8"), place("a1"), place("h11")], "black", 3),
        ("long_pro", [place("h8"), place("h9"), place("l8")], "black", 3),
        ("swap", [THREE, SWAP], "white", 3),
        ("swap", [THREE, place("h8")], "black", 4),
        ("swap2", [THREE, SWAP], "white", 3),
        ("swap2", [THREE, place("h8", "h9"), SWAP], "black", 5),
        ("swap2", [THREE, place("h8", "h9"), place("a1")], "white", 6),
        ("rif", [KAGETSU, SWAP, place("g7"), {"offer": ["a1", "b1"]}, SIXTH], "white", 6),
        ("yamaguchi", [KAGETSU | {"declare": 10}, place("g7"), TEN, SIXTH], "black", 6),
        (
            "soosyrv-8",
            [KAGETSU, SWAP, place("g7", declare=1), SWAP, {"offer": ["b1"]}, SIXTH],
            "black",
            6,
        ),
        ("taraguchi-10", [*FOUR_ALONE, TEN, SIXTH], "black", 6),
        ("taraguchi-10", [*FOUR_ALONE, SWAP, place("l12"), place("a1")], "white", 6),
    ],
)
def test_who_ends_up_with_which_colour(server, protocol, actions, first_plays, stones):
    assert not look(server, protocol, *actions[:-1])["done"]
    reply = server.ask("opening", protocol=protocol, actions=actions)
    assert (reply["done"], reply["to_act"], reply["action"], reply["options"]) == (
        True,
        None,
        None,
        [],
    )
    assert (reply["first_plays"], len(reply["moves"])) == (first_plays, stones)


@pytest.mark.parametrize(
    ("protocol", "actions", "said"),
    [
        ("pro", [place("h8"), place("a1"), place("j10")], "outside the central 5x5"),
        ("long_pro", [place("h8"), place("a1"), place("k11")], "outside the central 7x7"),
        ("rif", [place("h8", "h10", "h9")], "within the central 3x3"),
        ("rif", [KAGETSU, SWAP, SWAP], "may place 1 stone"),
        ("soosyrv-8", [KAGETSU, place("g7", declare=9)], "declare 1 to 8"),
        ("taraguchi-10", [*FOUR_ALONE, SWAP, TEN], "within the central 9x9"),
        ("rif", [place("h8", "h9", "h7"), place("h6"), {"offer": ["g8", "i8"]}], "i8 mirrors g8"),
        ("rif", [place("h8", "h9", "h7"), place("h6"), {"offer": ["g8", "i7"]}], "i7 mirrors g8"),
        ("swap2", [THREE, SWAP, place("a1")], "is over"),
    ],
)
def test_a_refusal_says_what_was_allowed(server, protocol, actions, said):
    reply = server.post("/v1/opening", {"protocol": protocol, "actions": actions})
    assert (reply.status, reply.json["field"]) == (422, f"/actions/{len(actions) - 1}")
    assert said in reply.json["detail"]


@pytest.mark.parametrize(
    ("request_", "field"),
    [
        ({}, "/protocol"),
        ({"protocol": "swap3"}, "/protocol"),
        ({"protocol": "rif", "size": 20}, "/size"),
        ({"protocol": "long_pro", "size": 7}, "/size"),
        ({"protocol": "swap", "moves": "h8"}, "/moves"),
        ({"protocol": "swap", "actions": [{"plase": []}]}, "/actions/0/plase"),
    ],
)
def test_bad_requests_name_their_field(server, request_, field):
    assert server.post("/v1/opening", request_).json["field"] == field


def test_spellings_and_default_rules(server):
    assert (
        look(server, "SOOSÕRV-8")["protocol"]
        == look(server, "soosõrv-8")["protocol"]
        == "soosyrv-8"
    )
    assert [look(server, name)["rule"] for name in PROTOCOLS] == ["freestyle"] * 4 + ["renju"] * 4


@pytest.mark.parametrize("protocol", PROTOCOLS)
@pytest.mark.parametrize(
    "terms", [{"nodes": 20000}, {"time_ms": 0}, {"depth": 2, "size": 9}, {"level": 1}], ids=str
)
def test_the_engines_own_turns_are_accepted_back(server, protocol, terms):
    actions = []
    while not (reply := server.ask("opening", protocol=protocol, actions=actions, **terms))["done"]:
        assert 0 <= reply["win_rate"] <= 1
        actions.append(reply["action"])
    assert (
        server.move(moves=reply["moves"], size=reply["size"], nodes=1)["to_play"]
        == reply["to_play"]
    )


def test_more_offers_than_a_search_ranks(server):
    actions = [KAGETSU | {"declare": 45}, place("g7")]
    offer = decide(server, "yamaguchi", *actions)["action"]
    assert len(look(server, "yamaguchi", *actions, offer)["options"][0]["pick"]["points"]) == 45


def test_a_swap_takes_the_better_side(server):
    assert decide(server, "swap2", place("h8", "a1", "i8"))["action"] == SWAP
    assert len(decide(server, "swap2", place("a1", "h8", "o1"))["action"]["place"]) == 1
    assert decide(server, "rif", KAGETSU)["action"] == SWAP
    assert "offer" in decide(server, "soosyrv-8", KAGETSU, place("a1", declare=1))["action"]
    wasted_fourth = [place(stone) for stone in ("h8", "i9", "i7", "e11")]
    assert len(decide(server, "taraguchi-10", *wasted_fourth)["action"]["offer"]) == 10


def test_an_even_offer_gets_two_more_stones(server):
    """Only about one of the engine's own offers in ten is so even."""
    offers = (decide(server, "swap2", seed=seed, nodes=300000)["action"] for seed in range(60))
    answers = (decide(server, "swap2", offer)["action"] for offer in offers)
    assert any(len(answer.get("place", [])) == 2 for answer in answers)


def test_the_pick_is_the_worst_offer(server):
    reply = decide(server, "rif", KAGETSU, place("g7"), {"offer": ["i8", "a15"]})
    assert reply["action"]["pick"]["name"] == "a15"


def test_a_stronger_opening_for_black_gets_a_larger_number(server):
    # A weak fourth stone with a large number is even too, so one choice alone shows nothing.
    suisei = place("h8", "i9", "f6")
    few, many = (
        sum(
            decide(server, "soosyrv-8", three, SWAP, seed=seed)["action"]["declare"]
            for seed in (1, 2, 3)
        )
        for three in (suisei, KAGETSU)
    )
    assert few < many


def test_the_seed_varies_an_opening_and_repeats_it(server):
    offers = [decide(server, "swap2", seed=seed) for seed in (1, 2, 3, 1)]
    assert untimed(offers[0]) == untimed(offers[3])
    assert len({str(offer["action"]) for offer in offers}) == 3


def test_a_clock_sets_the_budget_and_batches_take_openings(server):
    request = {"op": "opening", "protocol": "swap", "clock": {"turn_limit_ms": 30}}
    line = json.loads(server.post("/v1/batch", request).body)
    validate(line, "BatchLine")
    assert 0 < line["time"]["budget_ms"] < 30


def test_every_opening_has_its_name_in_all_orientations(server):
    def named(*offsets):
        moves = [{"x": 7 + right, "y": 7 - up} for right, up in ((0, 0), *offsets)]
        return server.move(moves=moves, engine="fs05", grids=False)["opening"]

    codes = set()
    for second, third in itertools.product(
        [(0, 1), (1, 1)], itertools.product(range(-2, 3), repeat=2)
    ):
        if third not in (second, (0, 0)):
            opening = named(second, third)
            assert named(*[(up, -right) for right, up in (second, third)]) == opening
            assert named(*[(-right, up) for right, up in (second, third)]) == opening
            codes.add(opening["code"])
    assert len(codes) == 26
    assert named((0, 1), (1, 0)) == {"code": "D6", "name": "Ugetsu"}
    assert named((1, 1), (1, 0)) == {"code": "I6", "name": "Ungetsu"}
    assert named((0, 1), (3, 0)) is named((0, 1)) is None
    assert server.move(moves="i9h9h8", nodes=1)["opening"] is None
    assert server.ask("review", moves="h8h9i9a1", nodes=100)["opening"]["name"] == "Kagetsu"
