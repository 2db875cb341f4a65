import { readFileSync } from "node:fs";
import { fixture } from "../app/formats/hdf5/testing/fixtures.ts";
import { expect, test } from "./support/fixtures.ts";

const jpegs = JSON.parse(
  readFileSync(new URL("../app/formats/image/testing/jpegs.json", import.meta.url), "utf8"),
) as Record<string, { file: string; pixels: string }>;

test("JPEG, NetCDF and MATLAB files load in a cell, and a damaged JPEG spoils nothing", async ({
  write,
  open,
}) => {
  const portrait = jpegs["orientation 6"];
  write("portrait.jpg", Buffer.from(portrait.file, "base64"));
  // A table of no known kind, at which libjpeg gives up.
  const damaged = Buffer.from(portrait.file, "base64");
  damaged[damaged.indexOf(Buffer.of(0xff, 0xc4)) + 4] = 0x77;
  write("damaged.jpg", damaged);
  write("a.nc", fixture("fixture.nc"));
  write("a.mat", fixture("fixture.mat"));
  const kindling = await open(
    `torch.load("damaged.jpg")`,
    `torch.load("portrait.jpg").toTypedArray().join()`,
    `[torch.load("a.nc").packed.tolist(), torch.load("a.mat").label].join()`,
  );
  const expected = ["it is damaged: Bogus", Buffer.from(portrait.pixels, "base64").join(), "11,NaN,12,größe"];
  for (const [index, text] of expected.entries()) {
    await kindling.start(index);
    await expect(kindling.output(index)).toContainText(text);
  }
});
