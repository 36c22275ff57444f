// Shows source with line numbers. Comments, strings, numbers and common keywords are coloured, by pattern alone.

import { el } from "../dom.js";

const keywords = new Set(`abstract alias and as async await break case catch class const continue def default defer defmodule defp do elif else
  elseif elsif end enum except export extends extension false False final finally fn for foreach from fun func function go guard if impl
  implements import in instanceof interface is lambda let local match mod module mut namespace new nil None not null or override package
  pass private protected protocol pub public raise range require rescue return self static struct super switch then this throw throws trait
  true True try type typedef unless use using val var void when while with yield`.split(/\s+/));

const slashes = String.raw`//.*|/\*[^]*?(?:\*/|$)`;
const hash = String.raw`(?<![$\w])#.*`;
const quoted = String.raw`"""[^]*?(?:"""|$)|"(?:\\.|[^"\\\n])*"`;
const apostrophes = String.raw`'''[^]*?(?:'''|$)|'(?:\\.|[^'\\\n])*'`;
// Where an apostrophe also starts a lifetime or a symbol, only one character counts as quoted.
const character = String.raw`'(?:\\.[^'\n]*|[^'\\\n])'`;
const backticks = "`[^`]*`";

/** The patterns of comments and strings, and the languages that have them. */
const families = [
  { languages: "python ruby elixir bash", comment: hash, string: `${quoted}|${apostrophes}` },
  { languages: "javascript typescript tsx go", comment: slashes, string: `${quoted}|${apostrophes}|${backticks}` },
  { languages: "c cpp csharp java kotlin scala swift rust", comment: slashes, string: `${quoted}|${character}` },
  { languages: "php protobuf", comment: slashes, string: `${quoted}|${apostrophes}` },
  { languages: "lua sql", comment: String.raw`--\[\[[^]*?(?:\]\]|$)|--.*`, string: `${quoted}|${apostrophes}` },
];

/**
 * Cuts text into pieces that together are all of it. Plain ones have no kind.
 * @param {string} text
 * @param {string} language
 * @returns {Generator<{ text: string, kind?: string }>}
 */
function* tokens(text, language) {
  const family = families.find(({ languages }) => languages.split(" ").includes(language));
  if (!family) return yield { text };
  const pattern = new RegExp(String.raw`(?<comment>${family.comment})|(?<string>${family.string})|(?<number>\b\d[\w.]*)|(?<![.$\w])\w+`, "g");
  let end = 0;
  for (const match of text.matchAll(pattern)) {
    const kind = keywords.has(match[0]) ? "keyword" : ["comment", "string", "number"].find((name) => match.groups?.[name]);
    if (!kind) continue;
    yield { text: text.slice(end, match.index) };
    yield { text: match[0], kind };
    end = match.index + match[0].length;
  }
  yield { text: text.slice(end) };
}

/**
 * Removes the indentation that all lines share, since the panel is narrow.
 * @param {string} text
 */
function outdented(text) {
  const lines = text.replace(/\n$/, "").split("\n");
  const shared = Math.min(...lines.map((line) => line.search(/\S/)).filter((indent) => indent >= 0));
  return lines.map((line) => line.slice(shared)).join("\n");
}

/**
 * @param {string} text
 * @param {number} firstLine
 * @param {string} language
 */
export function sourceView(text, firstLine, language) {
  const newLine = (/** @type {number} */ offset) => el("span", { class: "line", "data-line": firstLine + offset });
  const lines = [newLine(0)];
  for (const token of tokens(outdented(text), language)) {
    token.text.split("\n").forEach((part, i) => {
      if (i > 0) lines.push(newLine(lines.length));
      lines.at(-1)?.append(token.kind ? el("span", { class: `token-${token.kind}` }, part) : part);
    });
  }
  return el("pre", { class: "source", tabindex: 0, role: "region", "aria-label": "Source" }, el("code", {}, lines));
}
