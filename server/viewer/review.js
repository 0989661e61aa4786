/** Reviewing a pasted or dropped game file, or the game on the board. */
import { drawChart, FAULTS, plyAt } from "./chart.js";
import {
  button,
  byId,
  capitalised,
  chosen,
  html,
  onClick,
  percent,
  pointerIn,
  say,
} from "./dom.js";
import { positionOf, RULES } from "./game.js";

/**
 * @import { JudgedMove, ReviewReply, ReviewRequest } from "./client.js"
 * @import { Game } from "./game.js"
 * @import { Mode, Table } from "./table.js"
 */

const PREVIEW_BYTES = 256 * 1024;

/** @type {(move: JudgedMove) => string} */
const judgementOf = (move) => move.judgement.replace("_", " ");

/**
 * @param {ReviewReply} reply
 * @returns {Game}
 */
function gameOf({ size, rule, setup, moves, to_play: mover, summary }) {
  return {
    size,
    rule,
    setup: {
      black: setup.black.map(({ name }) => name),
      white: setup.white.map(({ name }) => name),
    },
    first: moves[0]?.player ?? mover,
    moves: moves.map(({ move }) => move.name),
    ply: summary.decisive_ply ?? moves.length,
  };
}

/** @implements {Mode} */
export class ReviewMode {
  #text = byId("record", HTMLTextAreaElement);
  #progress = byId("progress", HTMLProgressElement);
  #chart = byId("chart", SVGSVGElement);
  #running = new AbortController();
  /** @type {{game: Game, moves: JudgedMove[]} | null} */
  #review = null;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    onClick("review-text", () => this.#run({ record: this.#text.value, rule: this.#rule() }, ""));
    onClick("review-board", () => this.#run(this.current().request, ""));
    const chooser = byId("file", HTMLInputElement);
    chooser.addEventListener("change", () => {
      if (chooser.files?.[0]) this.open(chooser.files[0]);
      chooser.value = "";
    });
    this.#chart.addEventListener("click", (event) =>
      this.#goTo(plyAt(pointerIn(this.#chart, event).x, this.#review?.moves.length ?? 0)),
    );
  }

  #rule() {
    return RULES.find((rule) => rule === chosen("review-rule"));
  }

  /**
   * The file goes as it is, because the server knows its encodings better.
   * @param {File} file
   */
  async open(file) {
    this.#run(file, file.name);
    const bytes = new Uint8Array(await file.slice(0, PREVIEW_BYTES).arrayBuffer());
    this.#text.value = new TextDecoder(
      { 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0] ?? 0] ?? "utf-8",
    ).decode(bytes);
  }

  /**
   * @param {ReviewRequest | Blob} request
   * @param {string} title
   */
  async #run(request, title) {
    this.#running.abort();
    const running = (this.#running = new AbortController());
    const rule = this.#rule();
    this.table.notices.clear();
    say("review-title", title);
    byId("review-result", HTMLElement).hidden = true;
    this.#progress.hidden = false;
    this.#progress.value = 0;
    try {
      const options = {
        signal: running.signal,
        query: rule && request instanceof Blob ? { rule } : undefined,
      };
      const advance = (/** @type {{done: number, total: number}} */ { done, total }) =>
        (this.#progress.value = done / total);
      this.#present(await this.table.client.stream("review", request, advance, options));
    } catch (error) {
      this.table.notices.show(error, () => this.#run(request, title));
    }
    if (this.#running === running) this.#progress.hidden = true;
  }

  /** @param {ReviewReply} reply */
  #present(reply) {
    const { moves, summary, warnings } = reply;
    this.#review = { game: gameOf(reply), moves };
    const decided = summary.decisive_ply
      ? `The game was decided at move ${summary.decisive_ply}.`
      : "No move decided the game.";
    say("review-summary", [decided, ...warnings].join(" "));
    const rows = moves.map((move) => {
      const better = FAULTS.includes(move.judgement) ? `better ${move.best?.name}` : "";
      const cells = [
        html("span", {}, `${move.ply}.`),
        html("span", { class: `step ${move.player}` }, move.move.name),
        html("span", { class: `judgement ${move.judgement}` }, judgementOf(move)),
        html("span", {}, better),
        html("span", {}, percent(move.black_win_rate)),
      ];
      return html(
        "li",
        {},
        button({}, () => this.#goTo(move.ply), ...cells),
      );
    });
    byId("judged", HTMLElement).replaceChildren(...rows);
    byId("review-result", HTMLElement).hidden = false;
    if (this.table.mode === this) this.table.show(this.#review.game);
  }

  /** @param {number} ply */
  #goTo(ply) {
    if (this.#review) this.table.show({ ...this.#review.game, ply });
  }

  reset() {
    say("review-move", "");
  }

  ready() {
    if (!this.#review) return;
    const { game } = this.table;
    const onReviewedLine =
      JSON.stringify(positionOf(game)) ===
      JSON.stringify(positionOf({ ...this.#review.game, ply: game.ply }));
    const move = onReviewedLine ? this.#review.moves[game.ply - 1] : undefined;
    drawChart(this.#chart, this.#review.moves, move?.ply ?? 0);
    const list = byId("judged", HTMLElement);
    list.querySelectorAll("button").forEach((row, index) => {
      row.setAttribute("aria-current", String(index + 1 === move?.ply));
      if (index + 1 === move?.ply) list.scrollTop = row.offsetTop - list.clientHeight / 2;
    });
    if (!move) return;
    const better = FAULTS.includes(move.judgement) ? move.best : null;
    const advice = better
      ? ` Better: ${move.pv
          .slice(0, 7)
          .map(({ name }) => name)
          .join(" ")}`
      : "";
    say(
      "review-move",
      `${capitalised(move.player)} ${move.move.name}: ${judgementOf(move)}.${advice}`,
    );
    if (better) this.table.mark([{ name: better.name, kind: "best", label: "!" }]);
  }

  /** @param {string} name */
  pick(name) {
    this.table.play(name);
  }

  current() {
    const { game } = this.table;
    return { operation: "review", request: positionOf({ ...game, ply: game.moves.length }) };
  }
}
