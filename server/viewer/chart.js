/** Black's win rate through a game. */
import { svg } from "./dom.js";

const WIDTH = 400;
const HEIGHT = 120;
export const FAULTS = ["inaccuracy", "mistake", "blunder", "missed_win"];

/** @type {(x: number, plies: number) => number} */
export const plyAt = (x, plies) =>
  Math.min(Math.max(Math.round((x / WIDTH) * (plies + 1)), 1), plies);

/**
 * @param {SVGSVGElement} picture
 * @param {import("./client.js").JudgedMove[]} moves
 * @param {number} current the ply to mark, or 0
 */
export function drawChart(picture, moves, current) {
  const xOf = (/** @type {number} */ ply) => (ply * WIDTH) / (moves.length + 1);
  const yOf = (/** @type {number} */ rate) => HEIGHT * (1 - rate);
  const path = moves.map((move) => `L${xOf(move.ply)} ${yOf(move.black_win_rate)}`).join("");
  const [first = 0.5, last = 0.5] = [moves[0]?.black_win_rate, moves.at(-1)?.black_win_rate];
  const faults = moves.filter((move) => FAULTS.includes(move.judgement));
  picture.setAttribute("viewBox", `0 -6 ${WIDTH} ${HEIGHT + 12}`);
  picture.replaceChildren(
    svg("rect", { class: "white-share", width: WIDTH, height: HEIGHT }),
    svg("path", {
      class: "black-share",
      d: `M0 ${HEIGHT}V${yOf(first)}${path}L${WIDTH} ${yOf(last)}V${HEIGHT}Z`,
    }),
    svg("path", { class: "even", d: `M0 ${HEIGHT / 2}H${WIDTH}` }),
    svg("path", { class: "now", d: current ? `M${xOf(current)} 0V${HEIGHT}` : "" }),
    ...faults.map((move) =>
      svg("circle", {
        class: move.judgement,
        cx: xOf(move.ply),
        cy: yOf(move.black_win_rate),
        r: 5,
      }),
    ),
  );
}
