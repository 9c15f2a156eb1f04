// The way to give WebGAL a layered figure: draw on a canvas, make a data URL, and decode that.
const fs = require("node:fs");
const path = require("node:path");
const { openPage } = require("./browser.cjs");

async function composeEachFace({ under, faces, faceAt, canvas: [width, height] }) {
  async function decoded(src) {
    const image = Object.assign(new Image(), { src });
    await image.decode();
    return image;
  }
  const bitmaps = (urls) => Promise.all(urls.map((url) => decoded(url).then(createImageBitmap)));
  const layers = await bitmaps(under);
  const times = [];
  for (const face of await bitmaps(faces)) {
    const start = performance.now();
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    const pen = canvas.getContext("2d");
    for (const layer of layers) pen.drawImage(layer, 0, 0);
    pen.drawImage(face, ...faceAt);
    await decoded(canvas.toDataURL("image/png"));
    times.push(performance.now() - start);
  }
  return times.slice(1); // The first look is no change, and is slower.
}

function asUrl(file) {
  return `data:image/${path.extname(file).slice(1)};base64,${fs.readFileSync(file, "base64")}`;
}

async function main(order) {
  // This leaves the canvas on the processor, where it is faster than on an emulated GPU.
  const page = await openPage(order, ["--use-angle=swiftshader-webgl"]);
  const pictures = { under: order.under.map(asUrl), faces: order.faces.map(asUrl) };
  const compose = await page.evaluate(composeEachFace, { ...order, ...pictures });
  console.log("FINDINGS", JSON.stringify({ compose }));
}

main(JSON.parse(process.argv[2]));
