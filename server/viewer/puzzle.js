/** The forced wins that a review found, as puzzles in which the engine defends. */
import { Answers } from "./answers.js";
import { button, capitalised, onClick, patch, reveal, say } from "./dom.js";
import { positionOf, toPlay } from "./game.js";
import { beginsWith, keyOf, shownMoves, visit } from "./study.js";

/**
 * @import { Mark } from "./board.js"
 * @import { Study } from "./study.js"
 * @import { Mode, Table } from "./table.js"
 */

const DEFENCE_MS = 1500;

/** @param {Study} study */
function puzzleOf(study) {
  const puzzle = study.review?.puzzles[study.puzzle];
  if (!study.review || !puzzle) return null;
  const from = study.review.moves.slice(0, puzzle.ply - 1);
  const shown = shownMoves(study);
  return { ...puzzle, from, tried: beginsWith(shown, from) ? shown.slice(from.length) : null };
}

/** @implements {Mode} */
export class PuzzleMode {
  /** After each defence, within how many plies the user still wins; 0 if that is not proven. @type {Answers<number>} */
  #mates = new Answers();
  #revealedAt = "";

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    onClick("puzzle-again", () => table.update(this.enter));
    onClick("puzzle-reveal", () => {
      table.update(this.enter);
      this.#revealedAt = table.key;
      table.draw();
    });
  }

  /** @param {Study} draft */
  enter(draft) {
    const puzzle = puzzleOf(draft);
    if (puzzle) visit(draft, puzzle.from);
  }

  async ready() {
    const { table } = this;
    const puzzle = puzzleOf(table.study);
    if (!puzzle?.tried || puzzle.tried.length % 2 === 0 || !table.isOngoing) return;
    try {
      const { move, mate } = await table.client.move(
        { ...this.current().request, grids: false },
        table.options,
      );
      if (!move) return;
      const moves = [...shownMoves(table.study), move.name];
      const known = puzzle.tried.join() === puzzle.move ? puzzle.mate - 2 : 0;
      this.#mates.set(keyOf(table.study, moves), mate && mate < 0 ? -mate - 1 : known);
      table.update((draft) => visit(draft, moves));
    } catch (error) {
      table.fail(error);
    }
  }

  /** @param {string} name */
  pick(name) {
    const tried = puzzleOf(this.table.study)?.tried;
    if (tried && tried.length % 2 === 0) this.table.play(name);
  }

  /** @param {number} direction */
  step(direction) {
    const { study } = this.table;
    const tried = puzzleOf(study)?.tried;
    if (direction > 0 || !tried?.length || tried.length % 2) return false;
    this.table.goTo(study.ply - 2);
    return true;
  }

  current() {
    // With a second line, a forced reply is searched too, and so the loss is proven.
    return {
      operation: "move",
      request: { ...positionOf(this.table.game), time_ms: DEFENCE_MS, multipv: 2 },
    };
  }

  /** @returns {Mark[]} */
  marks() {
    const puzzle = puzzleOf(this.table.study);
    return puzzle?.tried?.length === 0 && this.#revealedAt === this.table.key
      ? [{ name: puzzle.move, kind: "best", label: "!" }]
      : [];
  }

  #statusText() {
    const { study, game, facts, key, isStalled } = this.table;
    const puzzle = puzzleOf(study);
    if (!study.review?.summary) return "Review a game first. Its forced wins become puzzles.";
    if (!puzzle) return "The review found no short forced win in this game.";
    if (!puzzle.tried) return "This position is not part of the puzzle.";
    const side = toPlay(game, puzzle.from.length);
    if (!puzzle.tried.length)
      return `${capitalised(side)} to play, and win within ${puzzle.mate} plies.`;
    if (!facts) return "…";
    if (facts.status !== "ongoing")
      return facts.status === `${side}_won` ? "Solved!" : "That did not win.";
    if (puzzle.tried.length % 2)
      return isStalled ? "The defence waits for the server." : "The engine is defending…";
    const mate = this.#mates.get(key);
    if (mate === undefined) return "Your move.";
    if (!mate) return "The engine finds no forced win after that. Undo, or try again.";
    const isSlower = puzzle.tried.length + mate > puzzle.mate;
    return `Right${isSlower ? ", though there may be a quicker way" : ""}. You win within ${mate} ${mate > 1 ? "plies" : "ply"}.`;
  }

  draw() {
    const { table } = this;
    const puzzles = table.study.review?.puzzles ?? [];
    say("puzzle-status", this.#statusText());
    reveal("puzzle-tools", puzzles.length > 0);
    const rows = puzzles.map(({ ply, played }, index) => ({
      ply,
      played,
      isCurrent: index === table.study.puzzle,
    }));
    patch("puzzles", rows, ({ ply, played, isCurrent }, index) =>
      button(
        { "aria-pressed": String(isCurrent) },
        () =>
          table.update((draft) => {
            draft.puzzle = index;
            this.enter(draft);
          }),
        `Move ${ply}${played ? "" : played === null ? ", not played" : ", missed"}`,
      ),
    );
  }
}
