import type { Format } from "../format.ts";
import { firstEntryName } from "../zip/archive.ts";
import { readCheckpoint } from "./read.ts";
import { writePyTorch } from "./write.ts";

/** `torch.save` starts with the pickle, and TorchScript with any extra files or storages. */
const FIRST_ENTRY = /^[^/]*\/(data\.pkl|data\/\d+|extra\/.+)$/;
const PICKLED_MAGIC = Buffer.from("8a0a6cfc9c46f9206aa85019", "hex");

/** The magic number follows the protocol and, in later ones, a frame's length. */
const isLegacy = (head: Buffer): boolean => head[0] === 0x80 && head.subarray(0, 23).includes(PICKLED_MAGIC);

export const pytorch: Format = {
  extensions: [".pt", ".pth", ".ckpt", ".bin"],
  mediaType: {
    name: "application/x-pytorch-checkpoint",
    description: "PyTorch checkpoint",
    isContested: true,
  },
  recognizes: (head) => isLegacy(head) || FIRST_ENTRY.test(firstEntryName(head) ?? ""),
  read: readCheckpoint,
  write: writePyTorch,
};
