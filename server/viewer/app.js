/** Puts the page together: the modes, the controls under the board, and the URL. */
import { AnalyseMode } from "./analyse.js";
import { Boards } from "./boards.js";
import { byId, capitalised, html, onClick, say } from "./dom.js";
import { emptyGame, gameFromParams, gameToParams, RULES, SIZES } from "./game.js";
import { PlayMode } from "./play.js";
import { ReviewMode } from "./review.js";
import { Table } from "./table.js";

const DEFAULT_GRID = "flagx";
const ruleChooser = byId("rule", HTMLSelectElement);
const sizeChooser = byId("size", HTMLSelectElement);
const table = new Table(draw);
const boards = new Boards(
  table,
  (name) => byId("only-explain", HTMLInputElement).checked || table.mode?.pick(name),
);
const modes = {
  play: new PlayMode(table),
  analyse: new AnalyseMode(table),
  review: new ReviewMode(table),
};

function draw() {
  const { game } = table;
  const params = gameToParams(game);
  for (const [name, mode] of Object.entries(modes)) {
    byId(`tab-${name}`, HTMLElement).setAttribute("aria-pressed", String(mode === table.mode));
    byId(`panel-${name}`, HTMLElement).hidden = mode !== table.mode;
    if (mode === table.mode && mode !== modes.play) params.set("mode", name);
  }
  if (boards.chooser.value !== DEFAULT_GRID) params.set("grid", boards.chooser.value);
  const hash = String(params) ? `#${params}` : "";
  if (hash !== location.hash) history.replaceState(null, "", hash || location.pathname);
  ruleChooser.value = game.rule;
  sizeChooser.value = String(game.size);
  // Not `disabled`, which would throw the keyboard's focus away.
  for (const id of ["to-start", "undo"])
    byId(id, HTMLElement).setAttribute("aria-disabled", String(game.ply === 0));
  for (const id of ["redo", "to-end"])
    byId(id, HTMLElement).setAttribute("aria-disabled", String(game.ply === game.moves.length));
  boards.draw();
}

function loadFromUrl() {
  const params = new URLSearchParams(location.hash.slice(1));
  const mode =
    Object.entries(modes).find(([name]) => name === params.get("mode"))?.[1] ?? modes.play;
  boards.chooser.value = params.get("grid") ?? DEFAULT_GRID;
  if (boards.chooser.selectedIndex < 0) boards.chooser.value = DEFAULT_GRID;
  modes.play.abandon();
  try {
    table.show(gameFromParams(params), mode);
  } catch (error) {
    table.show(table.game, mode);
    table.notices.show(error);
  }
}

async function copyAsCurl() {
  if (!table.mode) return;
  const { operation, request } = table.mode.current();
  /** @param {string} text */
  const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;
  const token = table.client.token ? ' -H "Authorization: Bearer $GOMOKUD_TOKEN"' : "";
  const command = `curl ${quoted(`${table.client.base}/v1/${operation}`)}${token} -d ${quoted(JSON.stringify(request))}`;
  say("curl", command);
  try {
    await navigator.clipboard.writeText(command);
    say("curl-note", "Copied.");
  } catch {
    // There is no clipboard over plain HTTP, off loopback.
    getSelection()?.selectAllChildren(byId("curl", HTMLElement));
    say("curl-note", "Select it and copy.");
  }
}

/** @param {number} direction */
function step(direction) {
  table.goTo(table.game.ply + (table.mode?.step?.(direction) ?? direction));
}

for (const rule of RULES)
  for (const chooser of [ruleChooser, byId("review-rule", HTMLSelectElement)])
    chooser.append(html("option", { value: rule }, capitalised(rule)));
sizeChooser.append(...SIZES.map((size) => html("option", { value: size }, `${size}×${size}`)));
ruleChooser.addEventListener("change", () =>
  table.show({ ...table.game, rule: RULES[ruleChooser.selectedIndex] ?? "freestyle" }),
);
sizeChooser.addEventListener("change", () => {
  modes.play.abandon();
  table.show(emptyGame(Number(sizeChooser.value), table.game.rule));
});
boards.chooser.addEventListener("change", draw);
for (const [name, mode] of Object.entries(modes))
  onClick(`tab-${name}`, () => table.show(table.game, mode));
onClick("to-start", () => table.goTo(0));
onClick("undo", () => step(-1));
onClick("redo", () => step(1));
onClick("to-end", () => table.goTo(Infinity));
onClick("copy-curl", copyAsCurl);
addEventListener("hashchange", loadFromUrl);
addEventListener(
  "dragover",
  (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
);
addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  table.show(table.game, modes.review);
  modes.review.open(file);
});
loadFromUrl();
