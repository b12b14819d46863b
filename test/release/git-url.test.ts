import { pathToFileURL } from "node:url";
import { it } from "vitest";
import { commitAll, git } from "../support/git";
import { copyOfCheckout, expectMainJob, installCli } from "./install";

it("builds the CLI when it is installed from a git URL", async () => {
  const checkout = copyOfCheckout();
  git(checkout, "init");
  commitAll(checkout);
  await expectMainJob(await installCli(`git+${pathToFileURL(checkout)}`));
});
