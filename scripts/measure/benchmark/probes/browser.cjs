// Opens a page in a Chromium that can reach nothing but one origin on this machine, if that.
const { chromium } = require("playwright-core");

const QUIET = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--no-first-run",
  "--mute-audio",
  "--force-color-profile=srgb",
  "--no-proxy-server",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

exports.openPage = async function (order, flags, origin) {
  const [width, height] = order.window;
  // With no toolbar, and no bar that warns of these flags.
  const bareWindow = ["--app=data:text/html,", "--window-position=0,0", "--test-type"];
  // An empty name is a new profile.
  const context = await chromium.launchPersistentContext("", {
    executablePath: order.chromium,
    headless: false,
    chromiumSandbox: process.getuid() !== 0, // Its sandbox cannot start as root.
    args: [...QUIET, ...flags, ...bareWindow, `--window-size=${width},${height}`],
    viewport: { width, height },
    serviceWorkers: "block",
  });
  await context.route((url) => url.origin !== origin, (route) => route.abort());
  return context.pages()[0];
};
