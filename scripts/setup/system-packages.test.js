import { existsSync, readFileSync } from "node:fs";
import { afterEach, expect, test, vi } from "vitest";
import { temporaryFolder } from "../testing/folder.js";
import { installSystemPackages } from "./system-packages.js";

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

/** A system whose PATH holds only these shell scripts, and on which only an install meets the needs. */
function system(user, programs) {
  const { path, write } = temporaryFolder();
  for (const [name, body] of Object.entries(programs)) write(`bin/${name}`, `#!/bin/sh\n${body}\n`, 0o755);
  vi.stubEnv("PATH", path("bin"));
  vi.stubEnv("LOG", path("log"));
  vi.spyOn(process, "getuid").mockReturnValue(user === "root" ? 0 : 1000);
  vi.spyOn(console, "error").mockImplementation(() => {});

  const isPresent = () => existsSync(path("log"));
  const needs = [
    { name: "A", isPresent, packages: { apt: ["a", "a-dev"], dnf: ["a-devel"] } },
    { name: "B", isPresent: () => true, packages: { apt: ["b"], dnf: ["b"] } },
    { name: "C", isPresent, packages: { apt: ["c"], dnf: ["c"] } },
  ];
  return { install: () => installSystemPackages(needs), log: () => readFileSync(path("log"), "utf8") };
}

const record = 'echo "$*" >> "$LOG"';

test("root installs what is missing in one go, and only once", async () => {
  const { install, log } = system("root", { "apt-get": record });
  await install();
  await install();
  expect(log()).toBe("update\ninstall -y --no-install-recommends a a-dev c\n");
});

test("a user installs through sudo", async () => {
  const { install, log } = system("user", { dnf: "exit 1", sudo: `[ "$1" != dnf ] || ${record}` });
  await install();
  expect(log()).toBe("dnf install -y a-devel c\n");
});

test.each([
  ["without sudo", {}],
  ["whom sudo refuses", { sudo: "exit 1" }],
])("a user %s gets one command for all that is missing", async (_, programs) => {
  await expect(system("user", { "apt-get": record, ...programs }).install()).rejects.toThrow(
    /needs A and C.*\n\n {2}sudo apt-get update && sudo apt-get install .* a a-dev c$/,
  );
});

test("an install that fails gives its command", async () => {
  await expect(system("root", { dnf: "exit 1" }).install()).rejects.toThrow(/ {2}dnf install -y a-devel c$/);
});

test("an install that does not meet the need is not taken as done", async () => {
  await expect(system("root", { dnf: "exit 0" }).install()).rejects.toThrow("did not supply A and C");
});

test("an unknown system is told what is missing", async () => {
  await expect(system("root", {}).install()).rejects.toThrow(/needs A and C.*install a a-dev c$/s);
});
