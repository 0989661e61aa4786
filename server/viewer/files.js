/** Opens game files, which the service reads for the page, and saves reviews as files. */
import { ApiError } from "./client.js";
import { byId, chosen, html, onChange, onClick, patch, reveal, say } from "./dom.js";
import { sgfOf } from "./game.js";
import { factsOfMatch } from "./match.js";
import { gameOf, keyOf, mainLine, studyOf } from "./study.js";
import { PATIENCE_MS } from "./table.js";
import { forPage, isolated } from "./wording.js";

/**
 * @import { BatchLine, ReviewReply } from "./client.js"
 * @import { Study } from "./study.js"
 * @import { Table } from "./table.js"
 * @typedef {{body: Blob, title: string, query: Record<string, string>}} GameFile
 */

const MOST_LISTED = 2000;
/** The batch that lists a file's games is silent until it has read the file's tables. */
const READING_PATIENCE_MS = 3 * PATIENCE_MS;
const FORMS = { sgf: "application/x-go-sgf", csv: "text/csv" };

/** @param {BatchLine<import("./client.js").Heading>} line */
function labelOf(line) {
  if ("error" in line) return `${line.index + 1}. (${forPage(line.error.detail)})`;
  const { black, white, result, event, date } = line.game;
  const players = [black, white].map((name) => isolated(name ?? "?")).join(" – ");
  const facts = [result, event, date].map((fact) => isolated(fact ?? ""));
  return `${line.index + 1}. ${[players, ...facts].filter(Boolean).join(", ")}`;
}

/**
 * @param {ReviewReply} reply
 * @param {string} title
 * @param {Study} before
 * @returns {Study}
 */
function studyFrom({ size, rule, setup, moves, to_play: mover, game, warnings }, title, before) {
  const names = (/** @type {{name: string}[]} */ points) => points.map(({ name }) => name);
  const study = studyOf(
    {
      size,
      rule,
      setup: { black: names(setup.black), white: names(setup.white) },
      first: moves[0]?.player ?? mover,
      moves: names(moves.map(({ move }) => move)),
      ply: moves.length,
    },
    before,
  );
  const source = {
    title,
    black: game.black ?? "",
    white: game.white ?? "",
    result: game.result ?? "",
    date: game.date ?? "",
    event: game.event ?? "",
    warnings: warnings.map(forPage),
  };
  return { ...study, source, mode: "review" };
}

export class Files {
  #work = new AbortController();
  #activity = "";
  /** @type {{file: GameFile, labels: string[], picked: number} | null} */
  #collection = null;
  /** The file that a line came from, whose comments a saved review keeps. @type {{key: string, file: GameFile} | null} */
  #origin = null;

