/** Playing the engine on running clocks. */
import { byId, capitalised, chosen, html, onClick, say } from "./dom.js";
import { COLOURS, emptyGame, opponent, positionOf, toPlay } from "./game.js";

/**
 * @import { Colour, MoveRequest } from "./client.js"
 * @import { Game } from "./game.js"
 * @import { Mode, Table } from "./table.js"
 *
 * @typedef {object} Match
 * @property {Colour} human
 * @property {number} increment
 * @property {Record<Colour, number>[]} clocks by ply, so that undo gives the time back
 * @property {string[]} moves the line that those clocks belong to
 * @property {({budget_ms: number, used_ms: number} | undefined)[]} timings of the engine's moves, by ply
 */

const NETWORK_OVERHEAD_MS = 100;
const HINT_MS = 500;

/** @param {number} ms */
function clockText(ms) {
  const seconds = Math.max(ms, 0) / 1000;
  if (seconds < 10) return seconds.toFixed(1);
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

/** @type {(ms: number) => string} */
const duration = (ms) => (ms < 1000 ? `${Math.ceil(ms)} ms` : `${(ms / 1000).toFixed(1)} s`);

/** @implements {Mode} */
export class PlayMode {
  /** @type {Match | null} */
  #match = null;
  /** When the mover's clock started, or null while it is stopped. @type {number | null} */
  #since = null;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    onClick("new-game", () => this.#start(emptyGame(table.game.size, table.game.rule)));
    onClick("play-on", () => this.#start(table.game));
    onClick("hint", () => this.#hint());
    setInterval(() => this.#since !== null && this.#tick(), 100);
  }

  /**
   * @param {Game} game
   * @param {Colour} [human]
   */
  #begin(game, human = chosen("colour") === "white" ? "white" : "black") {
    const [main = 0, increment = 0] = chosen("clock")
      .split("+")
      .map((seconds) => 1000 * Number(seconds));
    this.reset();
    this.#match = {
      human,
      increment,
      clocks: [],
      moves: game.moves.slice(0, game.ply),
      timings: [],
    };
    this.#match.clocks[game.ply] = { black: main, white: main };
  }

  /** @param {Game} game */
  #start(game) {
    this.#begin(game);
    this.table.show({ ...game, moves: game.moves.slice(0, game.ply) });
  }

  /** The clocks now, if the position belongs to the match. */
  #clocks() {
    const { game } = this.table;
    const saved = this.#match?.clocks[game.ply];
    if (!saved || this.#match?.moves.join() !== game.moves.join()) return null;
    const mover = toPlay(game);
    return {
      ...saved,
      [mover]: saved[mover] - (this.#since === null ? 0 : performance.now() - this.#since),
    };
  }

  reset() {
    const clocks = this.#clocks();
    if (this.#match && clocks) this.#match.clocks[this.table.game.ply] = clocks;
    this.#since = null;
  }

  /** Ends the match, when the board is replaced. */
  abandon() {
    this.#match = null;
    this.#since = null;
  }

  ready() {
    const { game } = this.table;
    const clocks = this.#clocks();
    const enginesTurn = toPlay(game) !== this.#match?.human;
    const isLookingBack = game.ply < game.moves.length;
    const runs =
      clocks && clocks[toPlay(game)] > 0 && this.table.isOngoing && !(enginesTurn && isLookingBack);
    this.#since = runs ? performance.now() : null;
    this.#tick();
    this.#drawLog();
    if (runs && enginesTurn) this.#think();
  }

  /** @param {string} name */
  pick(name) {
    const { game } = this.table;
    if (!this.table.canPlay(name)) return;
    if (!this.#clocks()) {
      byId("colour", HTMLSelectElement).value = toPlay(game);
      this.table.game = { ...game, moves: game.moves.slice(0, game.ply) };
      this.#begin(game, toPlay(game));
    }
    if (toPlay(game) === this.#match?.human) this.#move(name);
  }

  /** @param {number} direction */
  step(direction) {
    const { game } = this.table;
    return this.#clocks() && toPlay(game, game.ply + 1) !== this.#match?.human
      ? 2 * direction
      : direction;
  }

  /**
   * @param {string} name
   * @param {Match["timings"][number]} [timing]
   */
  #move(name, timing) {
    const { game } = this.table;
    const [match, clocks, mover] = [this.#match, this.#clocks(), toPlay(game)];
    if (!match || !clocks || clocks[mover] <= 0) return;
    this.#since = null;
    match.moves = [...game.moves.slice(0, game.ply), name];
    match.clocks.length = match.timings.length = game.ply + 1;
    match.clocks.push({ ...clocks, [mover]: clocks[mover] + match.increment });
    match.timings[game.ply] = timing;
    this.table.show({ ...game, moves: match.moves, ply: game.ply + 1 });
  }

  current() {
    const { game } = this.table;
    const clocks = this.#clocks();
    /** @type {MoveRequest} */
    const request = { ...positionOf(game), level: Number(chosen("level")) || undefined };
    if (clocks)
      request.clock = {
        time_left_ms: Math.round(clocks[toPlay(game)]),
        increment_ms: this.#match?.increment,
        overhead_ms: NETWORK_OVERHEAD_MS,
      };
    return { operation: "move", request };
  }

  async #think() {
    const { table } = this;
    const { signal } = table;
    try {
      const reply = await table.client.move(
        { ...this.current().request, grids: false },
        { signal },
      );
      if (reply.move) this.#move(reply.move.name, reply.time);
    } catch (error) {
      // The engine's clock stops while the server cannot be asked.
      if (!signal.aborted) this.reset();
      table.fail(error);
    }
  }

  async #hint() {
    const { table } = this;
    try {
      const request = { ...positionOf(table.game), time_ms: HINT_MS, grids: false };
      const { move } = await table.client.move(request, { signal: table.signal });
      if (move) table.mark([{ name: move.name, kind: "best", label: "?" }]);
      say("hint-text", move ? `Try ${move.name}.` : "");
    } catch (error) {
      table.fail(error);
    }
  }

  #tick() {
    const clocks = this.#clocks();
    const mover = toPlay(this.table.game);
    const flagFell = clocks !== null && clocks[mover] <= 0 && this.table.isOngoing;
    if (flagFell) this.reset();
    for (const colour of COLOURS) {
      say(`clock-${colour}`, clocks ? clockText(clocks[colour]) : "–");
      byId(`clock-${colour}`, HTMLElement).classList.toggle(
        "running",
        this.#since !== null && colour === mover,
      );
    }
    let text = mover === this.#match?.human ? "Your move." : "The engine is thinking…";
    if (this.#since === null) text = "Paused.";
    if (!clocks) text = "Place a stone to start, or begin a new game.";
    if (flagFell) text = `${capitalised(opponent(mover))} wins on time.`;
    else if (!this.table.isOngoing) text = "The game is over.";
    if (byId("play-status", HTMLElement).textContent !== text) say("play-status", text);
  }

  #drawLog() {
    const { game } = this.table;
    const timings = this.#clocks() ? (this.#match?.timings ?? []) : [];
    const rows = timings.slice(0, game.ply).flatMap((timing, index) => {
      if (!timing) return [];
      const cells = [
        `${index + 1}. ${game.moves[index]}`,
        duration(timing.budget_ms),
        duration(timing.used_ms),
      ];
      return html("tr", {}, ...cells.map((cell) => html("td", {}, cell)));
    });
    byId("play-log", HTMLElement).replaceChildren(...rows.reverse());
    say("hint-text", "");
  }
}
