import { baseName } from "../paths";

/** Programs that only start another, each with its flags that take a value. */
const WRAPPERS = new Map<string, RegExp | undefined>([
  ["sudo", /^-[ugC]$/],
  ["doas", /^-u$/],
  ["env", /^-[uC]$/],
  ["timeout", /^-[sk]$/],
  ["nice", /^-n$/],
  ["npx", /^-p$/],
  ...["nohup", "time", "command", "builtin", "exec", "stdbuf", "setsid", "xvfb-run", "bunx", "busybox"].map(
    (name): [string, undefined] => [name, undefined],
  ),
]);
const RUNNERS = /^(?:uv|poetry|pipenv|pdm|hatch|conda|micromamba|bundle|pnpm)$/;
const RUNNER_OPTIONS = /^(?:-[np]|--(?:name|with|python|project|extra))$/;

export interface Unwrapped {
  /** The program as it was spelled, with any folder. */
  path: string;
  program: string;
  args: string[];
  env: string[];
  elevated: boolean;
}

/** The command that `sudo`, `env`, `timeout`, `uv run`, `python -m` and their like end up running. */
export function unwrap(words: string[], env: string[]): Unwrapped {
  let index = 0;
  let elevated = false;
  for (;;) {
    const name = baseName(words[index] ?? "");
    const next = words[index + 1];
    const isRunner = (next === "run" || next === "exec") && RUNNERS.test(name);
    if (next === "-m" && name.startsWith("python")) {
      index += 2;
      continue;
    }
    if (!isRunner && !WRAPPERS.has(name)) break;
    const valued = isRunner ? RUNNER_OPTIONS : WRAPPERS.get(name);
    let inner = index + (isRunner ? 2 : 1);
    for (let word = words[inner]; word && /^(?:-|\w+=|\d[\d.]*[smh]?$)/.test(word); word = words[inner]) {
      if (word === "-u" && name === "env") env.push(`${words[inner + 1]}=`);
      else if (/^\w+=/.test(word)) env.push(word);
      inner += valued?.test(word) ? 2 : 1;
    }
    if (inner >= words.length) break;
    elevated ||= name === "sudo" || name === "doas";
    index = inner;
  }
  const path = words[index] ?? "";
  const name = baseName(path);
  const program = /^(python|pip)[\d.]+$/.exec(name)?.[1] ?? name;
  return { path, program, args: words.slice(index + 1), env, elevated };
}
