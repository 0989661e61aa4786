/** An SGF library that shares nothing with ours writes random trees, and reads what we make of them. */
import assert from "node:assert/strict";
import test from "node:test";
import sgf from "@sabaki/sgf";
import { Client } from "../../server/viewer/client.js";
import { serve } from "../browser/harness.js";

const AWKWARD = [..."]\\[():; \né王😀", "\\]", "(;B[aa])", "word"];

function randomTree(seed) {
  const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
  const text = () =>
    Array.from({ length: 1 + below(6) }, () => AWKWARD[below(AWKWARD.length)]).join("");
  const point = () => String.fromCharCode(97 + below(15), 97 + below(15));
  const grow = (depth) => ({
    data: {
      [depth % 2 ? "W" : "B"]: [below(20) ? point() : ""],
      ...(below(2) && { C: [text()] }),
      ...(!below(4) && { LB: [`${point()}:${text()}`], SQ: [point()], XY: [text(), text()] }),
    },
    children: Array.from({ length: depth < 6 ? below(4) : 0 }, () => grow(depth + 1)),
  });
  return { data: { PB: [text()], GC: [text()] }, children: [grow(0), grow(0)] };
}

const bare = ({ data, children }) => ({ data, children: children.map(bare) });

test("Sabaki reads our SGF as the tree that it wrote", async (t) => {
  const server = await serve();
  t.after(server.stop);
  const client = new Client(server.url);
  for (let seed = 1; seed <= 200; seed++) {
    const tree = randomTree(seed);
    const source = new Blob([sgf.stringify([tree], { linebreak: "" })]);
    for (const games of [source, await client.convert(source)]) {
      const { file, warnings } = await client.convertToFile(games, "application/x-go-sgf");
      const [ours, ...others] = sgf.parse(await file.text());
      for (const name of ["FF", "GM", "CA", "AP", "SZ"]) delete ours.data[name];
      assert.deepEqual([bare(ours), others, warnings], [tree, [], []]);
    }
  }
});

test("the client gives each warning of a conversion", async (t) => {
  const server = await serve();
  t.after(server.stop);
  const record = "(;PB[Ann]RU[王];W[hh])";
  const options = { query: { rule: "caro" } };
  const type = "application/x-renlib";
  const { warnings } = await new Client(server.url).convertToFile({ record }, type, options);
  assert.equal(warnings.length, 4);
  assert.match(warnings[0], /王/);
});
