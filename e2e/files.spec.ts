import { readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { npyFile } from "../app/formats/testing/files.ts";
import { expect, test } from "./support/fixtures.ts";

test("a notebook saves and loads each format that can be written", async ({ open }) => {
  const kindling = await open(`const x = torch.ByteTensor([[1, 2], [3, 4]]);
    ["npy", "npz", "safetensors", "pt", "t7", "csv", "png"].map((extension) => {
      torch.save(x, "x." + extension);
      const back = torch.load("x." + extension);
      return (torch.isTensor(back) ? back : Object.values(back)[0]).sum();
    }).join()`);
  await kindling.run(0);
  await expect(kindling.output(0)).toHaveText("'10,10,10,10,10,10,10'");
});

test("HDF5 loads in a notebook", async ({ open, write }) => {
  write(
    "a.h5",
    gunzipSync(readFileSync(join(import.meta.dirname, "../app/formats/hdf5/testing/fixture.h5.gz"))),
  );
  const kindling = await open(`torch.load("a.h5")`);
  await kindling.run(0);
  await expect(kindling.output(0)).toContainText(/Tensor\(\d/);
});

test("a mapped file that is cut short under a running cell is an error, and the app goes on", async ({
  open,
  write,
}) => {
  const count = 2 ** 28;
  const path = write("large.npy", npyFile({ descr: "<f4", shape: [count], data: Float32Array.of(7) }));
  truncateSync(path, 128 + count * 4);
  const kindling = await open(
    `const x = torch.load("large.npy"); x`,
    `console.log("summing"); while (true) x.sum();`,
    "1 + 1",
  );
  await kindling.run(0);
  await expect(kindling.grid(0).getByRole("gridcell").first()).toHaveText("7");

  await kindling.start(1);
  await expect(kindling.output(1)).toContainText("summing");
  truncateSync(path, 0);
  await kindling.expectState(1, "error");
  await expect(kindling.output(1)).toContainText("large.npy, which has since been rewritten or cut short");
  await expect(kindling.output(0)).toContainText("load it again");
  await kindling.run(2);
});

test("a long read shows its progress, and Stop ends it", async ({ open, write }) => {
  const path = write("long.csv", "1.5,2.5,3.5\n".repeat(40e6));
  const kindling = await open(`const kept = 5; torch.load(${JSON.stringify(path)})`, "kept");
  await kindling.start(0);
  await expect(kindling.output(0)).toContainText(/Reading long\.csv: \d+ of 480 MB/);
  await kindling.button("Stop").click();
  await kindling.expectState(0, "stopped");
  await kindling.run(1);
  await expect(kindling.output(1)).toHaveText("5");
});
