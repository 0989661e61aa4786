/** Errors, a busy server and the token prompt, shown in the page. */
import { ApiError } from "./client.js";
import { byId, onClick, say } from "./dom.js";

const TOKEN_KEY = "gomokud-token";

export class Notices {
  #box = byId("notice", HTMLElement);
  #tokenForm = byId("token-form", HTMLFormElement);
  #retryButton = byId("retry", HTMLButtonElement);
  /** @type {Set<() => void>} */
  #retries = new Set();

  /** @param {import("./client.js").Client} client */
  constructor(client) {
    this.client = client;
    client.token = sessionStorage.getItem(TOKEN_KEY) ?? "";
    onClick("retry", () => this.#retry());
    this.#tokenForm.addEventListener("submit", (event) => {
      event.preventDefault();
      client.token = byId("token", HTMLInputElement).value.trim();
      sessionStorage.setItem(TOKEN_KEY, client.token);
      this.#retry();
    });
  }

  #retry() {
    const retries = [...this.#retries];
    this.clear();
    for (const retry of retries) retry();
  }

  clear() {
    this.#box.hidden = true;
    this.#retries.clear();
  }

  /**
   * @param {unknown} error
   * @param {() => void} [retry] does the failed work again
   */
  show(error, retry) {
    if (error instanceof DOMException && error.name === "AbortError") return;
    const status = error instanceof ApiError ? error.status : 0;
    let text = error instanceof Error ? error.message : String(error);
    if (error instanceof TypeError) text = "The server cannot be reached.";
    if (status === 401)
      text = this.client.token ? "That token was refused." : "This server needs a token.";
    if (status === 503) text = `The server is busy. ${text}`;
    if (retry) this.#retries.add(retry);
    say("notice-text", text);
    this.#box.hidden = false;
    this.#tokenForm.hidden = status !== 401;
    this.#retryButton.hidden = !retry || (status >= 400 && status < 500);
    if (status === 401) byId("token", HTMLInputElement).focus();
    else this.#box.scrollIntoView({ block: "nearest" });
  }
}
