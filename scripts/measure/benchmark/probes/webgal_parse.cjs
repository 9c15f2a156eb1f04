// Parses the long text cut into scenes, and then whole.
const fs = require("node:fs");
const { default: SceneParser, ADD_NEXT_ARG_LIST, SCRIPT_CONFIG } = require("webgal-parser");

const order = JSON.parse(process.argv[2]);
const parser = new SceneParser(() => {}, (file) => file, ADD_NEXT_ARG_LIST, SCRIPT_CONFIG);

function secondsToParse(lines) {
  const text = lines.join("\n");
  const start = performance.now();
  const scene = parser.parse(text, "start", "start.txt");
  const seconds = (performance.now() - start) / 1000;
  if (scene.sentenceList.length !== lines.length) throw new Error("lines were lost");
  return seconds;
}

const lines = fs.readFileSync(order.text, "utf-8").split("\n");
let inScenes = 0;
for (let first = 0; first < lines.length; first += order.sceneLines) {
  inScenes += secondsToParse(lines.slice(first, first + order.sceneLines));
}
const findings = { "parse-scenes": [inScenes], parse: [secondsToParse(lines)] };
console.log("FINDINGS", JSON.stringify(findings));
