import type { Format } from "../format.ts";
import { readSafetensors } from "./read.ts";
import { writeSafetensors } from "./write.ts";

export const safetensors: Format = {
  extensions: [".safetensors"],
  mediaType: { name: "application/x-safetensors", description: "Safetensors checkpoint" },
  recognizes: (head) => head.toString("latin1", 4, 10) === '\0\0\0\0{"',
  writeOptions: ["metadata", "maxShardSize"],
  read: readSafetensors,
  writeAt: writeSafetensors,
};
