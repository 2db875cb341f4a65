import h5wasm from "h5wasm/node";
import { closeSync, openSync, readFileSync, statSync, truncateSync, writeSync } from "node:fs";
import { describe, expect, onTestFinished, test } from "vitest";
import { torch } from "../../library/torch.ts";
import { SMALLEST_MAPPED, withOpenFile } from "../io/open-file.ts";
import { inFolder } from "../testing/folder.ts";
import { readHdf5 } from "./read.ts";

await h5wasm.ready;

function writer(name, libver) {
  const file = new h5wasm.File(inFolder(name), "w", { libver: [libver, "latest"] });
  onTestFinished(() => file.close());
  return file;
}

/** Row n holds the number n + 1. */
function log(file, width, chunk, compression) {
  const options = { shape: [0, width], maxshape: [null, width], chunks: [chunk, width], compression };
  const dataset = file.create_dataset({ name: "log", data: new Float32Array(0), ...options });
  let length = 0;
  return (count) => {
    const rows = new Float32Array(count * width);
    for (let row = 0; row < count; row++) rows.fill(length + row + 1, row * width);
    dataset.resize([length + count, width]);
    dataset.write_slice([[length, (length += count)]], rows);
    file.flush();
  };
}

const firstColumn = ({ log }) => log.select(1, 0).tolist();
const upTo = (count) => Array.from({ length: count }, (_, index) => index + 1);

describe.each(["earliest", "latest"])("with the %s headers", (libver) => {
  test("a file opens as of its last flush, and stays so", () => {
    const append = log(writer("small.h5", libver), 300_000, 4, "gzip");
    append(5);
    const before = torch.load("small.h5");
    append(6);
    expect(before.log.memory.isEncoded).toBe(true);
    expect([firstColumn(before), firstColumn(torch.load("small.h5"))]).toEqual([upTo(5), upTo(11)]);
  });

  test("a flush after the file was opened is followed", () => {
    const append = log(writer("late.h5", libver), 1000, 4, "gzip");
    append(1);
    const root = withOpenFile(inFolder("late.h5"), (source) => (append(30), readHdf5(source, {})));
    expect(firstColumn(root)).toEqual(upTo(31));
  });
});

test("a large one stays readable as it grows, but not once it is overwritten", () => {
  const path = inFolder("large.h5");
  const append = log(writer("large.h5", "latest"), 250_000, 2);
  append(41);
  const read = () => withOpenFile(path, (source) => readHdf5(source, {}), SMALLEST_MAPPED);
  const before = read();
  append(4);
  expect(firstColumn(before)).toEqual(upTo(41));

  const after = read();
  const descriptor = openSync(path, "r+");
  writeSync(
    descriptor,
    Buffer.alloc(8),
    0,
    8,
    readFileSync(path).indexOf(Buffer.from(Float32Array.of(1, 1).buffer)),
  );
  closeSync(descriptor);
  expect(() => after.log.select(0, 7).sum()).toThrow(
    /"\/log" in .*large\.h5 \(still being written\) has since been overwritten/,
  );
  expect(after.log.select(0, 44).mean().item()).toBe(45);
  truncateSync(path, statSync(path).size >> 1);
  expect(() => before.log.select(0, 3).sum()).toThrow(/load it again/);
});
