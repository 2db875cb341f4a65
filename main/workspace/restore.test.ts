import { dirname } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { newNotebook } from "../../app/notebook/notebook.ts";
import { temporaryFolder } from "../../scripts/testing/folder.js";
import { restoreSessions } from "./restore.ts";
import { Workspace } from "./workspace.ts";

test("a notebook that comes back without a file works where it did, while that folder is there", async () => {
  const path = temporaryFolder().path("a.ipynb");
  const folder = dirname(path);
  const workspace = new Workspace({ onEvent() {}, onChange() {}, onUsed() {} });
  onTestFinished(() => workspace.notebooks.forEach((notebook) => notebook.close()));
  const unsaved = (name, folder) => ({ name, folder, notebook: newNotebook(), modified: true });
  const tabs = [
    { path, unsaved: unsaved("a.ipynb") },
    { path, unsaved: unsaved("a.ipynb") },
    { unsaved: unsaved("new.ipynb", folder) },
    { unsaved: unsaved("homeless.ipynb", `${folder}/gone`) },
    { unsaved: unsaved("old.ipynb") },
  ];
  await restoreSessions(workspace, [{ tabs }]);
  expect(workspace.session.tabs.map(({ unsaved }) => [unsaved.name, unsaved.folder])).toEqual([
    ["a.ipynb", folder],
    ["a (recovered).ipynb", folder],
    ["new.ipynb", folder],
    ["homeless.ipynb", process.cwd()],
    ["old.ipynb", process.cwd()],
  ]);
});
