/**
 * A study as a link. The game and the view are plain fields, which the service reads too. All else is
 * versioned JSON in `more`, which is left out when there is nothing to add.
 */
import { COLOURS, gameFromParams, gameToParams, isOnBoard } from "./game.js";
import { CLOCKS, isConsistent, PROTOCOLS } from "./match.js";
import {
  count,
  list,
  nullable,
  number,
  oneOf,
  optional,
  record,
  text,
  truth,
  tuple,
} from "./shape.js";
import { gameOf, mainLine, studyOf } from "./study.js";

/** @import { ModeName, Study } from "./study.js" */

const VERSION = 2;
/** @type {ModeName[]} */
const MODES = ["play", "analyse", "review", "puzzle"];

/** @param {Study} study */
function restOf({ lines, line, ply, match, review, source, settings, puzzle }) {
  const cursor = line ? [line, ply] : null;
  return {
    version: VERSION,
    variations: lines.slice(1),
    cursor,
    match,
    review,
    source,
    settings,
    puzzle,
  };
}

/** @param {number} size */
function shapeOfRest(size) {
  const move = (/** @type {unknown} */ name) => name === "pass" || point(name);
  const point = (/** @type {unknown} */ name) => isOnBoard(String(name), size) && text(name);
  const settings = record({
    colour: oneOf(COLOURS),
    level: (level) => number(level) && Number(level) >= 0 && Number(level) <= 10,
    clock: oneOf(Object.keys(CLOCKS)),
    protocol: oneOf(Object.keys(PROTOCOLS)),
  });
  const points = optional(list(point));
  const action = record({
    swap: optional(truth),
    place: points,
    offer: points,
    pick: optional(point),
    declare: optional(count),
  });
  const draft = record({ form: count, points: list(point), declare: count });
  const betterLine = (/** @type {unknown} */ line) =>
    text(line) && (!line || String(line).split(" ").every(move));
  return record({
    variations: list(list(move)),
    cursor: nullable(tuple(count, count)),
    settings,
    puzzle: count,
    match: nullable(
      record({
        terms: settings,
        human: oneOf(COLOURS),
        opening: nullable(record({ actions: list(action), draft: nullable(draft), isDone: truth })),
        from: count,
        clocks: list(tuple(number, number)),
        spent: number,
        timings: list(tuple(count, number, number)),
      }),
    ),
    review: nullable(
      record({
        moves: list(move),
        verdicts: list(
          nullable(tuple(number, (name) => text(name) && /^\w+$/.test(String(name)), betterLine)),
        ),
        summary: nullable(
          record({
            accuracy: record({ black: number, white: number }),
            decisive: count,
            turning: count,
          }),
        ),
        puzzles: list(record({ ply: count, move: point, mate: count, played: nullable(truth) })),
        warnings: list(text),
      }),
    ),
    source: nullable(
      record({
        title: text,
        black: text,
        white: text,
        result: text,
        date: text,
        event: text,
        warnings: list(text),
      }),
    ),
  });
}

/** @type {(json: string) => string} */
const encode = (json) =>
  btoa(Array.from(new TextEncoder().encode(json), (byte) => String.fromCharCode(byte)).join(""))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");

/** @type {(encoded: string) => string} */
const decode = (encoded) =>
  new TextDecoder().decode(
    Uint8Array.from(atob(encoded.replaceAll("-", "+").replaceAll("_", "/")), (byte) =>
      byte.charCodeAt(0),
    ),
  );

/**
 * What follows the #.
 * @param {Study} study
 */
export function linkOf(study) {
  const game = gameOf(study, mainLine(study), study.line ? undefined : study.ply);
  const params = gameToParams(game);
  if (study.mode !== "play") params.set("mode", study.mode);
  if (study.grid !== "flagx") params.set("grid", study.grid);
  const rest = JSON.stringify(restOf(study));
  if (rest !== JSON.stringify(restOf(studyOf(game)))) params.set("more", encode(rest));
  return String(params);
}

/**
 * @param {Study} plain
 * @param {string} encoded
 * @returns {Study | null}
 */
function withRest(plain, encoded) {
  /** @type {ReturnType<typeof restOf>} */
  let rest;
  try {
    rest = JSON.parse(decode(encoded));
  } catch {
    return null;
  }
  if (rest?.version !== VERSION || !shapeOfRest(plain.size)(rest)) return null;
  const { variations, cursor, match, review, source, settings, puzzle } = rest;
  const lines = [mainLine(plain), ...variations];
  const [line = 0, ply = plain.ply] = cursor ?? [];
  const study = { ...plain, lines, line, ply, match, review, source, settings, puzzle };
  return ply <= (lines[line]?.length ?? -1) && isConsistent(study) ? study : null;
}

/**
 * Throws an Error that says what is wrong, if not even the stones can be read.
 * @param {string} link
 */
export function readLink(link) {
  const params = new URLSearchParams(link);
  const plain = studyOf(gameFromParams(params));
  plain.mode = MODES.find((mode) => mode === params.get("mode")) ?? plain.mode;
  plain.grid = params.get("grid") ?? plain.grid;
  const more = params.get("more");
  const whole = more ? withRest(plain, more) : plain;
  return { study: whole ?? plain, isWhole: whole !== null };
}
