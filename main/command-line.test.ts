import { expect, test } from "vitest";
import { namedFiles } from "./command-line.ts";

test("switches may stand anywhere, and names start at the working folder", () => {
  const argv = [
    "electron",
    "--no-sandbox",
    "/app",
    "a.ipynb",
    "--user-data-dir=/data",
    "/b.ipynb",
    "--",
    "-c.ipynb",
  ];
  expect(namedFiles(argv, "/home", true)).toEqual(["/home/a.ipynb", "/b.ipynb", "/home/-c.ipynb"]);
});

test("a packaged app is not among its own arguments", () => {
  expect(namedFiles(["kindling", "a.ipynb"], "/home", false)).toEqual(["/home/a.ipynb"]);
  expect(namedFiles(["electron", "."], "/home", true)).toEqual([]);
});
