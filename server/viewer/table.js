/**
 * What the three modes share: the game, what the server says of its position, and the marks on it.
 *
 * Every request about the position carries `signal`, which is aborted when the position changes.
 * That stops the search, and keeps a late answer off the board.
 */
import { Client } from "./client.js";
import { emptyGame, positionOf, stonesOf, withLine } from "./game.js";
import { Notices } from "./notices.js";

/**
 * @import { Game } from "./game.js"
 * @import { Mark } from "./board.js"
 *
 * @typedef {object} Mode
 * @property {(name: string) => void} pick the user chose a point
 * @property {() => void} ready the position's facts have come, and this mode is showing
 * @property {() => void} reset the position or the mode is about to change
 * @property {() => {operation: string, request: object}} current what "Copy as curl" gives
 * @property {(direction: number) => number} [step] how far undo and redo go
 */

export class Table {
  client = new Client(new URL(".", location.href).href);
  notices = new Notices(this.client);
  game = emptyGame(15, "freestyle");
  /** @type {import("./client.js").MoveReply | null} */
  facts = null;
  /** @type {Mark[]} */
  marks = [];
  /** @type {Mode | null} */
  mode = null;
  #position = new AbortController();

  /** @param {() => void} draw */
  constructor(draw) {
    this.draw = draw;
  }

  get signal() {
    return this.#position.signal;
  }

  get isOngoing() {
    return this.facts?.status === "ongoing";
  }

  /** @type {(game?: Game, mode?: Mode | null) => Promise<void>} */
  show = async (game = this.game, mode = this.mode) => {
    this.#position.abort();
    this.#position = new AbortController();
    this.mode?.reset();
    this.notices.clear();
    this.game = game;
    this.mode = mode;
    this.facts = null;
    this.mark([]);
    try {
      this.facts = await this.client.move(
        { ...positionOf(game), engine: "fs05" },
        { signal: this.signal },
      );
      this.draw();
      mode?.ready();
    } catch (error) {
      this.fail(error);
    }
  };

  /** @param {unknown} error of a request about the position */
  fail(error) {
    this.notices.show(error, this.show);
  }

  /** @param {Mark[]} marks */
  mark(marks) {
    this.marks = marks;
    this.draw();
  }

  /** @param {string} name */
  canPlay(name) {
    return this.isOngoing && !stonesOf(this.game).has(name);
  }

  /** @param {string} name */
  play(name) {
    const { game } = this;
    if (this.canPlay(name))
      this.show(
        game.moves[game.ply] === name ? { ...game, ply: game.ply + 1 } : withLine(game, [name]),
      );
  }

  /** @param {number} ply */
  goTo(ply) {
    this.show({ ...this.game, ply: Math.min(Math.max(ply, 0), this.game.moves.length) });
  }
}
