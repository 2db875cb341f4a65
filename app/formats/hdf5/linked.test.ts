import h5wasm from "h5wasm/node";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { withNothingEager } from "../encoded/lazy.ts";
import { withOpenFile } from "../io/open-file.ts";
import { inFolder, loaded } from "../testing/folder.ts";
import { linkedPaths } from "./read.ts";
import { expectUsedBytesToSurviveDamage } from "./testing/damage.ts";
import { fixture } from "./testing/fixtures.ts";

await h5wasm.ready;
vi.spyOn(console, "warn").mockImplementation(() => {});

beforeEach(() => {
  for (const part of [0, 1]) {
    const file = new h5wasm.File(inFolder(`part-${part}.h5`), "w");
    const data = Uint8Array.from({ length: 6 }, (_, index) => 10 * part + index);
    file.create_dataset({ name: "data", data, shape: [2, 3], chunks: [1, 3], compression: "gzip" });
    file.create_external_link("master.h5", "/", "back");
    file.close();
  }
});

describe.each(["old", "new"])("with %s headers", (age) => {
  const master = fixture(`master-${age}.h5`);

  test("links and virtual datasets are read from the same folder, on demand", () => {
    const root = withNothingEager(() => loaded("master.h5", master));
    const values = (name) => root[name].flatten().tolist();
    expect(root.stacked.memory.isEncoded).toBe(true);
    expect(values("stacked")).toEqual([0, 1, 2, 3, 4, 5, 10, 11, 12, 13, 14, 15, 99, 99, 99]);
    expect(values("interleaved")).toEqual([0, 1, 2, 10, 11, 12, 3, 4, 5, 13, 14, 15]);
    expect(root.interleaved.dtype).toBe("float32");
    expect(values("picked")).toEqual([13, 15]);
    for (const name of ["link", "through a link"]) expect(values(name)).toEqual([10, 11, 12, 13, 14, 15]);
    expect(values("moved")).toEqual([0, 1, 2, 3, 4, 5]);
    expect(root.itself.__unread__).toMatch(/leads back to itself/);
    expect(withOpenFile(inFolder("master.h5"), linkedPaths).sort()).toEqual(
      ["part-0.h5", "part-1.h5"].map(inFolder),
    );
  });

  test("a source that is missing or damaged is never taken for the fill value", () => {
    rmSync(inFolder("part-0.h5"));
    expect(loaded("master.h5", master).stacked.__unread__).toMatch(
      /"part-0.h5" is not read: that file is missing/,
    );
    writeFileSync(inFolder("part-1.h5"), "not HDF5 at all");
    expect(loaded("master.h5", master).link.__unread__).toMatch(/cannot be read: it does not start as/);
  });

  test("no link leaves the folder", () => {
    mkdirSync(inFolder("inner"), { recursive: true });
    expect(loaded("inner/master.h5", master).outside.__unread__).toMatch(/not a file in its own folder/);
  });

  test("a damaged one gives values or a clean error", () =>
    expectUsedBytesToSurviveDamage(`master-${age}.h5`, 60));
});