  /**
   * @param {Table} table
   * @param {() => void} onOpened
   */
  constructor(table, onOpened) {
    this.table = table;
    this.onOpened = onOpened;
    onClick("review-text", () =>
      this.#open(new Blob([byId("record", HTMLTextAreaElement).value]), "", "utf-8"),
    );
    onChange("file", () => {
      const chooser = byId("file", HTMLInputElement);
      if (chooser.files?.[0]) this.open(chooser.files[0]);
      chooser.value = "";
    });
    onChange("games", () => this.#choose(Number(chosen("games"))));
    onChange("game-number", () =>
      this.#choose(byId("game-number", HTMLInputElement).valueAsNumber),
    );
    onClick("save-sgf", () => this.#save("sgf"));
    onClick("save-csv", () => this.#save("csv"));
  }

  get activity() {
    return this.#activity;
  }

  cancel() {
    this.#work.abort();
  }

  /**
   * @param {string} activity
   * @param {(signal: AbortSignal) => Promise<void>} task
   */
  async #run(activity, task) {
    this.#work.abort();
    const work = (this.#work = new AbortController());
    this.#activity = activity;
    this.table.notices.clear();
    this.table.draw();
    try {
      await task(work.signal);
    } catch (error) {
      this.table.notices.show(error, () => this.#run(activity, task));
    }
    if (this.#work === work) this.#activity = "";
    this.table.draw();
  }

  /** @param {File} file */
  open(file) {
    this.#open(file, file.name, chosen("charset"));
  }

  /**
   * @param {Blob} bytes
   * @param {string} title
   * @param {string} charset
   */
  #open(bytes, title, charset) {
    const body = bytes.slice(0, bytes.size, charset && `text/plain;charset=${charset}`);
    const file = { body, title, query: { format: "record", size: String(this.table.study.size) } };
    this.#run("Reading…", async (signal) => {
      const labels = [];
      // With no moves played, no game is refused for a rule that is not settled yet.
      const query = { ...file.query, engine: "fs05", grids: "false", ply: "0" };
      for await (const line of this.table.client.batch(body, {
        signal,
        query,
        patienceMs: READING_PATIENCE_MS,
      }))
        if (labels.push(labelOf(line)) > MOST_LISTED) break;
      if (labels.length < 2) await this.#load(file, 1, signal);
      this.#collection = labels.length < 2 ? null : { file, labels, picked: 0 };
      this.table.draw();
      byId("collection", HTMLElement).scrollIntoView({ block: "nearest" });
    });
  }

  /** @param {number} number */
  #choose(number) {
    const collection = this.#collection;
    if (!collection || !(number >= 1)) return;
    this.#run("Reading…", async (signal) => {
      await this.#load(collection.file, number, signal);
      collection.picked = number;
    });
  }

  /**
   * A review of one node a move is the quickest way to get a file's moves.
   * @param {GameFile} file
   * @param {AbortSignal} signal
   * @returns {Promise<ReviewReply | ApiError>}
   */
  async #read({ body, query }, signal) {
    const options = {
      signal,
      query: { ...query, op: "review", nodes: "1", from_ply: "9999" },
      patienceMs: READING_PATIENCE_MS,
    };
    for await (const line of this.table.client.batch(body, options))
      return "error" in line ? new ApiError(line.error) : /** @type {ReviewReply} */ (line);
    return new ApiError({ status: 400, detail: "No game is in this file." });
  }

  /**
   * The page's rule stands in where the file states none, or one that its moves do not fit.
   * @param {GameFile} whole
   * @param {number} number
   * @param {AbortSignal} signal
   */
  async #load(whole, number, signal) {
    const { table } = this;
    const { rule } = table.study;
    let file = {
      ...whole,
      query: /** @type {Record<string, string>} */ ({ ...whole.query, game: String(number) }),
    };
    let reply = await this.#read(file, signal);
    const assumed =
      reply instanceof ApiError
        ? undefined
        : reply.warnings.find((warning) => warning.endsWith("so freestyle was assumed."));
    if (
      rule !== "freestyle" &&
      (reply instanceof ApiError ? reply.code === "illegal_move" : assumed)
    ) {
      file = { ...file, query: { ...file.query, rule } };
      reply = await this.#read(file, signal);
      if (assumed?.includes("no rule") && !(reply instanceof ApiError))
        reply.warnings.push(assumed.replace("freestyle", rule));
    }
    if (reply instanceof ApiError) throw reply;
    const found = reply;
    table.replace(
      "opening the file",
      (draft) => Object.assign(draft, studyFrom(found, file.title, draft)),
      true,
    );
    this.#origin = { key: keyOf(table.study), file };
    this.onOpened();
  }

  /**
   * The service reviews the game again, with the same result, and writes the file.
   * @param {"sgf" | "csv"} form
   */
  #save(form) {
    const { study } = this.table;
    const moves = study.review?.moves ?? [];
    const origin =
      this.#origin?.key === keyOf(study, moves) && study.source ? this.#origin.file : null;
    const facts = study.source ?? factsOfMatch(study, moves);
    const body = origin?.body ?? new Blob([sgfOf(gameOf(study, moves), facts)]);
    const query = { ...origin?.query, format: "record", op: "review", rule: study.rule };
    const name = `${study.source?.title.replace(/\.\w+$/, "") || "game"}-review.${form}`;
    this.#run("Saving…", async (signal) => {
      const href = URL.createObjectURL(
        await this.table.client.batchAsFile(body, FORMS[form], { signal, query }),
      );
      html("a", { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60000);
    });
  }

  draw() {
    const { labels = [], picked = 0, file } = this.#collection ?? {};
    const list = byId("games", HTMLSelectElement);
    reveal("collection", labels.length > 0);
    reveal("game-number", labels.length > MOST_LISTED);
    say(
      "collection-title",
      `${isolated(file?.title || "The text")} has ${labels.length > MOST_LISTED ? `over ${MOST_LISTED}` : labels.length} games. Choose one:`,
    );
    patch("games", labels.slice(0, MOST_LISTED), (label, index) =>
      html("option", { value: index + 1 }, label),
    );
    const { study } = this.table;
    const isShown = this.#origin?.key === keyOf(study, mainLine(study));
    if (!this.#activity) list.value = isShown ? String(picked) : "";
  }
}
