import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, testWithOwnApp as test } from "./support/fixtures.ts";
import { Kindling } from "./support/kindling.ts";
import { notebookText } from "./support/notebooks.ts";

// The child outlasts the app, so an app that waited for it would never quit.
const BLOCKS = `import { execFileSync } from "node:child_process";
  console.log("blocked"), execFileSync("sh", ["-c", "while kill -0 $PPID; do sleep 0.1; done"]);`;

for (const closesTab of [false, true]) {
  test(`quitting does not wait for a blocking call${closesTab ? " in a closed tab" : ""}`, async ({
    folder,
    write,
  }) => {
    const path = write("test.ipynb", notebookText([BLOCKS]));
    const kindling = await Kindling.launch(folder, [path]);
    const child = kindling.electron.process();
    try {
      await kindling.start(0);
      await expect(kindling.output(0)).toHaveText("blocked");
      await kindling.answerDialogs({ button: "Don’t Save" });
      if (closesTab) {
        await kindling.menu("closeTab");
        await expect(kindling.page.getByRole("tab")).toHaveCount(0);
      }
      await kindling.closeWindow();
      await expect.poll(() => child.exitCode ?? child.signalCode).not.toBeNull();
    } finally {
      child.kill("SIGKILL");
    }
    const { notebooks } = JSON.parse(readFileSync(join(folder, ".user-data", "workspace.json"), "utf8"));
    expect(notebooks).toEqual(closesTab ? [] : [path]);
  });
}
