/** Shows the study's review. */
import { drawChart, plyAt } from "./chart.js";
import {
  button,
  byId,
  capitalised,
  html,
  onClick,
  patch,
  percent,
  pointerIn,
  reveal,
  say,
} from "./dom.js";
import { Files } from "./files.js";
import { COLOURS, positionOf, toPlay } from "./game.js";
import { Reviewer } from "./reviewer.js";
import { stepper } from "./steps.js";
import { beginsWith, gameOf, sharedPlies, shownMoves, visit } from "./study.js";
import { isolated, withControlsShown } from "./wording.js";

/**
 * @import { Mark } from "./board.js"
 * @import { Review, Study } from "./study.js"
 * @import { Mode, Table } from "./table.js"
 */

/** @type {(judgement: string) => string} */
const inWords = (judgement) => judgement.replace("_", " ");

/** @param {Review} review */
function summaryText({ summary, verdicts }) {
  if (!summary) return `${verdicts.filter(Boolean).length} of ${verdicts.length} moves are judged.`;
  const turned = summary.turning ? `The game turned at move ${summary.turning}. ` : "";
  return (
    turned +
    (summary.decisive ? `It was decided at move ${summary.decisive}.` : "No move decided the game.")
  );
}

/** @implements {Mode} */
export class ReviewMode {
  #chart = byId("chart", SVGSVGElement);
  /** The row that the list has last made way for. */
  #plyInView = 0;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.reviewer = new Reviewer(table);
    this.files = new Files(table, () => this.reviewer.run(table.game.moves));
    onClick("review-board", () => this.reviewer.run(table.game.moves));
    onClick("cancel-review", () => {
      this.files.cancel();
      this.reviewer.cancel();
    });
    this.#chart.addEventListener("click", (event) =>
      this.#goTo(plyAt(pointerIn(this.#chart, event).x, table.study.review?.moves.length ?? 0)),
    );
  }

  /** @param {number} ply */
  #goTo(ply) {
    this.table.update((draft) => draft.review && visit(draft, draft.review.moves, ply));
  }

  /** The reviewed move that the board shows, or else the one that it shows something in place of. */
  get #focus() {
    const { study } = this.table;
    const [shown, moves] = [shownMoves(study), study.review?.moves ?? []];
    const isOnLine = beginsWith(moves, shown);
    const ply = isOnLine ? shown.length : sharedPlies(shown, moves) + 1;
    const [, judgement, line] = study.review?.verdicts[ply - 1] ?? [];
    return {
      ply,
      isOnLine,
      judgement,
      from: moves.slice(0, ply - 1),
      better: line ? line.split(" ") : [],
    };
  }

  /** @returns {Mark[]} */
  marks() {
    const {
      isOnLine,
      better: [name],
    } = this.#focus;
    return isOnLine && name ? [{ name, kind: "best", label: "!" }] : [];
  }

  /** @param {string} name */
  pick(name) {
    const { isOnLine, ply, from, better } = this.#focus;
    if (isOnLine && name === better[0])
      this.table.update((draft) => visit(draft, [...from, ...better], ply));
    else this.table.play(name);
  }

  current() {
    const { study, game } = this.table;
    return { operation: "review", request: positionOf(gameOf(study, game.moves)) };
  }

  #drawVerdict() {
    const { table } = this;
    const { ply, isOnLine, judgement, from, better } = this.#focus;
    const played = table.study.review?.moves[ply - 1];
    const move = `${capitalised(toPlay(table.game, ply - 1))} ${played}`;
    const words = !judgement
      ? ""
      : isOnLine
        ? `${ply}. ${move}: ${inWords(judgement)}.`
        : `A variation, in place of ${ply}. ${move}.`;
    const shown = isOnLine ? 0 : sharedPlies(shownMoves(table.study).slice(from.length), better);
    const parts = better.length
      ? [`${words} Better:`, { from, line: better, shown, first: table.study.first }]
      : [words];
    patch("review-move", parts, (part) =>
      typeof part === "string" ? html("span", {}, part) : stepper(table, part),
    );
  }

  /** @param {Review} review */
  #drawList({ moves, verdicts }) {
    const { ply: focused } = this.#focus;
    const rows = moves.map((name, index) => ({
      name,
      player: toPlay(this.table.game, index),
      verdict: verdicts[index],
    }));
    patch("judged", rows, ({ name, player, verdict }, index) => {
      const [rate, judgement = "", line] = verdict ?? [];
      const cells = [
        html("span", {}, `${index + 1}.`),
        html("span", { class: `step ${player}` }, name),
        html("span", { class: `judgement ${judgement}` }, inWords(judgement)),
        html("span", {}, line ? `better ${line.split(" ")[0]}` : ""),
        html("span", {}, rate === undefined ? "" : percent(rate)),
      ];
      // A row that is clicked is in view, and must stay under the pointer.
      return html(
        "li",
        {},
        button({}, () => this.#goTo((this.#plyInView = index + 1)), ...cells),
      );
    });
    const list = byId("judged", HTMLElement);
    list.querySelectorAll("button").forEach((row, index) => {
      row.setAttribute("aria-current", String(index + 1 === focused));
      if (index + 1 === focused && focused !== this.#plyInView)
        list.scrollTop = row.offsetTop - list.clientHeight / 2;
    });
    this.#plyInView = focused;
    drawChart(this.#chart, verdicts, focused);
  }

  /** @param {Study} study */
  #drawSummary({ source, review }) {
    say("review-title", withControlsShown(source?.title ?? ""));
    const players = COLOURS.map((colour) => ({
      colour,
      name: source?.[colour] || capitalised(colour),
      accuracy: review?.summary?.accuracy[colour],
    }));
    patch("players", review || source ? players : [], ({ colour, name, accuracy }) =>
      html(
        "div",
        { class: colour },
        html("bdi", {}, withControlsShown(name)),
        html("small", {}, accuracy === undefined ? "" : `accuracy ${accuracy}`),
      ),
    );
    const facts = [source?.result, source?.event, source?.date].map((fact) => isolated(fact ?? ""));
    say("review-facts", facts.filter(Boolean).join(" · "));
    say("review-outcome", review ? summaryText(review) : "");
    patch("warnings", [...(source?.warnings ?? []), ...(review?.warnings ?? [])], (warning) =>
      html("li", {}, withControlsShown(warning)),
    );
  }

  draw() {
    const { study, game } = this.table;
    const { progress } = this.reviewer;
    const bar = byId("progress", HTMLProgressElement);
    reveal("working", progress !== null || this.files.activity !== "");
    say("activity", this.files.activity || "Reviewing…");
    if (this.files.activity || progress === null) bar.removeAttribute("value");
    else bar.value = progress;
    byId("review-board", HTMLButtonElement).disabled = !game.moves.length;
    reveal("review-result", study.review !== null);
    reveal("saving", Boolean(study.review?.summary));
    reveal("review-move", study.review !== null);
    this.#drawSummary(study);
    this.#drawVerdict();
    if (study.review) this.#drawList(study.review);
    this.files.draw();
  }
}
