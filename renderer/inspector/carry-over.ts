// What a tensor takes over from those that were shown before it in the same tab.
import { CAMERA, STRETCH } from "./canvas/camera.ts";
import { isSmall } from "./canvas/opening.ts";
import type { Inspection, InspectionStore } from "./inspection.ts";
import type { InspectorView } from "./views/view.ts";

/** A tensor that grows in a loop is of a new kind in each step. */
const MOST_KINDS = 200;

/** The zoom that the user last chose. A small tensor has no say, since it is all in view at almost any. */
interface ZoomChoice {
  readonly view: InspectorView;
  readonly zoom: number | undefined;
  readonly isStretched: boolean | undefined;
}

function choiceIn(inspection: Inspection): ZoomChoice {
  return { view: inspection.view, zoom: CAMERA.of(inspection)?.zoom, isStretched: STRETCH.of(inspection) };
}

/** One for each notebook and data file. */
export class CarryOver {
  /** The tensor of each kind that was shown last, and the choice that it has taken in. */
  readonly #latest = new Map<string, { store: InspectionStore; choice: ZoomChoice | undefined }>();
  #choice: ZoomChoice | undefined;

  /** How the last tensor of a kind was left. Those of one kind have one shape, and open on the same slice. */
  lastOf(kind: string): InspectionStore | undefined {
    return this.#latest.get(kind)?.store;
  }

  /** Gives a store that nothing shows yet any zoom chosen since its kind was last shown. A table keeps to its numbers. */
  adopt(kind: string, store: InspectionStore, isTable: boolean): void {
    const hasSay = ({ slicing }: Inspection): boolean => !isTable && !isSmall(slicing);
    const [choice, opened] = [this.#choice, store.getState()];
    if (choice?.view === opened.view && choice !== this.#latest.get(kind)?.choice && hasSay(opened)) {
      const { zoom, isStretched } = choice;
      if (zoom !== undefined)
        CAMERA.set(store, { top: 0, left: 0, characters: 0, ...CAMERA.of(opened), zoom });
      STRETCH.set(store, isStretched);
    }
    const latest = { store, choice };
    this.#latest.delete(kind);
    this.#latest.set(kind, latest);
    if (this.#latest.size > MOST_KINDS) this.#latest.delete(this.#latest.keys().next().value!);
    store.subscribe((now, before) => {
      const [next, last] = [choiceIn(now), choiceIn(before)];
      if (!hasSay(now) || (next.zoom === last.zoom && next.isStretched === last.isStretched)) return;
      this.#choice = latest.choice = next;
    });
  }
}
