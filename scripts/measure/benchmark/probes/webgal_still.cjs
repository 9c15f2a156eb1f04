// Plays WebGAL up to the first line with three figures, and leaves it there.
const fs = require("node:fs");
const http = require("node:http");
const path = require("node:path");
const { openPage } = require("./browser.cjs");

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
const WEBGL = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--ignore-gpu-blocklist"];

function serve({ engine, game }) {
  const server = http.createServer((request, response) => {
    const { pathname } = new URL(request.url, "http://127.0.0.1"); // It resolves any "..".
    const file = pathname.startsWith("/game/")
      ? path.join(game, pathname.slice("/game/".length))
      : path.join(engine, pathname);
    fs.readFile(file, (error, data) => {
      const type = TYPES[path.extname(file)] ?? "application/octet-stream";
      response.writeHead(error ? 404 : 200, { "Content-Type": type }).end(data);
    });
  });
  return new Promise((resolve) => {
    server.listen(0, "127.0.0.1", () => resolve(`http://127.0.0.1:${server.address().port}`));
  });
}

function showsEverything() {
  const figures = window.PIXIapp?.figureObjects ?? [];
  const drawn = figures.filter((figure) => figure.pixiContainer?.children.length);
  const hasLine = document.querySelector("#textBoxMain")?.textContent;
  return hasLine && drawn.length === 3 && !window.PIXIapp.stageAnimations.length;
}

async function presentedFrames() {
  for (let frame = 0; frame < 8; frame++) await new Promise(requestAnimationFrame);
}

async function main(order) {
  const origin = await serve(order);
  const page = await openPage(order, WEBGL, origin);
  page.setDefaultTimeout(120_000);
  await page.addInitScript(() => localStorage.setItem("lang", "1"));
  await page.goto(`${origin}/index.html`);
  const start = page.locator("[class*=Title_button_text]").first();
  await start.waitFor({ state: "attached" });
  await page.locator(".html-body__title-enter").evaluate((cover) => {
    cover.click();
    cover.style.display = "none";
  });
  await start.evaluate((button) => button.click());
  await page.waitForFunction(showsEverything, null, { polling: 200 });
  await page.evaluate(presentedFrames);
  console.log("FINDINGS {}");
}

main(JSON.parse(process.argv[2]));
