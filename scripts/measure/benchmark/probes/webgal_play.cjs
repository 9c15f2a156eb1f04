// Plays a trial in WebGAL, and leaves it at its last line.
const fs = require("node:fs");
const http = require("node:http");
const path = require("node:path");
const { openPage } = require("./browser.cjs");

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
const WEBGL = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--ignore-gpu-blocklist"];

function serve({ engine, game }) {
  const server = http.createServer((request, response) => {
    const { pathname } = new URL(request.url, "http://127.0.0.1"); // It resolves any "..".
    const [, top, ...rest] = pathname.split("/");
    const folder = { game, lib: path.join(game, "../lib") }[top];
    const file = folder ? path.join(folder, ...rest) : path.join(engine, pathname);
    fs.readFile(file, (error, data) => {
      const type = TYPES[path.extname(file)] ?? "application/octet-stream";
      response.writeHead(error ? 404 : 200, { "Content-Type": type }).end(data);
    });
  });
  return new Promise((resolve) => {
    server.listen(0, "127.0.0.1", () => resolve(`http://127.0.0.1:${server.address().port}`));
  });
}

function shows(count) {
  const figures = window.PIXIapp?.figureObjects ?? [];
  const drawn = figures.filter((figure) => figure.pixiContainer?.children.length);
  const hasLine = document.querySelector("#textBoxMain")?.textContent;
  return hasLine && drawn.length === count && !window.PIXIapp.stageAnimations.length;
}

async function presentedFrames() {
  for (let frame = 0; frame < 8; frame++) await new Promise(requestAnimationFrame);
}

async function countFrames(seconds) {
  const start = await new Promise(requestAnimationFrame);
  for (let frames = 1; ; frames++) {
    const passed = ((await new Promise(requestAnimationFrame)) - start) / 1000;
    if (passed >= seconds) return frames / passed;
  }
}

async function showing(page, figures) {
  await page.waitForFunction(shows, figures, { polling: 200 });
  await page.evaluate(presentedFrames);
}

const TRIALS = {
  async still(page) {
    await showing(page, 3);
    return {};
  },
  async models(page, { seconds }) {
    const nextLine = () => page.locator("#FullScreenClick").evaluate((stage) => stage.click());
    await showing(page, 1);
    await page.waitForTimeout(1000 * seconds); // The first line is typed out by then.
    await nextLine();
    await showing(page, 2);
    await page.waitForTimeout(1000 * seconds);
    let sum = 0;
    for (let line = 0; line < 2; line++) {
      await nextLine();
      sum += await page.evaluate(countFrames, seconds);
    }
    return { fps: [sum / 2] };
  },
};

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
  const findings = await TRIALS[order.trial](page, order);
  console.log(`FINDINGS ${JSON.stringify(findings)}`);
}

main(JSON.parse(process.argv[2]));
