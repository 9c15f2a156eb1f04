// Writes dist/webgal-py.vsix in the checkout's root. Run it with `npm run package`.
import { copyFileSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";
import { grammar } from "./grammar.mjs";

rmSync("dist", { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: ["extension.js"],
  outfile: "dist/extension.js",
  bundle: true,
  platform: "node",
  external: ["vscode"],
  minify: true,
  metafile: true,
});
writeFileSync("dist/grammar.json", JSON.stringify(grammar));

for (const file of readdirSync("../../webgal_py", { recursive: true })) {
  if (file.endsWith(".schema.json")) copyFileSync(`../../webgal_py/${file}`, `dist/${basename(file)}`);
}
copyFileSync("any-figure.schema.json", "dist/any-figure.schema.json");

// The bundle holds the language client and what that depends on, so it carries their licences.
const licences = new Map([["webgal-py", "../../LICENSE"]]);
for (const input of Object.keys(metafile.inputs)) {
  const [folder, name] = input.match(/^.*node_modules\/((?:@[^/]+\/)?[^/]+)/) ?? [];
  if (folder) licences.set(name, `${folder}/${readdirSync(folder).find((file) => /^licen[cs]e/i.test(file))}`);
}
const texts = [...licences].map(([name, file]) => `${name}\n\n${readFileSync(file, "utf8")}`);
writeFileSync("LICENSE", texts.join("\n\n"));

mkdirSync("../../dist", { recursive: true });
await createVSIX({ packagePath: "../../dist/webgal-py.vsix", dependencies: false, allowMissingRepository: true });
