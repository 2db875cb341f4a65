// node spin.js PARENT: keeps one core busy. It stops with its parent, which cannot end it if it is killed itself.
import { writeSync } from "node:fs";

const parent = Number(process.argv[2]);
writeSync(1, "spinning\n");
while (process.ppid === parent) {
  for (const end = performance.now() + 100; performance.now() < end;);
}
