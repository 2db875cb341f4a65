import { expect, test } from "vitest";
import { loadFormats, macAssociations, mimePackage, mimeTypeLine } from "./file-types.js";

const formats = await loadFormats();

test("macOS makes Kindling the default for tensors alone, and no generic extension is claimed", () => {
  expect(macAssociations(formats).map(({ rank, ext }) => [rank, ext.join(" ")])).toEqual([
    ["Alternate", "ipynb"],
    ["Default", "npy npz safetensors pt pth ckpt gguf onnx keras t7"],
    [
      "Alternate",
      "pt2 distcp pkl pickle joblib csv tsv parquet parq pq zarr h5 hdf5 nc cdf mat tif tiff btf lsm stk nii wav wave rf64 png jpg jpeg",
    ],
  ]);
});

test("Linux hears of no type that other programs should keep", () => {
  expect(mimeTypeLine(formats)).toMatch(
    /^MimeType=application\/x-ipynb\+json;.*x-torch7;.*x-hdf;.*x-netcdf;\n$/,
  );
  expect(mimeTypeLine(formats)).not.toMatch(/csv|png|jpeg/);
  const definitions = mimePackage(formats);
  expect(definitions).toContain('value="\\223NUMPY"');
  expect(definitions).toContain('<glob pattern="*.ckpt" weight="40"/>');
  expect(definitions).not.toMatch(/\*\.(bin|h5)/);
});

test("a new format needs no change here", () => {
  const added = [
    { extensions: [".gguf"], mediaType: { name: "application/x-gguf", description: "GGUF model" } },
  ];
  expect(macAssociations(added)[1].ext).toEqual(["gguf"]);
  expect(mimeTypeLine(added)).toContain(";application/x-gguf;");
  expect(mimePackage(added)).toContain('<glob pattern="*.gguf"/>');
});
