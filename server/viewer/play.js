/** Playing the engine on running clocks, which run only while the game's last position is shown. */
import { Answers } from "./answers.js";
import { byId, capitalised, chosen, html, onChange, onClick, patch, reveal, say } from "./dom.js";
import { COLOURS, opponent, positionOf, toPlay } from "./game.js";
import {
  beginMatch,
  CLOCKS,
  clocksOf,
  fallenFlag,
  isAtEnd,
  isInOpening,
  playInMatch,
  PROTOCOLS,
  RENJU_PROTOCOLS,
  timesOf,
} from "./match.js";
import { OpeningTurns } from "./opening.js";
import { emptied, mainLine } from "./study.js";
import { PATIENCE_MS } from "./table.js";

/**
 * @import { Mark } from "./board.js"
 * @import { MoveRequest } from "./client.js"
 * @import { Settings, Study } from "./study.js"
 * @import { Mode, Table } from "./table.js"
 */

const NETWORK_OVERHEAD_MS = 100;
const HINT_MS = 500;
const CHOICES = /** @type {const} */ (["colour", "level", "clock", "protocol"]);

/** @param {number} ms */
function clockText(ms) {
  const seconds = Math.max(ms, 0) / 1000;
  if (seconds < 10) return seconds.toFixed(1);
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

/** @type {(ms: number) => string} */
const duration = (ms) => (ms < 1000 ? `${ms} ms` : `${(ms / 1000).toFixed(1)} s`);

/** @param {Study} study */
function termsText({ match, settings }) {
  if (!match) return "";
  const level = settings.level ? `level ${Math.round(settings.level)}` : "full strength";
  const protocol = match.opening ? `, ${PROTOCOLS[match.terms.protocol]}` : "";
  const isChanged = CHOICES.some((key) => key !== "level" && settings[key] !== match.terms[key]);
  return (
    `You have ${capitalised(match.human)} against ${level}, on ${CLOCKS[match.terms.clock]}${protocol}.` +
    (isChanged ? " What you have changed below is for the next game." : "")
  );
}

/** @implements {Mode} */
export class PlayMode {
  /** @type {Answers<string>} */
  #hints = new Answers();

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.opening = new OpeningTurns(table);
    for (const [id, names] of Object.entries({ clock: CLOCKS, protocol: PROTOCOLS }))
      byId(id, HTMLElement).append(
        ...Object.entries(names).map(([value, name]) => html("option", { value }, name)),
      );
    for (const id of CHOICES)
      onChange(id, () =>
        table.update((draft) => {
          draft.settings = {
            ...draft.settings,
            [id]: id === "level" ? Number(chosen(id)) : chosen(id),
          };
        }),
      );
    onClick("new-game", () => this.#newGame());
    onClick("play-on", () => this.#playOn());
    onClick("play-trial", () => this.#playOn());
    onClick("hint", () => this.#hint());
    onClick("resume", () => (isAtEnd(table.study) ? table.restart() : table.update(this.enter)));
    setInterval(() => table.runningMs !== null && this.#tick(), 100);
  }

  /** @param {Study} draft */
  enter(draft) {
    if (!draft.match) return;
    draft.line = 0;
    draft.ply = mainLine(draft).length;
  }

  #newGame() {
    const { table } = this;
    const { settings, size } = table.study;
    const isRenju = RENJU_PROTOCOLS.includes(settings.protocol);
    if (isRenju && size % 2 === 0) {
      table.notices.show(new Error(`${PROTOCOLS[settings.protocol]} needs a board of odd size.`));
      return;
    }
    /** @param {Study} draft */
    const begin = (draft) => {
      Object.assign(draft, emptied(draft), isRenju && { rule: "renju" });
      beginMatch(draft, settings);
    };
    const { protocol } = settings;
    if (!protocol) return table.replace("new game", begin, true);
    // Only the server knows which boards a protocol fits.
    const check = () =>
      table.client.opening({ protocol, size, decide: false }, { patienceMs: PATIENCE_MS });
    table.propose("new game", begin, { check, isNewPage: true });
  }

  /** A protocol needs an empty board, so a game from a position has none. */
  #playOn() {
    this.table.replace(
      "new game",
      (draft) => {
        draft.settings.protocol = "";
        beginMatch(draft, draft.settings);
      },
      true,
    );
  }

  ready() {
    const { table } = this;
    const { study } = table;
    if (!study.match || !isAtEnd(study)) return;
    if (isInOpening(study)) this.opening.ready();
    else if (table.isOngoing && !fallenFlag(study)) {
      table.startClock();
      if (toPlay(table.game) !== study.match.human) this.#think();
    }
  }

  /** @param {string} name */
  pick(name) {
    const { table } = this;
    const { study } = table;
    const mover = toPlay(table.game);
    if (isInOpening(study)) return this.opening.pick(name);
    if (!table.canPlay(name) || fallenFlag(study, table.runningMs ?? 0)) return;
    if (!study.match && study.settings.protocol && !study.ply) this.#newGame();
    else if (!study.match)
      table.replace("new game", (draft) => {
        /** @type {Settings} */
        const terms = { ...draft.settings, colour: mover, protocol: "" };
        draft.settings = terms;
        beginMatch(draft, terms);
        playInMatch(draft, name);
      });
    else if (mover !== study.match.human || !clocksOf(study)) return;
    else if (isAtEnd(study)) table.update((draft) => playInMatch(draft, name));
    else table.replace("takeback", (draft) => playInMatch(draft, name));
  }

  /** @param {number} direction */
  step(direction) {
    const { table } = this;
    const { match, ply } = table.study;
    if (isInOpening(table.study)) return direction < 0 && this.opening.takeBack();
    if (!match || toPlay(table.game, ply + 1) === match.human) return false;
    table.goTo(ply + 2 * direction);
    return true;
  }

  current() {
    const { study, game, runningMs } = this.table;
    if (isInOpening(study)) return { operation: "opening", request: this.opening.request() };
    const clocks = clocksOf(study, runningMs ?? 0);
    /** @type {MoveRequest} */
    const request = { ...positionOf(game), level: study.settings.level || undefined };
    if (clocks && study.match)
      request.clock = {
        time_left_ms: clocks[toPlay(game)],
        increment_ms: timesOf(study.match.terms).increment,
        overhead_ms: NETWORK_OVERHEAD_MS,
      };
    return { operation: "move", request };
  }

  async #think() {
    const { table } = this;
    const { signal } = table;
    const spent = table.study.match?.spent ?? 0;
    try {
      // A stream shows signs of life, however long the engine thinks.
      const { move, time } = await table.client.stream(
        "move",
        { ...this.current().request, grids: false },
        () => {},
        table.options,
      );
      if (move) table.update((draft) => playInMatch(draft, move.name, time));
    } catch (error) {
      if (signal.aborted) return;
      table.fail(error);
      // The engine is not charged for a server that could not be asked.
      table.update(({ match }) => match && (match.spent = spent));
    }
  }

  async #hint() {
    const { table } = this;
    const { key } = table;
    try {
      const request = { ...positionOf(table.game), time_ms: HINT_MS, grids: false };
      const { move } = await table.client.move(request, table.options);
      if (move) this.#hints.set(key, move.name);
      table.draw();
    } catch (error) {
      table.notices.show(error, () => this.#hint());
    }
  }

  /** @returns {Mark[]} */
  marks() {
    if (isInOpening(this.table.study)) return this.opening.marks();
    const name = this.#hints.get(this.table.key);
    return name ? [{ name, kind: "best", label: "?" }] : [];
  }

  #tick() {
    const { table } = this;
    this.#drawClocks();
    if (!fallenFlag(table.study, table.runningMs ?? 0)) return;
    table.update(() => {});
    table.restart();
  }

  #drawClocks() {
    const { study, game, runningMs } = this.table;
    const clocks = clocksOf(study, runningMs ?? 0);
    for (const colour of COLOURS) {
      say(`clock-${colour}`, clocks ? clockText(clocks[colour]) : "–");
      byId(`clock-${colour}`, HTMLElement).classList.toggle(
        "running",
        runningMs !== null && colour === toPlay(game),
      );
    }
  }

  #statusText() {
    const { study, game, facts, isOngoing, isStalled, isRefused } = this.table;
    const loser = fallenFlag(study);
    const isMine = toPlay(game) === study.match?.human;
    if (loser) return `${capitalised(opponent(loser))} wins on time.`;
    if (isStalled && isRefused) return "This position cannot be played.";
    if (isStalled) return "The clocks are stopped until the server answers.";
    if (!facts) return "…";
    if (!isOngoing) return "The game is over.";
    if (!study.match) return "Place a stone to start, or begin a new game.";
    if (!isAtEnd(study))
      return `Looking back, with the clocks stopped.${isMine && clocksOf(study) && !isInOpening(study) ? " A move here takes back the rest." : ""}`;
    if (isInOpening(study)) return this.opening.prompt();
    return isMine ? "Your move." : "The engine is thinking…";
  }

  draw() {
    const { study, key, isStalled, isOngoing } = this.table;
    for (const id of CHOICES) byId(id, HTMLSelectElement).value = String(study.settings[id]);
    this.#drawClocks();
    say("play-status", this.#statusText());
    say("play-terms", termsText(study));
    const hint = isInOpening(study) ? undefined : this.#hints.get(key);
    say("hint-text", hint ? `Try ${hint}.` : "");
    byId("hint", HTMLButtonElement).disabled = !isOngoing || isInOpening(study);
    reveal("resume", Boolean(study.match) && (isStalled || !isAtEnd(study)));
    const rows = (study.match?.timings ?? [])
      .filter(([ply]) => ply < study.ply)
      .map(([ply, allowed, used]) => [
        `${ply + 1}. ${mainLine(study)[ply]}`,
        duration(allowed),
        duration(used),
      ]);
    patch("play-log", rows.reverse(), (cells) =>
      html("tr", {}, ...cells.map((cell) => html("td", {}, cell))),
    );
    this.opening.draw();
  }
}
