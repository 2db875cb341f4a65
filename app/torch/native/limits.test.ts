// How the limits of control groups are read, from folders laid out as Linux lays them out. Real ones are tried in
// e2e/memory-limit.spec.ts.
import { totalmem } from "node:os";
import { expect, test } from "vitest";
import { folderWith } from "../../testing/folder.ts";
import { addon } from "./addon.ts";

const MEMINFO = "MemTotal:  1000 kB\nMemFree:  100 kB\nMemAvailable:  600 kB\nSwapFree:  50 kB\n";
const MACHINE = { source: "the machine has", bytes: 1000 * 1024, used: 350 * 1024 };
const UNLIMITED = "9223372036854771712\n";

function limitsIn(membership, mounts, groups) {
  const files = { "proc/meminfo": MEMINFO, "proc/self/cgroup": membership, "proc/self/mountinfo": mounts };
  for (const [folder, contents] of Object.entries(groups))
    for (const [name, text] of Object.entries(contents)) files[`${folder}/memory.${name}`] = String(text);
  const [machine, ...others] = addon.readMemoryLimits(folderWith(files));
  expect(machine).toEqual(MACHINE);
  return others.map(({ source, bytes, used }) => [source, bytes, used]);
}

const second = (top, folder) =>
  `22 1 8:1 / / rw - ext4 /dev/sda rw\n30 22 0:26 ${top} ${folder} rw shared:4 - cgroup2 cgroup2 rw\n`;
const first = (top) =>
  `31 22 0:27 / /cpu rw - cgroup cgroup rw,cpu\n32 22 0:28 ${top} /memory rw - cgroup cgroup rw,memory\n`;

test("version 2: each group up to the root counts, without its cache", () => {
  const stat = "anon 300\nfile 260\nshmem 60\ninactive_file 150\nactive_file 50\nslab_reclaimable 10\n";
  const groups = {
    "my groups/user": { max: "9000\n", high: "max\n", current: 800, stat },
    "my groups/user/middle": { max: "max\n", high: "max\n", current: 700, stat },
    "my groups/user/middle/a:b": { max: "2000\n", high: "1500\n", current: 600, stat },
  };
  expect(limitsIn("0::/user/middle/a:b\n", second("/", "/my\\040groups"), groups)).toEqual([
    ["the control group /user allows", 9000, 590],
    ["the control group /user/middle/a:b allows", 2000, 390],
    ["the control group /user/middle/a:b allows", 1500, 390],
  ]);
});

test("version 2: a container's own group is the root that it sees", () => {
  expect(limitsIn("0::/\n", second("/", "/groups"), { groups: { max: 2000, current: 600 } })).toEqual([
    ["the control group / allows", 2000, 600],
  ]);
});

test("version 1: a container has only its own folder, and learns there of a limit above it", () => {
  const stat =
    "inactive_file 1\nhierarchical_memory_limit 1500\ntotal_inactive_file 100\ntotal_active_file 20\n";
  const memory = { limit_in_bytes: 2000, usage_in_bytes: 600, "memsw.limit_in_bytes": UNLIMITED, stat };
  expect(limitsIn("5:cpu:/other\n4:memory:/docker/abc\n0::/\n", first("/docker/abc"), { memory })).toEqual([
    ["the control group /docker/abc allows", 2000, 480],
    ["a control group above /docker/abc allows", 1500, 480],
  ]);
});

test("version 1: the limit of a parent comes with the parent's use", () => {
  const groups = {
    "memory/a": { limit_in_bytes: 2000, usage_in_bytes: 900 },
    "memory/a/b": {
      limit_in_bytes: UNLIMITED,
      usage_in_bytes: 600,
      stat: "hierarchical_memory_limit 2000\n",
    },
  };
  expect(limitsIn("4:memory:/a/b\n", first("/"), groups)).toEqual([
    ["the control group /a allows", 2000, 900],
  ]);
});

test("a group that is not mounted, or files that make no sense, set no limit", () => {
  expect(
    limitsIn("4:memory:/docker/abcd\n", first("/docker/abc"), { memory: { limit_in_bytes: 5 } }),
  ).toEqual([]);
  expect(
    limitsIn(":\n0::\n0::/a\n", `- -\n${second("/", "/groups")}`, { "groups/a": { max: "-1", high: "" } }),
  ).toEqual([]);
});

test("where there are no such files, the machine's size is the limit", () => {
  expect(addon.readMemoryLimits(folderWith())).toEqual([
    { source: "the machine has", bytes: totalmem(), used: 0 },
  ]);
});
