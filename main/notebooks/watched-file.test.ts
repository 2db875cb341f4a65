import { appendFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { writeNotebookFile } from "../../app/formats/notebook-file.ts";
import { temporaryFolder } from "../../scripts/testing/folder.js";
import { WatchedFile } from "./watched-file.ts";

test("a file that never stops changing is noticed", async () => {
  const file = await writeNotebookFile(temporaryFolder().path("a.ipynb"), "{}");
  const writing = setInterval(() => appendFileSync(file.path, " "), 10);
  onTestFinished(() => clearInterval(writing));
  let watched;
  await new Promise((notice) => (watched = new WatchedFile(file, notice)));
  watched.end();
  expect(watched.change.kind).toBe("changed");
});
