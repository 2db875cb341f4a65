import { clipboard, shell } from "electron";
import { readPaste, readTyped } from "../../app/editing/read-values.ts";
import { tabSeparated } from "../../app/editing/tab-separated.ts";
import { pictureOf } from "../../app/plots/png/pictures.ts";
import { sampleChart } from "../../app/plots/sampling/sample-chart.ts";
import { sampleImage } from "../../app/plots/sampling/sample-image.ts";
import {
  findNonFinite,
  scanDifference,
  scanHistogram,
  scanOverview,
  scanPercentiles,
  scanStatistics,
} from "../../app/torch/inspect-scans.ts";
import { engineStatus, readTile, storageBytes, storageVersion } from "../../app/torch/inspect.ts";
import { cancelExports, exportPicture, exportValues } from "../exports/exports.ts";
import { dataPathFrom } from "../notebooks/data-path.ts";
import { askToSave } from "../notebooks/dialogs.ts";
import { saveNotebook } from "../notebooks/save.ts";
import { chooseFiles } from "../workspace/choose-files.ts";
import { listFolder, resolveInFolder } from "../workspace/folder.ts";
import type { Handlers } from "./gateway.ts";
import { Scans } from "./scans.ts";
import { type Services, windowHandlers } from "./window-handlers.ts";

export function createHandlers(services: Services): Handlers {
  const { window, workspace, settings } = services;
  const scans = new Scans();
  window.on("closed", () => scans.cancelAll());
  const folderOf = (tabId: number | undefined): string =>
    tabId === undefined ? workspace.defaultFolder : workspace.tab(tabId).folder;

  return {
    ...windowHandlers(services, () => scans.cancelAll()),
    "link/open": ({ url }) => shell.openExternal(url),

    "notebook/new": ({ template, fileId }) => workspace.create(template, fileId),
    "notebook/name-data-file": ({ notebookId, fileId }) =>
      dataPathFrom(workspace.get(notebookId).folder, workspace.dataFile(fileId).path),
    "notebook/save": async ({ notebookId, text, chooseName }) => {
      const document = workspace.get(notebookId);
      const before = document.file?.path;
      const saved = await saveNotebook(window, workspace, document, text, chooseName);
      if (document.file && document.file.path !== before) settings.addRecent([document.file.path]);
      return saved;
    },
    "notebook/change": ({ notebookId, change }) => workspace.get(notebookId).takeChange(change),
    "notebook/read-disk": ({ notebookId }) => workspace.get(notebookId).offerDiskText(),
    "notebook/accept-disk": ({ notebookId, digest }) => workspace.get(notebookId).acceptDiskText(digest),
    "notebook/ask-to-save": ({ notebookId }) => askToSave(window, workspace.get(notebookId).name),

    "file/choose": async ({ purpose, tabId }) =>
      workspace.open(await chooseFiles(window, folderOf(tabId), purpose)),
    "file/follow": ({ fileId }) => workspace.dataFile(fileId).live.start(),
    "tab/close": ({ tabId }) => workspace.close(tabId),

    "folder/list": async ({ tabId, path }) => listFolder(await resolveInFolder(folderOf(tabId), path)),
    "folder/open": async ({ tabId, path }) => workspace.open([await resolveInFolder(folderOf(tabId), path)]),
    "folder/close": () => workspace.closeFolder(),

    "kernel/start": ({ notebookId }) => workspace.get(notebookId).startKernel(),
    "kernel/run": ({ notebookId, ...request }) => workspace.get(notebookId).host.run(request),
    "kernel/stop": ({ notebookId }) => workspace.get(notebookId).host.kernel.stop(),
    "kernel/release-outputs": ({ notebookId, cellId }) =>
      workspace.get(notebookId).host.kernel.releaseOutputs(cellId),
    "kernel/watch": ({ notebookId, watch }) => workspace.get(notebookId).host.kernel.watch(watch),
    "kernel/value-info": ({ notebookId, path }) => workspace.get(notebookId).host.kernel.valueInfo(path),
    "kernel/edit": ({ notebookId, target, edit }) => workspace.get(notebookId).host.kernel.edit(target, edit),

    "values/read-typed": ({ text, dtype }) => readTyped(text, dtype),
    "values/read-clipboard": (destination) => readPaste(clipboard.readText(), destination),
    "values/text": ({ operand, names }) => tabSeparated(operand, names),
    "clipboard/write": ({ text }) => clipboard.writeText(text),

    "export/values": (payload) => exportValues(window, folderOf(payload.tabId), payload),
    "export/picture": (payload) => exportPicture(window, folderOf(payload.tabId), payload),
    "export/cancel": () => cancelExports(),

    "plot/sample": ({ chart, width, height }) => sampleChart(chart, width, height),
    "plot/raster": ({ image, width, height }) => sampleImage(image, width, height),
    "plot/picture": ({ figure, zoom }) => pictureOf(figure, zoom),

    "tensor/tile": ({ view }) => readTile(view),
    "tensor/statistics": ({ scanId, operand }) => scans.run(scanId, () => scanStatistics(operand)),
    "tensor/histogram": ({ scanId, operand, edges }) =>
      scans.run(scanId, () => scanHistogram(operand, edges)),
    "tensor/percentiles": ({ scanId, operand, fractions }) =>
      scans.run(scanId, () => scanPercentiles(operand, fractions)),
    "tensor/overview": ({ scanId, operand, binShape }) =>
      scans.run(scanId, () => scanOverview(operand, binShape)),
    "tensor/find-non-finite": ({ scanId, operand, after }) =>
      scans.run(scanId, () => findNonFinite(operand, after)),
    "tensor/difference": ({ scanId, operand, tolerance }) =>
      scans.run(scanId, () => scanDifference(operand, tolerance)),
    "tensor/scan-progress": ({ scanId }) => scans.progress(scanId),
    "tensor/cancel-scan": ({ scanId }) => scans.cancel(scanId),
    "tensor/versions": ({ storageIds }) => storageIds.map((id) => storageVersion(id) ?? null),
    "tensor/storage-bytes": ({ storageId }) => storageBytes(storageId) ?? null,
    "engine/status": () => engineStatus(),
  };
}
