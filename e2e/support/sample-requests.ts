import type { Payload, RouteName } from "../../app/protocol/ipc.ts";
import type { ViewMetadata } from "../../app/protocol/view.ts";

/** A good request for each route, to the first notebook and the data file after it. `view` is a vector of four. */
export function sampleRequests(
  view: ViewMetadata,
  text: string,
  recent: string,
): { [Name in RouteName]: Payload<Name> } {
  const [engineId, notebookId, tabId, fileId] = [0, 1, 1, 2];
  const scan = { scanId: 1e6, operand: view };
  const names = ["a", "b", "c", "d"];
  const chart = {
    kind: "scatter",
    series: [{ label: "a", x: view, y: view, colour: "#000000", shades: { view, cmap: "auto", vmin: 0 } }],
    title: "a",
    xscale: "log",
    xlim: [1, 4],
    ylim: [0, 9],
  } as const;
  const image = {
    kind: "image",
    view: { ...view, shape: [2, 2], strides: [2, 1] },
    vmin: 0,
    vmax: 9,
    steps: [1, 1],
  } as const;
  const size = { width: 100, height: 100 };
  return {
    "window/start": {},
    "window/close": {},
    "window/reload": {},
    "window/arrange": { tabIds: [tabId, fileId], activeId: tabId },
    "window/edit": { action: "copy" },
    "window/context-menu": { name: "cell" },
    "window/zoom": { step: 0 },
    "link/open": { url: "https://example.invalid/" },
    "settings/set-theme": { theme: "system" },
    "settings/open-recent": { path: recent },
    "settings/set-star": { starIsMatmul: false },
    "settings/clear-recent": {},
    "notebook/new": { template: "empty", fileId },
    "notebook/name-data-file": { notebookId, fileId },
    "notebook/save": { notebookId, text, chooseName: false },
    "notebook/change": {
      notebookId,
      change: {
        modified: true,
        heard: 0,
        order: ["cell-0", "cell-1"],
        cells: [{ id: "cell-1", type: "code", source: "", executionCount: 1, outputs: [] }],
        state: {},
      },
    },
    "notebook/read-disk": { notebookId },
    "notebook/accept-disk": { notebookId, digest: "none" },
    "tab/ask-to-save": { tabIds: [tabId] },
    "file/choose": { purpose: "open", tabId },
    "file/follow": { fileId },
    "file/set-options": { fileId, options: {} },
    "table/rows": { fileId, rows: { start: 0, count: 2 }, columns: { start: 0, count: 2 } },
    "table/lines": { fileId, around: 50 },
    "series/show": { fileId, stepId: 0 },
    "series/measure": { fileId, scanId: 1e6, stepId: 0, fromId: 0, subject: { group: "" } },
    "tab/close": { tabId: 3 },
    "folder/list": { tabId, path: ["inner"] },
    "folder/open": { tabId, path: ["test.ipynb"] },
    "folder/enter": { tabId, path: ["inner"] },
    "folder/reveal": { tabId, path: ["absent"] },
    "folder/open-set": { fileId: tabId },
    "folder/close": {},
    "kernel/start": { notebookId: 4 },
    "kernel/run": { notebookId, runs: [{ runId: 1e6, cellId: "other", source: "" }] },
    "kernel/stop": { notebookId },
    "kernel/release-outputs": { notebookId, cellId: "other" },
    "kernel/watch": {
      notebookId,
      watch: { opened: [{ path: ["x", 0], count: 1 }], filter: "", inspected: ["x"] },
    },
    "kernel/value-info": { notebookId, path: ["x", { place: 0 }] },
    "kernel/edit": {
      notebookId,
      target: { view },
      edit: { kind: "write", picks: [{ start: 0, count: 2, step: 1 }], values: Float64Array.of(1) },
    },
    "values/read-typed": { engineId, text: "1", dtype: "float64" },
    "clipboard/write": { text: "1,2" },
    "values/read-clipboard": { engineId, dtype: "float64", rows: 1, columns: 2, names },
    "values/text": { operand: view, names },
    "export/values": { exportId: 1, tabId, title: "a", operand: view, format: "csv", names },
    "export/picture": { tabId, title: "a", png: Uint8Array.of(1) },
    "export/cancel": { engineId, exportId: 1 },
    "plot/sample": { chart, ...size },
    "plot/raster": { image, ...size },
    "plot/picture": {
      figure: { ...chart, kind: "hist", series: [{ label: "", x: view, y: view }] },
      zoom: 1,
    },
    "tensor/tile": { view: { ...view, minus: view } },
    "tensor/statistics": scan,
    "tensor/histogram": { ...scan, edges: [0, 9] },
    "tensor/percentiles": { ...scan, fractions: [0.5] },
    "tensor/overview": { ...scan, binShape: [2] },
    "tensor/find-non-finite": { ...scan, after: [0], kinds: 1 },
    "tensor/reduce": { ...scan, dims: [0], reductions: ["max", "std"], skipsNaN: true },
    "tensor/difference": {
      ...scan,
      operand: { ...view, minus: view },
      tolerance: { absolute: 0, relative: 0 },
    },
    "tensor/singular-values": { ...scan, operand: image.view, extent: "all" },
    "tensor/scan-progress": { engineId, scanId: 1e6 },
    "tensor/cancel-scan": { engineId, scanId: 1e6 },
    "tensor/versions": { engineId, storageIds: [view.storageId] },
    "tensor/storage-bytes": { engineId, storageId: view.storageId },
    "engine/status": { engineId },
  };
}
