import assert from "node:assert/strict";
import test from "node:test";
import { Client } from "../../server/viewer/client.js";
import { serve } from "../browser/harness.js";

test("the client gives a diagram with its warnings, and throws a refusal", async (t) => {
  const server = await serve();
  t.after(server.stop);
  const client = new Client(server.url);
  const win = await client.diagram("solve", new Blob(["e8 d8 f8 a15 g8 c15 h6 e15 h7 g15"]));
  assert.match(win.svg, /^<svg .*Black to play and win.*<\/svg>\n$/s);
  const request = { moves: "h8", engine: "fs05", grids: ["flagx", "flago"] };
  const { warnings } = await client.diagram("move", request);
  assert.deepEqual(warnings, ['A diagram has room for one heat map, so name just one in "grids".']);
  await assert.rejects(client.diagram("move", { moves: "h8h8" }), { code: "illegal_move" });
});
