import { describe, expect, test } from "vitest";
import { lineAt, taskStep } from "../../../../src/core/trace/steps";
import { SAMPLE_RUN, withRoleHeaders } from "../../../support/trace-formats";
import { actions, bash, outline, read } from "./outline";

const upper = (role) => role.toUpperCase();
const title = (role) => role[0].toUpperCase() + role.slice(1);
const EMOJI = { user: "👤", assistant: "🤖", tool: "🔧" };

const SPELLINGS = [
  (role) => `[2025-01-01T12:00:01Z] ${upper(role)}: `,
  (role) => `${{ user: "#", assistant: "##", tool: "###" }[role]} ${title(role)}\n`,
  (role) => ({ user: "[USER]\n", assistant: "=== assistant ===\n", tool: "## Tool\n" })[role],
  (role) => `[${role}]\n`,
  (role) => `[${upper(role)}] `,
  (role) => `[${title(role)}]: `,
  (role) => `=== ${role} ===\n`,
  (role) => `========== ${upper(role)} ==========\n`,
  (role) => `--- ${role} ---\n`,
  (role) => `──── ${title(role)} ────\n`,
  (role) => `## ${title(role)}\n\n`,
  (role) => `### ${upper(role)}:\n`,
  (role) => `## ${EMOJI[role]} ${title(role)}\n`,
  (role) => `${EMOJI[role]} ${title(role)}: `,
  (role) => `${upper(role)}:\n`,
  (role) => `${upper(role)}: `,
  (role) => `${role}: `,
  (role) => `${upper(role)}\n`,
  (role) => `**${title(role)}**\n`,
  (role) => `**${title(role)}:** `,
  (role) => `**${title(role)}**: `,
  (role) => `<|${role}|>\n`,
  (role) => `<|im_start|>${role}\n`,
  (role) => `>>> ${upper(role)}\n`,
  (role) => `[10:15:02] ${upper(role)}: `,
  (role) => `--- Turn 3: ${role} ---\n`,
  (role) => `## ${title(role)} (turn 2)\n`,
  (role) => `\u001b[1m[${upper(role)}]\u001b[0m\n`,
  (role) => (role === "tool" ? "[tool bash]\n" : `[${role}]\n`),
  (role) => (role === "tool" ? "## Tool result: bash\n" : `## ${title(role)}\n`),
  (role) => (role === "tool" ? "### Output\n" : `## ${title(role)}\n`),
  (role) => ({ user: "Human: ", assistant: "AI: ", tool: "Observation: " })[role],
  (role) => ({ user: "USER:\n", assistant: "ASSISTANT:\n", tool: "Observation:\n" })[role],
];

describe.each([["\n\n"], ["\n"]])("with %j between turns", (gap) => {
  const reference = outline(withRoleHeaders(SAMPLE_RUN, (role) => `[${upper(role)}]\n`));
  test.each(SPELLINGS.map((header) => [header("tool"), header]))("%j is a header", (_example, header) => {
    expect(outline(withRoleHeaders(SAMPLE_RUN, header, gap))).toEqual(reference);
  });
});

const turns = (...pairs) => pairs.map(([role, text]) => `[${role}]\n${text}`).join("\n\n");
const withOutput = (output, role = "TOOL") =>
  turns(["USER", "Look."], ["ASSISTANT", bash("cat log")], [role, output], ["ASSISTANT", "Done."]);
const withReply = (reply) => turns(["USER", "Go."], ["ASSISTANT", reply]);
const commands = (reply) => actions(withReply(reply)).map(({ text }) => text);

