/** Real Chromium against real servers on loopback. */
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

export function launch() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const found = process.env.PATH.split(delimiter).flatMap((folder) =>
    names.map((name) => join(folder, name)),
  );
  const executablePath = process.env.CHROMIUM ?? found.find(existsSync);
  assert.ok(executablePath, "install Chromium, or set CHROMIUM to its path");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

export async function serve(flags = [], env = {}) {
  const program = join(process.env.BUILD ?? "build", "gomokud");
  const child = spawn(program, ["--port", "0", "--quiet", "--grace-ms", "0", ...flags], {
    env: { ...process.env, ...env },
  });
  const [line] = await once(child.stderr, "data");
  return { url: String(line).match(/http:\S+/)[0], stop: () => child.kill() };
}

/** Opens a page, and fails the test on any console error but the `refusals` it expects. */
export async function open(t, browser, url, { refusals = [], ...options } = {}) {
  const context = await browser.newContext(options);
  const page = await context.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => {
    const expected = refusals.some((status) => message.text().includes(`status of ${status}`));
    if (message.type() === "error" && !expected) errors.push(message.text());
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(url);
  return page;
}

export const settled = (page) => page.waitForSelector('#board[aria-busy="false"]');
export const shows = (page, selector, text) =>
  page.locator(selector, { hasText: text }).first().waitFor();
export const movesOf = (page) =>
  new URLSearchParams(new URL(page.url()).hash.slice(1)).get("moves") ?? "";

/** Where a point is on the screen, found from the board's own coordinate labels. */
export async function placeOf(page, name) {
  const centre = async (label) => {
    const box = await page
      .locator("#board .coordinate")
      .getByText(label, { exact: true })
      .boundingBox();
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  };
  await settled(page);
  await page.locator("#board").scrollIntoViewIfNeeded();
  return [(await centre(name[0])).x, (await centre(name.slice(1))).y];
}

export async function click(page, name) {
  await page.mouse.click(...(await placeOf(page, name)));
  await settled(page);
}
