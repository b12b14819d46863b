import { execFileSync } from "node:child_process";

const SETTINGS = ["user.name=annotator", "user.email=annotator@example.com", "commit.gpgsign=false"];

export function git(folder, ...args) {
  const flags = SETTINGS.flatMap((setting) => ["-c", setting]);
  return execFileSync("git", ["-C", folder, ...flags, ...args], { encoding: "utf8", stdio: "pipe" });
}

export function commitAll(folder) {
  git(folder, "add", "--all");
  git(folder, "commit", "--message", "Test");
}
