/** Free set-up, a live search, and the solver. */
import { button, byId, capitalised, chosen, html, onClick, percent, say } from "./dom.js";
import { COLOURS, emptyGame, flattened, opponent, positionOf, toPlay, withLine } from "./game.js";

/**
 * @import { Line, Point, SolveReply } from "./client.js"
 * @import { Mode, Table } from "./table.js"
 */

const LINES = 3;
const SOLVE_MS = 3000;
const MOVES_SHOWN = 10;

/** @implements {Mode} */
export class AnalyseMode {
  #following = false;
  /** @type {AbortController | null} */
  #search = null;
  #lastAsked = "move";

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    onClick("analyse", () => {
      this.#following = !this.#search;
      if (this.#following) this.#analyse();
      else this.#setSearch(null);
    });
    onClick("solve", () => this.#solve());
    onClick("clear", () => table.show(emptyGame(table.game.size, table.game.rule)));
    onClick("switch-side", () =>
      table.show({ ...flattened(table.game), first: opponent(toPlay(table.game)) }),
    );
  }

  /** @param {AbortController | null} search */
  #setSearch(search) {
    this.#search?.abort();
    this.#search = search;
    say("analyse", search ? "Stop" : "Analyse");
  }

  reset() {
    this.#setSearch(null);
    for (const id of ["lines", "depth", "solution"]) say(id, "");
    byId("balance", HTMLElement).hidden = true;
  }

  ready() {
    if (this.#following) this.#analyse();
  }

  /** @param {string} name */
  pick(name) {
    const tool = chosen("tool");
    if (tool === "move") return this.table.play(name);
    const game = flattened(this.table.game);
    for (const colour of COLOURS) {
      const had = game.setup[colour].includes(name);
      game.setup[colour] = game.setup[colour].filter((other) => other !== name);
      if (colour === tool && !had) game.setup[colour].push(name);
    }
    this.table.show(game);
  }

  current() {
    /** @type {import("./client.js").SolveRequest} */
    const solving = { mode: chosen("solve-mode") === "vcf" ? "vcf" : "vct", time_ms: SOLVE_MS };
    const options = this.#lastAsked === "solve" ? solving : { multipv: LINES, depth: 40 };
    return { operation: this.#lastAsked, request: { ...positionOf(this.table.game), ...options } };
  }

  async #analyse() {
    const { table } = this;
    if (!table.isOngoing) return;
    const search = new AbortController();
    this.#setSearch(search);
    this.#lastAsked = "move";
    try {
      const request = { ...this.current().request, grids: false };
      const draw = (/** @type {{lines: Line[], depth: number, nodes: number}} */ found) =>
        this.#drawLines(found);
      const reply = await table.client.stream("move", request, draw, { signal: search.signal });
      draw({
        lines: reply.lines,
        depth: reply.search?.depth ?? 0,
        nodes: reply.search?.nodes ?? 0,
      });
    } catch (error) {
      table.fail(error);
    }
    if (this.#search === search) this.#setSearch(null);
  }

  /**
   * Each move is a button that puts the line on the board, up to that move.
   * @param {Point[]} line
   */
  #stepper(line, most = MOVES_SHOWN) {
    const { game } = this.table;
    const names = line.map((point) => point.name);
    const steps = names.slice(0, most).map((name, index) => {
      const attributes = { class: `step ${toPlay(game, game.ply + index)}` };
      return button(attributes, () => this.table.show(withLine(game, names, index + 1)), name);
    });
    return html("div", { class: "steps" }, ...steps);
  }

  /** @param {{lines: Line[], depth: number, nodes: number}} found */
  #drawLines({ lines, depth, nodes }) {
    const rows = lines.map(({ mate, win_rate: rate, pv }) => {
      const chances = mate
        ? `${mate > 0 ? "wins" : "loses"} in ${Math.abs(mate)}`
        : percent(rate ?? 0.5);
      return html("li", {}, html("strong", {}, chances), this.#stepper(pv));
    });
    byId("lines", HTMLElement).replaceChildren(...rows);
    say(
      "depth",
      `Chances for ${capitalised(toPlay(this.table.game))}, at depth ${depth} and ${nodes.toLocaleString("en")} positions`,
    );
    const black = lines[0]?.black_win_rate ?? 0.5;
    byId("balance", HTMLElement).hidden = false;
    byId("balance", HTMLElement).style.setProperty("--black", percent(black));
    say("balance-black", `Black ${percent(black)}`);
    say("balance-white", `White ${percent(1 - black)}`);
    this.table.mark(
      lines.map(({ move }, index) => ({ name: move.name, kind: "best", label: "ABC"[index] })),
    );
  }

  async #solve() {
    const { table } = this;
    this.#following = false;
    this.#setSearch(null);
    this.#lastAsked = "solve";
    say("solution", "Looking…");
    const { signal } = table;
    try {
      this.#drawSolution(await table.client.solve(this.current().request, { signal }));
    } catch (error) {
      if (!signal.aborted) say("solution", "");
      table.fail(error);
    }
  }

  /** @param {SolveReply} reply */
  #drawSolution({ to_play: mover, result, move, mate, pv, threat }) {
    const side = capitalised(mover);
    const verdicts = {
      win: `${side} wins within ${mate} plies.`,
      none: `${side} has no forced win of this kind.`,
      unknown: `No forced win for ${side} was found in time, but there may be one.`,
    };
    const parts = [html("p", {}, verdicts[result]), this.#stepper(pv, pv.length)];
    const threatened = !move && threat.result === "win";
    if (threatened) {
      const defences = threat.defences.map((point) => point.name).join(", ") || "none";
      const known = threat.defences_complete ? "Defences" : "Defences found so far";
      parts.push(
        html(
          "p",
          {},
          `${capitalised(opponent(mover))} threatens to win, starting at ${threat.move?.name}. ${known}: ${defences}.`,
        ),
      );
    }
    byId("solution", HTMLElement).replaceChildren(...parts);
    if (move) this.table.mark([{ name: move.name, kind: "best", label: "!" }]);
    else
      this.table.mark(
        threatened ? threat.defences.map(({ name }) => ({ name, kind: "defence" })) : [],
      );
  }
}
