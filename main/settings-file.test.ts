import { readFileSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { temporaryFolder } from "../scripts/testing/folder.js";
import { MAX_RECENT, SettingsFile } from "./settings-file.ts";

function settingsIn(folder) {
  const problems = [];
  const settings = new SettingsFile(folder, { onChange: () => {}, onProblem: (text) => problems.push(text) });
  return { settings, problems };
}

test("two Kindlings keep each other's changes, and fields that neither knows", () => {
  const { folder, write } = temporaryFolder();
  const path = write("settings.json", '{"version":1,"font":14}');
  const [first, second] = [settingsIn(folder).settings, settingsIn(folder).settings];
  first.addRecent(["/a", "/b"]);
  second.change(() => ({ theme: "dark" }));
  first.addRecent(["/b"]);
  expect(JSON.parse(readFileSync(path, "utf8"))).toEqual({
    version: 1,
    font: 14,
    theme: "dark",
    starIsMatmul: false,
    recent: ["/b", "/a"],
  });
  second.addRecent(Array.from({ length: 50 }, (_, index) => `/${index}`));
  expect(settingsIn(folder).settings.current.recent).toHaveLength(MAX_RECENT);
});

test.each(["{", "null", '{"version":1,"theme":"pink"}'])("the damaged settings %s are set aside", (text) => {
  const { folder, write, path } = temporaryFolder();
  write("settings.json", text);
  const { settings, problems } = settingsIn(folder);
  expect(settings.current).toEqual({ theme: "system", starIsMatmul: false, recent: [] });
  settings.change(() => ({ theme: "light" }));
  expect(problems).toEqual([expect.stringContaining("settings.json.damaged")]);
  expect(readFileSync(path("settings.json.damaged"), "utf8")).toBe(text);
  expect(settingsIn(folder).settings.current.theme).toBe("light");
});

test("a newer version's settings are never written over", () => {
  const { folder, write } = temporaryFolder();
  const path = write("settings.json", '{"version":2}');
  const { settings, problems } = settingsIn(folder);
  settings.change(() => ({ theme: "dark" }));
  expect(settings.current.theme).toBe("dark");
  expect(problems).toEqual([expect.stringContaining("A newer Kindling")]);
  expect(readFileSync(path, "utf8")).toBe('{"version":2}');
});

test("changes that could not be written are written with the next, and the problem is told once", () => {
  const { write } = temporaryFolder();
  const inTheWay = write("user data", "");
  const { settings, problems } = settingsIn(inTheWay);
  settings.change(() => ({ theme: "dark" }));
  settings.addRecent(["/a"]);
  rmSync(inTheWay);
  settingsIn(inTheWay).settings.addRecent(["/other"]);
  settings.addRecent(["/b"]);
  expect(problems).toEqual([expect.stringContaining("Not a directory")]);
  expect(settingsIn(inTheWay).settings.current).toMatchObject({
    theme: "dark",
    recent: ["/b", "/a", "/other"],
  });
});
