import { testWithOwnApp as test } from "../support/fixtures.ts";
import { resize } from "./getting-started.ts";
import { save, SIZE } from "./save.ts";

const SHAPE = [72, 112, 34, 40];

/** A made-up head, with a spot that brightens and fades, as a NIfTI-1 file of int16. */
function phantom(): Buffer {
  const header = Buffer.alloc(352);
  header.writeInt32LE(348, 0);
  [4, ...SHAPE, 1, 1, 1].forEach((size, at) => header.writeInt16LE(size, 40 + 2 * at));
  [4, 16].forEach((field, at) => header.writeInt16LE(field, 70 + 2 * at));
  [1, 2, 2, 3, 2].forEach((spacing, at) => header.writeFloatLE(spacing, 76 + 4 * at));
  header.writeFloatLE(352, 108);
  // Millimetres and seconds.
  header.writeUInt8(2 | 8, 123);
  header.write("n+1", 344);

  const voxels = new Int16Array(SHAPE.reduce((count, size) => count * size));
  let at = 0;
  const across = (size: number) => Array.from({ length: size }, (_, index) => (2.2 * index) / size - 1.1);
  const [xs, ys, zs] = SHAPE.map(across);
  for (let time = 0; time < SHAPE[3]; time++)
    for (const z of zs)
      for (const y of ys)
        for (const x of xs) {
          const radius = Math.hypot(x, y, z);
          const folds = 90 * radius * Math.sin(11 * x + 3 * z) * Math.sin(13 * y) * Math.cos(8 * z);
          const hollow = Math.hypot((Math.abs(x) - 0.14) * 4, y * 1.2, z * 2) < 0.4;
          const spot = Math.exp(-30 * ((x + 0.35) ** 2 + (y - 0.3) ** 2 + z ** 2)) * (1 + Math.sin(time / 3));
          const tissue = radius > 0.92 ? 800 : radius > 0.86 || hollow ? 150 : 480 + folds + 260 * spot;
          voxels[at++] = radius > 1 ? 0 : tissue;
        }
  return Buffer.concat([header, Buffer.from(voxels.buffer)]);
}

test("volumes", async ({ write, launch }) => {
  const kindling = await launch(write("scans/phantom.nii", phantom()));
  const { page } = kindling;
  await resize(kindling, ...SIZE);
  await kindling.button("Volume").click();
  await page.getByRole("textbox", { name: "Go to index" }).fill("25, 71, 17, 5");
  await page.keyboard.press("Enter");
  await kindling.button("Plot the selection along dimension 3").click();
  await save(kindling, "volumes");
});
