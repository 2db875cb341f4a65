import type { Format } from "../format.ts";
import { readWav } from "./read.ts";

export const wav: Format = {
  extensions: [".wav", ".wave", ".rf64"],
  recognizes: (head) => /^(RIFF|RIFX|RF64|BW64).{4}WAVE/s.test(head.toString("latin1", 0, 12)),
  read: readWav,
};
