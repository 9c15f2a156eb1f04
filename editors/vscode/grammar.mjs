// The TextMate grammar of scenes. The commands are the headings of the manual's reference.
import { readFileSync } from "node:fs";

const reference = readFileSync(new URL("../../docs/commands.md", import.meta.url), "utf8");
const commands = [...reference.matchAll(/^### (\w+)\r?$/gm)].map((heading) => heading[1]);

const re = String.raw;
const named = (scope) => ({ name: `${scope}.webgal` });
const token = (match, scope) => ({ match, ...named(scope) });
const groups = (...scopes) => Object.fromEntries(scopes.map((s, index) => [index + 1, named(s)]));
const include = (...rules) => rules.map((rule) => ({ include: `#${rule}` }));

// A backslash at a line's end joins the next line to it.
const LINE_END = re`(?<!\\)(?<!\\\n)$`;
const PART_END = re`(?= -|(?<!\\);)|${LINE_END}`;

/** What follows a line's start, up to its arguments. */
const content = (begin, beginCaptures, rules, scope) => ({
  begin,
  beginCaptures,
  end: PART_END,
  patterns: include("escape", "field", ...rules),
  ...(scope && { contentName: `${scope}.webgal` }),
});
const command = (names, rules, scope) =>
  content(
    re`^[\s\x{FEFF}]*(${names.join("|")})\s*(?:([:：])|(?=;|$))`,
    groups("keyword.control", "punctuation.separator"),
    rules,
    scope,
  );
const argument = (key, rules, scope) =>
  content(re`[ \t](-${key})(=)`, groups("entity.other.attribute-name", "keyword.operator"), rules, scope);

export const grammar = {
  name: "WebGAL scene",
  scopeName: "source.webgal",
  patterns: [
    token(re`(?<!\\);.*`, "comment.line.semicolon"),
    { match: re`^[ \t]+(?=[ \t]-(?!.*-concat))` },
    argument("when", ["expression"]),
    argument(re`\w+(?==[\[{])`, ["json"]),
    argument(re`\w+`, ["number"], "string.unquoted"),
    token(re`(?<=[ \t])-[^;=]+?\.(?i:ogg|mp3|wav|opus|flac|m4a)\b`, "string.unquoted"),
    token(re`(?<=[ \t])-(?:(?! -)(?:\\;|[^;]))*`, "entity.other.attribute-name"),
    { match: re`[ \t](?=-)` },
    content(re`^[ \t]+(?=\|)`, {}, ["option"]),
    command(["choose"], ["option"]),
    command(["setVar", "return"], ["expression"]),
    command(["setTransform", "setTempAnimation"], ["json"]),
    command(["say", "intro", "showText"].filter((name) => commands.includes(name)), ["markup"]),
    command(["label", "jumpLabel"], [], "entity.name.function"),
    command(commands, ["number"], "string.unquoted"),
    content(
      re`^((?:\\;|[^:;])*)(:)`,
      { 1: { ...named("entity.name.type.speaker"), patterns: include("field") }, 2: named("punctuation.separator") },
      ["markup"],
    ),
    content(re`^(?=[^;\n])`, {}, ["markup"]),
  ],
  repository: {
    escape: token(re`\\(?:[\\|:,;.{}]|$)`, "constant.character.escape"),
    field: token(re`\{[^{}";]+\}`, "variable.other"),
    number: token(re`(?<=[:=])-?[0-9]+(?:\.[0-9]+)?(?=\s*(?:;|$)| -)`, "constant.numeric"),
    markup: {
      patterns: [
        token(re`\|`, "keyword.operator"),
        {
          match: re`(\[)((?:(?! -)[^\[\];])+)(\]\()((?:\\;|(?! -)[^);])+)(\))`,
          captures: {
            ...groups("punctuation.definition", "markup.italic", "punctuation.definition", "support.function", "punctuation.definition"),
            2: { patterns: include("escape", "field") },
          },
        },
      ],
    },
    option: {
      patterns: [
        { match: re`([(\[](?:\|\||(?! -)[^|;])*?[)\]])(->)`, captures: { 1: { patterns: include("expression") }, 2: named("keyword.operator") } },
        token(re`\|`, "keyword.operator"),
        { match: re`(:)((?:(?! -)[^|;\\])*)`, captures: groups("punctuation.separator", "entity.name.function") },
      ],
    },
    expression: {
      patterns: [
        token(re`"(?:\\.|(?! -)[^";])*"|'(?:\\.|(?! -)[^';])*'`, "string.quoted"),
        token(re`\b(?:true|false|null)\b`, "constant.language"),
        token(re`\b[0-9]+(?:\.[0-9]+)?\b`, "constant.numeric"),
        token(re`\brandom(?=\()`, "support.function"),
        token(re`[\w$][\w$.]*`, "variable.other"),
        token(re`[-+*/%<>=!&|?:]+`, "keyword.operator"),
      ],
    },
    json: {
      patterns: [token(re`"[^";]*"(?=\s*:)`, "support.type.property-name"), ...include("expression")],
    },
  },
};
