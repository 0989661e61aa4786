/** The board or pair of boards, with their legend and the words about them. */
import { BoardView } from "./board.js";
import { byId, capitalised, html, say } from "./dom.js";
import { pointOf, stonesOf } from "./game.js";
import { GRID_KINDS, kindOf, meaningOf, ownerOf, REASONS } from "./heat.js";

const RESULTS = { black_won: "Black wins", white_won: "White wins", draw: "Draw" };

export class Boards {
  chooser = byId("grid", HTMLSelectElement);
  #looked = "";

  /**
   * @param {import("./table.js").Table} table
   * @param {(name: string) => void} onPick
   */
  constructor(table, onPick) {
    this.table = table;
    /** @param {string} name */
    const look = (name) => {
      this.#looked = name;
      this.#explain();
    };
    this.views = ["board", "second-board"].map(
      (id) => new BoardView(byId(id, SVGSVGElement), onPick, look),
    );
    for (const { names, title } of GRID_KINDS) {
      const options = names.map((name) =>
        html("option", { value: name }, `${name} (${ownerOf(name)})`),
      );
      const both = html("option", { value: names.join("-") }, names.join(" beside "));
      this.chooser.append(html("optgroup", { label: capitalised(title) }, ...options, both));
    }
  }

  get #grids() {
    return this.chooser.value.split("-").filter(Boolean);
  }

  draw() {
    const { game, facts, marks } = this.table;
    const grids = this.#grids;
    document.body.classList.toggle("paired", grids.length > 1);
    this.views.forEach((view, index) => {
      const grid = grids[index] ?? "";
      if (index < Math.max(grids.length, 1)) view.draw({ game, facts, grid, marks });
      say(`caption-${index}`, grids.length > 1 ? `${ownerOf(grid)}: ${grid}` : "");
    });
    const classes = kindOf(grids[0] ?? "")?.classes ?? [];
    const keys = classes.map(({ tone, range, words }) =>
      html("li", {}, html("span", { class: `swatch ${tone}` }, range), words),
    );
    byId("legend", HTMLElement).replaceChildren(...keys);
    this.#describe();
    this.#explain();
  }

  #describe() {
    const { facts } = this.table;
    byId("board", SVGSVGElement).setAttribute("aria-busy", String(!facts));
    if (!facts) {
      say("status", "…");
      say("fs05", "");
      return;
    }
    const byFoul =
      facts.status === "white_won" && !facts.winning_line.length
        ? ": Black played a forbidden point"
        : "";
    say(
      "status",
      facts.status === "ongoing"
        ? `${capitalised(facts.to_play)} to play`
        : RESULTS[facts.status] + byFoul,
    );
    const { move, reason, defence } = facts.fs05;
    const square = defence ? ` ◇ marks the more-delay defence, ${defence.name}.` : "";
    say(
      "fs05",
      move && reason && this.#grids.length
        ? `FS05 plays ${move.name} ${REASONS[reason] ?? reason}.${square}`
        : "",
    );
  }

  #explain() {
    const { game, facts } = this.table;
    const name = this.#looked;
    const { x, y } = pointOf(name, game.size);
    const stone = stonesOf(game).get(name);
    const foul = facts?.forbidden.find((point) => point.name === name);
    const meanings = this.#grids.flatMap((grid) => {
      const value = facts?.grids?.[grid]?.[y]?.[x];
      return value === undefined ? [] : `${ownerOf(grid)} ${value}: ${meaningOf(grid, value)}`;
    });
    if (foul) meanings.unshift(`forbidden to Black (${foul.kind.replace("_", " ")})`);
    const words = stone ? `${stone.colour} stone` : meanings.join("; ") || "empty";
    say("explanation", name ? `${name} · ${words}` : "Point at a square to see what it means.");
  }
}
