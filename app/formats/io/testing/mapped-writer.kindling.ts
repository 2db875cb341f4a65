// Maps a file as numpy.memmap does. For each line of input it reads one byte, and adds that line's number to it.
import { createInterface } from "node:readline";

const [path, position] = process.argv.slice(-2);
const bytes = torch.ByteStorage.fromFile(path, true);
console.log("mapped");
for await (const line of createInterface({ input: process.stdin })) {
  bytes[Number(position)] += Number(line);
  console.log("written");
}
