// Unguarded, each of these ends the process under Electron, under Node 20, or under both.

export const REFUSED_AT_ONCE = [
  "new Array(1e9).fill(0)",
  "new Array(1e9).fill(0, 0, 1e8)",
  "[...Array(2e8).keys()]",
  `"x".repeat(1.6e8).split("")`,
  "[...Array(2e8)]",
  "[...new Uint8Array(2e8)]",
  `[0, ..."x".repeat(2e8)]`,
  "Math.max(...new Uint8Array(2e8))",
  "Array.from({ length: 2e8 }, (_, i) => i)",
  "Array.from(new Uint8Array(2e8))",
  "Array.from(Array(2e8).keys())",
  "Uint8Array.from(Array(2e8).keys())",
  "new Float32Array(Array(2e8).keys())",
  "Array(200).fill(Array(1e6).fill(0)).flat()",
  "Object.entries(new Uint8Array(1.3e8))",
];

export const FOUND_BY_COUNTING = [
  `",".repeat(1.4e8).split(",")`,
  `"x".repeat(1.4e8).match(/x/g)`,
  "JSON.parse(`[${'0,'.repeat(1.4e8)}0]`)",
  "[...new Uint8Array(2e8).values()]",
  "for (const all = []; ; ) all.push(0)",
];