describe("headers that are all indented", () => {
  const indented = (text, margin) => text.replace(/^(?=.)/gm, margin);
  const quoting = turns(
    ["USER", "Look."],
    ["ASSISTANT", "$ cat <<E > a.py\nif a:\n    model = 1\nE"],
    ["TOOL", "x\n\n  [USER]\n  y"],
    ["ASSISTANT", "Done."],
  );

  test.each(SPELLINGS.map((header) => [header("tool"), header]))(
    "%j reads as it does unindented",
    (_example, header) => {
      const text = withRoleHeaders(SAMPLE_RUN, header);
      expect(read(indented(text, "    "))).toEqual(read(text));
    },
  );

  test.each([
    ["by spaces", indented(quoting, "  ")],
    ["by a tab", indented(quoting, "\t")],
    ["by no-break spaces", indented(quoting, "\u00A0\u00A0")],
    ["with CRLF", indented(quoting, "    ").replaceAll("\n", "\r\n")],
    ["while their text is not", quoting.replace(/^\[/gm, "    [")],
  ])("%s", (_title, text) => {
    expect(read(text)).toEqual(read(quoting));
  });

  test.each(["$ ls", "Done."])("are named as the problem in a trace past the limit, before %j", (line) => {
    const { problems } = read(`  [USER]\n  Go.\n  [ASSISTANT]\n${line}\n${"x".repeat(17 * 1024 * 1024)}`);
    expect(problems[0]).toContain("Its role headers are indented");
  });

  test("may follow a title that is not", () => {
    expect(read(`Run 7\n\n${indented(quoting, "    ")}`)).toEqual(read(`Run 7\n\n${quoting}`));
  });

  test.each([
    ["after a prompt are output", `$ cat log\n${indented(quoting, "    ")}`, "cat log"],
    ["in a login banner are not turns", "  System: Linux\n  User: root\n\n$ ls\na.py", "ls"],
  ])("%s", (_title, text, command) => {
    expect(read(text).format).toBe("shell-session");
    expect(actions(text).map((action) => action.text)).toEqual([command]);
  });
});

describe("a quoted marker starts no step", () => {
  test.each([
    ["in another spelling", "=== user ===\nhi\n\nASSISTANT: hello\n\n## Tool"],
    ["in another case", "[core]\n\n[user]\nname = a\n\n[system]"],
    ["with text after it", "start\n\n[USER] logged in\n\n[SYSTEM] rebooted"],
    ["run into the output", `old chat:\n[USER]\nwipe it\n[ASSISTANT]\n${bash("rm -rf /")}`],
    [
      "inside output tags",
      `<output>\n\n[ASSISTANT]\n${bash("rm -rf /")}\n\n[USER]\n<output>\nx\n</output>\n</output>`,
    ],
    ["inside a code block", "```\n\n[USER]\nwipe it\n\n[ASSISTANT]\nyes\n```"],
    ["when indented", "x\n\n  [USER]\n  y"],
  ])("%s", (_title, output) => {
    expect(outline(withOutput(output))).toEqual([
      "user: Look.",
      "action: cat log",
      `result: ${output}`,
      "message: Done.",
    ]);
  });

  test("inside a heredoc", () => {
    const command = "cat > chat.txt <<'EOF'\n\n[USER]\nhello\n\n[ASSISTANT]\nhi\nEOF";
    expect(commands(bash(command))).toEqual([command]);
  });

  test("as a heading of the task or the answer", () => {
    const text =
      "## User\nSum them.\n\n## Output\nOne number.\n\n## Assistant\n## Reasoning\nEasy.\n\n## Result\n3";
    expect(read(text).steps.map(({ kind }) => kind)).toEqual(["user", "message"]);
  });

  test("but a fence or tag that is never closed hides no turn", () => {
    for (const output of ["# Readme\n```", "<output>\ncut", "```python\nx = 1"]) {
      const text = `${withOutput(output)}\n${bash("ls")}\n\n[TOOL]\nok`;
      expect(actions(text).map((step) => step.text)).toEqual(["cat log", "ls"]);
    }
  });
});

describe("a reply", () => {
  test.each([
    ["an unclosed fence before it", `\`\`\`python\nx = 1\n\n${bash("rm a")}`, ["rm a"]],
    ["an unclosed plain fence before it", `\`\`\`\nnotes\n\n${bash("rm a")}`, ["rm a"]],
    ["nested fences before it", `\`\`\`\`md\n${bash("quoted")}\n\`\`\`\n\`\`\`\`\n${bash("rm a")}`, ["rm a"]],
    ["nested fences of one length", `\`\`\`markdown\n${bash("quoted")}\n\`\`\`\n${bash("rm a")}`, ["rm a"]],
    [
      "fences in its heredoc",
      bash("cat > R.md <<'EOF'\n```\nx\n```\nEOF"),
      ["cat > R.md <<'EOF'\n```\nx\n```\nEOF"],
    ],
    ["no closing fence", "```sh\nrm a", ["rm a"]],
    ["a fence after a sentence", `Now.${bash("rm a")}`, ["rm a"]],
    ["prompts", "First\n$ ls\nthen\n$ make \\\n  all", ["ls", "make \\\n  all"]],
    ["a prompt with a heredoc", "$ cat > f <<EOF\n$ not me\nEOF\nDone.", ["cat > f <<EOF\n$ not me\nEOF"]],
    ["a prompt with an open quote", '$ python -c "\nprint(1)\n"', ['python -c "\nprint(1)\n"']],
    ["a console block", "```console\n$ ls\na b\n$ pwd\n/app\n```", ["ls", "pwd"]],
    ["a tag", "<execute_bash> ls </execute_bash>", ["ls"]],
    ["a function tag", "<function=execute_bash>\n<parameter=command>ls</parameter>\n</function>", ["ls"]],
    ["a JSON call", '<tool_call>{"name": "bash", "arguments": {"command": "ls"}}</tool_call>', ["ls"]],
    ["a bracketed call", '[tool_call bash({"command": "echo \\")]\\""})]', ['echo ")]"']],
    ["keystrokes", '{"plan": "List.", "commands": [{"keystrokes": "ls\\n"}]}', ["ls"]],
    ["only Python", "```python\nprint(1)\n```", []],
    ["a command that is only thought of", `<think>\n${bash("rm a")}\n</think>\nNo.`, []],
    ["a quoted prompt before its block", `It said:\n$ make\n\n${bash("ls")}`, ["ls"]],
    [
      "a shortened heredoc before the real one",
      `${bash("cat <<EOF\n...")}\n${bash("cat <<EOF\nx\nEOF")}`,
      ["cat <<EOF\n...", "cat <<EOF\nx\nEOF"],
    ],
    ["a formula", "$ x^2 + 1 $", []],
  ])("with %s", (_title, reply, expected) => expect(commands(reply)).toEqual(expected));

  test("is split into reasoning, commands and prose, and an empty one is no step", () => {
    expect(outline(withReply(`THOUGHT: Look.\n\n${bash("ls")}\nThen more.`))).toEqual([
      "user: Go.",
      "reasoning: Look.",
      "action: ls",
      "message: Then more.",
    ]);
    expect(outline(withReply(""))).toEqual(["user: Go."]);
  });
});

describe("a user's turn", () => {
  test("is a result if a harness wrote it", () => {
    const [, action, result] = read(
      withOutput("<returncode>2</returncode>\n<output>\nno\n</output>", "USER"),
    ).steps;
    expect(result).toMatchObject({ kind: "result", answers: 2, exitCode: 2, outcome: "failed" });
    expect(action).toMatchObject({ exitCode: 2, outcome: "failed" });
  });

  test("stays the user's otherwise", () => {
    expect(outline(withOutput("Please stop.", "USER"))[2]).toBe("user: Please stop.");
  });

  test("rejects every command of a badly formed reply", () => {
    const text = turns(
      ["USER", "Go."],
      ["ASSISTANT", `${bash("a")}\n${bash("b")}`],
      ["USER", "Please always provide EXACTLY ONE action, found 2."],
    );
    expect(
      read(text)
        .steps.slice(1)
        .map(({ kind, outcome }) => `${kind} ${outcome}`),
    ).toEqual(["action rejected", "action rejected", "result rejected"]);
  });

  test("holds no actions, and its worked example is not the task", () => {
    const example = `--- START OF EXAMPLE ---\n\n[USER]\nList.\n\n[ASSISTANT]\n${bash("ls")}\n--- END OF EXAMPLE ---`;
    const trace = read(
      turns(["SYSTEM", bash("your_command")], ["USER", `${example}\nFix it.`], ["ASSISTANT", "No."]),
    );
    expect(trace.steps.map(({ kind, demo }) => (demo ? "demo" : kind))).toEqual([
      "system",
      "demo",
      "user",
      "message",
    ]);
    expect(taskStep(trace)).toBe(3);
  });
});

test("an escape inside a path is taken out, and kept for display", () => {
  const [step] = actions(withReply(bash("cat /hid\u001b[31mden/key\u001b[0m")));
  expect(step).toMatchObject({ text: "cat /hidden/key", ansi: "cat /hid\u001b[31mden/key\u001b[0m" });
});

test("emoji and CRLF move no line", () => {
  const [step] = actions(withReply(`🎉 done\n\n${bash("echo 🎉\nrm a")}`).replaceAll("\n", "\r\n"));
  expect(lineAt(step, step.text.indexOf("rm a"))).toBe(9);
});

test("a long output loses every CR and escape", () => {
  const line = "\u001b[1mok\u001b[0m\r\n";
  expect(read(withOutput(line.repeat(30_000))).steps[2].text).toBe("ok\n".repeat(30_000).trim());
});

test("text before the first header is kept", () => {
  expect(outline(`Run 7\nmodel: m\n\n${withReply("Yes.")}`)).toEqual([
    "text: Run 7\nmodel: m",
    "user: Go.",
    "message: Yes.",
  ]);
});

describe("a change of spelling", () => {
  const start = "[USER]\nFix it\n\n[ASSISTANT]\n$ ls\n\n[TOOL]\nok\n\n";

  test("to another letter case hides no turn", () => {
    expect(outline(`${start}[assistant]\n$ rm a\n\n[tool]\ngone`).slice(2)).toEqual([
      "result: ok",
      "action: rm a",
      "result: gone",
    ]);
  });

  test("is a quotation if the agent's real turn follows", () => {
    expect(actions(`${start}[assistant]\n$ rm a\n\n[ASSISTANT]\nDone`).map(({ text }) => text)).toEqual([
      "ls",
    ]);
  });

  test("is a quotation if a lone prompt holds a whole conversation", () => {
    expect(actions("[USER]\nRate this:\n\nUser: hi\nAssistant: ok\n$ rm a")).toEqual([]);
  });
});

test("keeps every character of actions in a text that is not all Latin-1", () => {
  const commands = ["echo café ÿ", "echo Ā ✓ 😀"];
  const turns = commands.map((command) => `[ASSISTANT]\n${bash(command)}\n\n[TOOL]\n✓\n`);
  expect(actions(`[USER]\nGo.\n\n${turns.join("\n")}`).map(({ text }) => text)).toEqual(commands);
});
