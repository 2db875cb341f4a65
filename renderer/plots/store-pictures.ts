// Gives plots and large matrices the pictures that a file stores, while their values are still in memory.
import type { Figure } from "../../app/protocol/figure.ts";
import { isStorageGone } from "../scanning/scan.ts";
import { request } from "../state/bridge.ts";
import { findTab, showProblem, updateTab, useWindow } from "../state/store.ts";

/** A figure is drawn once it has lasted this long, so one that a loop keeps changing costs nothing. */
const REST_MILLISECONDS = 400;

interface Undrawn {
  readonly cellId: string;
  readonly displayId: number | undefined;
  readonly figure: Figure;
}

const drawings = new WeakMap<Figure, Promise<string | undefined>>();
const stored = new WeakSet<Figure>();

function draw(figure: Figure): Promise<string | undefined> {
  const drawing =
    drawings.get(figure) ??
    request("plot/picture", { figure, zoom: 1 }).catch((error: Error) => {
      if (!isStorageGone(error))
        showProblem(`A picture could not be drawn, so only its text will be saved. ${error.message}`);
      return undefined;
    });
  drawings.set(figure, drawing);
  return drawing;
}

function undrawnIn(notebookId: number): Undrawn[] {
  return (findTab(notebookId)?.notebook.cells ?? []).flatMap(({ id, outputs }) =>
    outputs.flatMap((output) =>
      "figure" in output && output.figure && !stored.has(output.figure)
        ? { cellId: id, displayId: output.displayId, figure: output.figure }
        : [],
    ),
  );
}

/** A display that was updated meanwhile gets the older picture, which is better than none until its own is drawn. */
async function store(notebookId: number, all: readonly Undrawn[]): Promise<void> {
  const pngs = await Promise.all(all.map(({ figure }) => draw(figure)));
  const cells = findTab(notebookId)?.notebook.cells ?? [];
  updateTab(notebookId, (tab) =>
    all.forEach(({ cellId, displayId, figure }, at) => {
      stored.add(figure);
      const index = cells.findIndex(({ id }) => id === cellId);
      const place = cells[index]?.outputs.findIndex(
        (output) =>
          "figure" in output &&
          (output.figure === figure || (displayId && output.displayId === displayId && !output.png)),
      );
      if (pngs[at] && place >= 0) Object.assign(tab.notebook.cells[index].outputs[place], { png: pngs[at] });
    }),
  );
}

/** Settles once the notebook's outputs have their pictures. */
export function storePictures(notebookId: number): Promise<void> {
  return store(notebookId, undrawnIn(notebookId));
}

export function keepStoringPictures(): void {
  const seen = new WeakSet<Figure>();
  let timer: number | undefined;
  const lookSoon = (): void => void (timer ??= setTimeout(look, REST_MILLISECONDS));
  const look = (): void => {
    timer = undefined;
    for (const { file } of useWindow.getState().tabs) {
      for (const undrawn of undrawnIn(file.notebookId)) {
        if (!seen.has(undrawn.figure)) lookSoon();
        else if (!drawings.has(undrawn.figure)) void store(file.notebookId, [undrawn]);
        seen.add(undrawn.figure);
      }
    }
  };
  useWindow.subscribe(lookSoon);
}
