// Gives the page Electron's IPC itself, as a page that had broken out of its bridge would have it.
// eslint-disable-next-line no-undef, @typescript-eslint/no-require-imports -- A sandboxed preload cannot be a module.
const { contextBridge, ipcRenderer } = require("electron");

const nested = (levels, wrap) => Array.from({ length: levels }).reduce(wrap, []);

/** Values that are made here, since the bridge would change them or be slow to carry them. */
const VAST = {
  "@holes": () => new Array(2 ** 32 - 1),
  "@cycle": () => ((list) => (list.push(list), list))([]),
  "@doubling": () => nested(60, (inner) => [inner, inner]),
  "@wrong items": () => Array(2000).fill(1n),
  "@deep": () => nested(1100, (inner) => [inner]),
};

function expanded(value) {
  if (typeof value === "string" && Object.hasOwn(VAST, value)) return VAST[value]();
  if (Array.isArray(value)) return value.map(expanded);
  if (value?.constructor !== Object) return value;
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, expanded(member)]));
}

contextBridge.exposeInMainWorld("sendRaw", (channel, ...parts) =>
  ipcRenderer.invoke(channel, ...expanded(parts)),
);
