// Starts `webgal-py lsp`, and plays a scene from the cursor's line.
const { execFile } = require("node:child_process");
const vscode = require("vscode");
const { LanguageClient, RevealOutputChannelOn } = require("vscode-languageclient/node");

const NAME = "webgal-py";
let client;
let starts = 0;

/** Windows's "Copy as path" puts quotes around it. */
function program() {
  const setting = vscode.workspace.getConfiguration(NAME).get("program");
  return setting.trim().replace(/^"(.*)"$/, "$1") || NAME;
}

// Each program starts in the extension's folder: Windows would look for it in a game's first.
async function startServer(context) {
  const [start, options] = [++starts, { cwd: context.extensionPath }];
  const failure = await tryServer(options);
  if (start !== starts) return; // The setting has changed meanwhile.
  deactivate();
  if (failure) return void explainFailure(failure);
  client = new LanguageClient(
    NAME,
    NAME,
    { command: program(), args: ["lsp"], options },
    {
      documentSelector: [{ scheme: "file", language: "webgal-scene" }],
      revealOutputChannelOn: RevealOutputChannelOn.Never,
      middleware: { provideCompletionItem, provideRenameEdits },
    },
  );
  await client.start();
}

/** With no input it ends at once. The client would bury its reason under several vague notices. */
function tryServer(options) {
  return new Promise((resolve) => {
    const env = { ...process.env, PYTHONIOENCODING: "utf-8" };
    const ended = (error, _, said) => resolve(error && (said.trim().slice(-500) || error.message));
    execFile(program(), ["lsp"], { ...options, env, windowsHide: true }, ended).stdin?.end();
  });
}

/** After `changeBg:` or `-ease=` is taken, the list of what may follow opens by itself. */
async function provideCompletionItem(document, position, context, token, next) {
  const list = await next(document, position, context, token);
  for (const item of list?.items ?? []) {
    if (/[:=]$/.test(item.insertText)) item.command = { command: "editor.action.triggerSuggest", title: "" };
  }
  return list;
}

/** The server reads translations from the disk. */
async function provideRenameEdits(document, position, name, token, next) {
  await save((path) => /[\\/]translation[\\/][^\\/]+\.po$/i.test(path));
  return next(document, position, name, token);
}

function save(isWanted) {
  const edited = vscode.workspace.textDocuments.filter((each) => each.isDirty && isWanted(each.uri.fsPath));
  return Promise.all(edited.map((each) => each.save()));
}

async function explainFailure(reason) {
  const answer = await vscode.window.showErrorMessage(
    vscode.l10n.t(
      `"{0} lsp" did not start. Install webgal-py with its extra "lsp", ` +
        "and give the program's whole path in the setting webgal-py.program.",
      program(),
    ) + ` (${reason})`,
    vscode.l10n.t("Open the setting"),
  );
  if (answer) {
    vscode.commands.executeCommand("workbench.action.openSettings", `${NAME}.program`);
  }
}

async function playFromLine(context) {
  const editor = vscode.window.activeTextEditor;
  const inGame = editor?.document.uri.fsPath.match(/^(.*[\\/])scene[\\/](.+\.txt)$/i);
  if (!inGame) {
    vscode.window.showErrorMessage(vscode.l10n.t("Open a .txt file in a game's scene/ folder first."));
    return;
  }
  const [, game, scene] = inGame;
  const place = `${scene.replaceAll("\\", "/")}:${editor.selection.active.line + 1}`;
  await save((path) => path.startsWith(game));
  // As a task, its messages stay in view after it has ended.
  const args = ["play", game.slice(0, -1), `--scene=${place}`, "--watch"];
  const execution = new vscode.ProcessExecution(program(), args, { cwd: context.extensionPath });
  const task = new vscode.Task({ type: NAME, place }, vscode.TaskScope.Workspace, place, NAME, execution);
  task.presentationOptions = { clear: true, showReuseMessage: false };
  vscode.tasks.taskExecutions
    .filter((running) => running.task.source === NAME)
    .forEach((running) => running.terminate());
  await vscode.tasks.executeTask(task);
}

function activate(context) {
  context.subscriptions.push(
    vscode.commands.registerCommand(`${NAME}.playFromLine`, () => playFromLine(context)),
    vscode.commands.registerCommand(`${NAME}.restart`, () => startServer(context)),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration(`${NAME}.program`)) startServer(context);
    }),
  );
  return startServer(context);
}

async function deactivate() {
  const running = client;
  client = undefined;
  await running?.dispose().catch(() => {}); // One that never started cannot be stopped.
}

module.exports = { activate, deactivate };
