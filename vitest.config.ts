import { join } from "node:path";
import { defineConfig } from "vitest/config";
import { standInFolder } from "./scripts/cuda/stand-in.js";

/** Loading the library takes longer than these files' tests, so they share a process. Each undoes its settings. */
const sharing = [
  "app/torch/{algebra,declaration,drivers,indexing,operations,optim,random}/**/*.test.ts",
  "app/torch/nn/{functional,modules}/*.test.ts",
  "app/torch/{autograd/{derivatives,writes},elements/*}.test.ts",
  "app/formats/{distributed,gguf,hdf5,image,keras,matlab,netcdf,nifti,numpy,onnx,parquet}/**/*.test.ts",
  "app/formats/{pickle,pt2,pytorch,safetensors,table,tiff,torch7,wav,zarr}/**/*.test.ts",
  "app/formats/{containers,convert,load,mutation,notebook-file}.test.ts",
  "app/{comparison,engine/export,engine/values,language,notebook,protocol,text}/**/*.test.ts",
  "renderer/{inspector,notebook,data-file}/**/*.test.ts",
];

/** These run on the stand-in for a GPU. */
const cuda = ["app/torch/cuda/*.test.ts"];

export const common = {
  // The addon counts memory for the whole process, so each other file gets a process.
  pool: "forks",
  // Vitest would leave one core free, which is half of a small machine.
  maxWorkers: "100%",
  testTimeout: 120_000,
  // Removing a folder can wait long for a disk that another test has filled with writes.
  hookTimeout: 300_000,
  reporters: ["default", join(import.meta.dirname, "scripts/checks/vitest-reporter.js")],
};

const all = ["{app,main,renderer,scripts,bench}/**/*.test.{ts,js}"];

export default defineConfig({
  test: {
    ...common,
    // So that the tests do the same on a machine that has a card.
    env: { CUDA_VISIBLE_DEVICES: "" },
    // The bundle requires its formats, so Node must load the rest of it too, or there would be two of each class.
    server: { deps: { external: [/\/dist\/node\//] } },
    projects: [
      { extends: true, test: { name: "apart", include: all, exclude: [...sharing, ...cuda] } },
      {
        extends: true,
        test: {
          name: "sharing",
          include: sharing,
          isolate: false,
          setupFiles: ["app/testing/share-process.ts"],
        },
      },
      {
        extends: true,
        test: {
          name: "cuda",
          include: cuda,
          setupFiles: ["app/torch/cuda/testing/setup.ts"],
          env: { KINDLING_CUDA_PATH: standInFolder, FUZZ_DEVICE: "cuda:0" },
        },
      },
    ],
  },
});
