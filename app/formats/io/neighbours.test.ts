import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { torch } from "../../library/torch.ts";
import { inFolder } from "../testing/folder.ts";

const INDEX = JSON.stringify({ weight_map: { a: "1.safetensors" } });

for (const folder of ["blobs", "snapshot", "other"]) mkdirSync(inFolder(folder));
torch.save({ a: torch.ones(1) }, "blobs/5f3a.safetensors");
writeFileSync(inFolder("blobs/77c1"), INDEX);

test("a set whose files all lead to one folder of blobs opens", () => {
  symlinkSync("../blobs/77c1", inFolder("snapshot/index.json"));
  symlinkSync("../blobs/5f3a.safetensors", inFolder("snapshot/1.safetensors"));
  expect(torch.load("snapshot/index.json").a.tolist()).toEqual([1]);
});

test("any other link out of the folder is refused", () => {
  writeFileSync(inFolder("other/index.json"), INDEX);
  symlinkSync("../blobs/5f3a.safetensors", inFolder("other/1.safetensors"));
  expect(() => torch.load("other/index.json")).toThrow("a link that leads out of it");
});
