// JavaScript, because `npm start` reads this before anything is built.

/**
 * V8 would keep the heap of an ended kernel for 8 to 16 s. That counts against any limit on memory. Worse, the next
 * kernel takes pages here and there from it, which leaves no run of addresses for a large array, and that is fatal.
 * V8 reads this before any of the app's code runs.
 */
export const ENGINE_SWITCH = "--js-flags=--no-memory-pool-share-memory-on-teardown";

/** What the window's process is started with. Chromium refuses to start its sandbox as root. */
export const windowSwitches = () => [ENGINE_SWITCH, ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])];
