/** The API reference: openapi.yaml, cut into its routes and schemas, with every $ref a link. */
import { byId, html } from "./dom.js";

/**
 * The entries of a YAML mapping, found by their indentation.
 * @param {string} text
 */
function entries(text) {
  return [...text.matchAll(/^(\S+):(.*(?:\n .*)*)/gm)].map(([, key = "", body = ""]) => ({
    key,
    body: body.replaceAll("\n  ", "\n").trim(),
  }));
}

/** @type {(text: string, key: string) => string} */
const child = (text, key) => entries(text).find((entry) => entry.key === key)?.body ?? "";

/**
 * @param {string} id
 * @param {string} title
 * @param {string} body
 */
function section(id, title, body) {
  const pieces = body.split(/\$ref: "#\/components\/\w+\/(\w+)[^"]*"/);
  const linked = pieces.map((piece, index) =>
    index % 2 ? html("a", { href: `#${piece}` }, piece) : piece,
  );
  return html("section", { id, class: "card" }, html("h2", {}, title), html("pre", {}, ...linked));
}

const openapi = await (await fetch("openapi.yaml")).text();
const page = byId("reference", HTMLElement);
page.append(html("p", {}, child(child(openapi, "info"), "description").replace(">-", "")));
for (const { key: path, body } of entries(child(openapi, "paths"))) {
  for (const { key: method, body: operation } of entries(body)) {
    const title = `${method.toUpperCase()} ${path}`;
    page.append(section(path, title, operation));
    byId("contents", HTMLElement).append(html("a", { href: `#${path}` }, title));
  }
}
for (const group of ["schemas", "parameters", "responses"])
  for (const { key, body } of entries(child(child(openapi, "components"), group)))
    page.append(section(key, key, body));
document.getElementById(location.hash.slice(1))?.scrollIntoView();
