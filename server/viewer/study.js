/**
 * The one document that every mode shows: a game, its variations, its clocks and its review. It is
 * plain data, and all of it goes into the link. The functions that change it are given a draft.
 */
import { emptyGame, positionOf } from "./game.js";

/**
 * @import { Action, Colour, Protocol, Rule } from "./client.js"
 * @import { Game } from "./game.js"
 *
 * @typedef {"play" | "analyse" | "review" | "puzzle"} ModeName
 *
 * @typedef {object} Settings
 * @property {Colour} colour
 * @property {number} level 0 is full strength, and 0.001 the weakest level. The others are for the next game, but this applies at once
 * @property {string} clock seconds, as "main+increment"
 * @property {Protocol | ""} protocol
 *
 * @typedef {Record<Colour, number>} Clocks
 * @typedef {{form: number, points: string[], declare: number}} Draft of the user's turn in an opening
 *
 * @typedef {object} Match a game against the engine, which is the main line
 * @property {Settings} terms as they were at its start
 * @property {Colour} human
 * @property {{actions: Action[], draft: Draft | null, isDone: boolean} | null} opening
 * @property {number} from the ply at which the clocks started
 * @property {[number, number][]} clocks Black's and White's at the start of each turn from there on
 * @property {number} spent in the last of those turns
 * @property {[number, number, number][]} timings the ply, time allowed and time used of the engine's moves
 *
 * @typedef {[number, string, string]} Verdict Black's win rate, the judgement, and any better line
 *
 * @typedef {object} Review
 * @property {string[]} moves the line that was reviewed
 * @property {(Verdict | null)[]} verdicts
 * @property {{accuracy: Record<Colour, number>, decisive: number, turning: number} | null} summary null until it is complete
 * @property {{ply: number, move: string, mate: number, played: boolean | null}[]} puzzles
 * @property {string[]} warnings
 *
 * @typedef {Record<"title" | "black" | "white" | "result" | "date" | "event", string> & {warnings: string[]}} Source
 *
 * @typedef {object} Study
 * @property {number} size
 * @property {Rule} rule
 * @property {Record<Colour, string[]>} setup
 * @property {Colour} first
 * @property {string[][]} lines the tree, as its paths from the root; the first is the game itself
 * @property {Match | null} match
 * @property {Review | null} review
 * @property {Source | null} source what its file said
 * @property {Settings} settings
 * @property {ModeName} mode
 * @property {string} grid
 * @property {number} line which is shown
 * @property {number} ply how many of its moves are on the board
 * @property {number} puzzle which of the review's is being tried
 */

/** @type {Settings} */
export const DEFAULT_SETTINGS = { colour: "black", level: 3, clock: "300+3", protocol: "" };

/**
 * A study of `game`, which takes over the user's choices from `before`.
 * @param {Game} game
 * @param {Study} [before]
 * @returns {Study}
 */
export function studyOf({ moves, ...start }, before) {
  return {
    ...start,
    lines: [moves],
    match: null,
    review: null,
    source: null,
    settings: before?.settings ?? DEFAULT_SETTINGS,
    mode: before?.mode ?? "play",
    grid: before?.grid ?? "flagx",
    line: 0,
    puzzle: 0,
  };
}

/** @type {(before: Study) => Study} */
export const emptied = (before) => studyOf(emptyGame(before.size, before.rule), before);

/** @type {(study: Study) => string[]} */
export const mainLine = (study) => study.lines[0] ?? [];

/** @type {(study: Study, moves?: string[], ply?: number) => Game} */
export const gameOf = ({ size, rule, setup, first, lines, line, ply: shown }, moves, ply) => ({
  size,
  rule,
  setup,
  first,
  moves: moves ?? lines[line] ?? [],
  ply: ply ?? moves?.length ?? shown,
});

/** @type {(study: Study) => string[]} */
export const shownMoves = (study) => gameOf(study).moves.slice(0, study.ply);

/**
 * What an answer about the position after `moves` is filed under.
 * @type {(study: Study, moves?: string[]) => string}
 */
export const keyOf = (study, moves) => JSON.stringify(positionOf(gameOf(study, moves)));

/** @type {(line: string[], start: string[]) => boolean} */
export const beginsWith = (line, start) => start.every((name, index) => line[index] === name);

/** @type {(a: string[], b: string[]) => number} */
export function sharedPlies(a, b) {
  const fork = a.findIndex((name, index) => name !== b[index]);
  return fork < 0 ? a.length : fork;
}

/**
 * Shows the first `ply` of `moves`, and adds them to the tree if they are new. No move is removed.
 * @param {Study} draft
 * @param {string[]} moves
 */
export function visit(draft, moves, ply = moves.length) {
  const { lines } = draft;
  const candidates = [draft.line, ...lines.keys()];
  let index = candidates.find((at) => beginsWith(lines[at] ?? [], moves));
  // A game that was played, read or reviewed ends where it ends.
  const isMainFixed = Boolean(draft.match ?? draft.review ?? draft.source);
  index ??= candidates.find(
    (at) => !(at === 0 && isMainFixed) && beginsWith(moves, lines[at] ?? []),
  );
  index ??= lines.length;
  if ((lines[index]?.length ?? -1) < moves.length) lines[index] = moves;
  draft.line = index;
  draft.ply = ply;
}

/**
 * Makes `moves` the game, and shows its end. What it replaces stays as a variation.
 * @param {Study} draft
 * @param {string[]} moves
 */
export function setMainLine(draft, moves) {
  draft.lines = [moves, ...draft.lines.filter((line) => !beginsWith(moves, line))];
  draft.line = 0;
  draft.ply = moves.length;
}
