"""How even the engine's own openings are, and how it fares against random turns."""

import argparse
import random
import statistics

from harness import Json, Server

EVENED = ["swap", "swap2", "rif", "yamaguchi", "soosyrv-8", "taraguchi-10"]
MOST_PLIES = 120


def random_action(options: list[Json], chance: random.Random) -> Json:
    option = chance.choice(options)
    action: Json = {"swap": True} if "swap" in option else {}
    taken = []
    if "pick" in option:
        taken.append(action.setdefault("pick", chance.choice(option["pick"]["points"])))
    for points in option.get("place", {}).get("points", []):
        taken.append(chance.choice([point for point in points if point not in taken]))
        action.setdefault("place", []).append(taken[-1])
    if "declare" in option:
        action["declare"] = chance.randint(option["declare"]["min"], option["declare"]["max"])
    if offer := option.get("offer"):
        twins = [point for group in offer["mirrors"] for point in group[1:]]
        distinct = [point for point in offer["points"] if point not in twins]
        action["offer"] = chance.sample(distinct, offer["count"])
    return action


def play_opening(server: Server, request: Json, chance: random.Random, fool: str = "") -> Json:
    """The last reply. `fool` is the player who takes random turns, if either does."""
    actions: list[Json] = []
    while True:
        turn = request | {"actions": actions, "seed": chance.getrandbits(30)}
        state = server.ask("opening", turn | {"decide": False})
        if state["done"]:
            return state
        if state["to_act"] == fool:
            actions.append(random_action(state["options"], chance))
        else:
            actions.append(server.ask("opening", turn)["action"])


def lean(server: Server, opening: Json, nodes: int) -> float:
    position = {"rule": opening["rule"], "moves": opening["moves"]}
    return float(abs(server.ask("move", position | {"nodes": nodes})["win_rate"] - 0.5))


def blacks_score(server: Server, opening: Json, nodes: int) -> float:
    game = {"rule": opening["rule"], "moves": opening["moves"], "nodes": nodes, "grids": False}
    while len(game["moves"]) < MOST_PLIES:
        reply = server.ask("move", game)
        if reply["mate"] or not reply["move"]:
            return float(reply["black_win_rate"])
        game["moves"].append(reply["move"])
    return 0.5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--protocols", nargs="+", default=EVENED)
    parser.add_argument("--openings", type=int, default=10, help="of each, with itself")
    parser.add_argument("--games", type=int, default=0, help="of each, against random turns")
    parser.add_argument("--nodes", type=int, default=1000000, help="for a turn")
    parser.add_argument("--judge-nodes", type=int, default=5000000)
    parser.add_argument("--move-nodes", type=int, default=50000, help="for both, in the games")
    parser.add_argument("--seed", type=int, default=1)


def run(arguments: argparse.Namespace) -> None:
    chance = random.Random(arguments.seed)
    with Server() as server:
        for protocol in arguments.protocols:
            request = {"protocol": protocol, "nodes": arguments.nodes}
            openings = [play_opening(server, request, chance) for _ in range(arguments.openings)]
            if leans := [lean(server, opening, arguments.judge_nodes) for opening in openings]:
                print(
                    f"{protocol}: {statistics.fmean(leans):.3f} from even,"
                    f" at worst {max(leans):.2f};"
                    f" {len({opening['position_key'] for opening in openings})} different",
                    flush=True,
                )
            scores = []
            for game in range(arguments.games):
                fool = ("first", "second")[game % 2]
                opening = play_opening(server, request, chance, fool)
                score = blacks_score(server, opening, arguments.move_nodes)
                fool_is_black = (opening["first_plays"] == "black") == (fool == "first")
                scores.append(1 - score if fool_is_black else score)
            if scores:
                print(
                    f"{protocol}: {statistics.fmean(scores):.1%} against random turns", flush=True
                )
