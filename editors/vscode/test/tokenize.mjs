// Reads a scene on standard input, and prints each line's [text, innermost scope] pairs as JSON.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";
import { grammar } from "../grammar.mjs";

const wasm = createRequire(import.meta.url).resolve("vscode-oniguruma/release/onig.wasm");
await oniguruma.loadWASM(readFileSync(wasm));
const registry = new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async () => grammar,
});
const scenes = await registry.loadGrammar(grammar.scopeName);

let stack = textmate.INITIAL;
const lines = readFileSync(0, "utf8").split("\n").map((line) => {
  const { tokens, ruleStack } = scenes.tokenizeLine(line, stack);
  stack = ruleStack;
  return tokens.map((token) => [line.slice(token.startIndex, token.endIndex), token.scopes.at(-1)]);
});
console.log(JSON.stringify(lines));
