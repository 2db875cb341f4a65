import type { Cell, CellOutput } from "../../app/notebook/notebook.ts";
import type { Figure } from "../../app/protocol/figure.ts";

const DRAW_EVERY_MILLISECONDS = 5000;

export interface Painter {
  /** Gives a PNG in base64. */
  readonly draw: (figure: Figure) => Promise<string>;
  readonly onDrawn: (cellId: string) => void;
}

interface LivePlot {
  readonly firstFigure: Figure;
  png?: string;
  /** As from `Date.now()`. Infinite while it is being drawn. */
  nextDrawing: number;
}

/** The page draws a plot only once it is at rest. This keeps a recent picture of those that a loop is still changing. */
export class LivePictures {
  readonly #painter: Painter;
  /** By cell, and then by run and display. */
  readonly #plots = new Map<string, Map<string, LivePlot>>();

  constructor(painter: Painter) {
    this.#painter = painter;
  }

  /** The cell's outputs, with the latest picture there is for each plot that has none. */
  outputsOf({ id, executionCount, outputs }: Cell): CellOutput[] {
    const earlier = this.#plots.get(id);
    const plots = new Map<string, LivePlot>();
    this.#plots.set(id, plots);
    return outputs.map((output) => {
      if (output.kind !== "plot" || output.png || output.displayId === undefined) return output;
      const key = `${executionCount} ${output.displayId}`;
      const plot = earlier?.get(key) ?? { firstFigure: output.figure, nextDrawing: 0 };
      plots.set(key, plot);
      if (output.figure !== plot.firstFigure && Date.now() >= plot.nextDrawing)
        void this.#draw(id, plot, output.figure);
      return { ...output, png: plot.png };
    });
  }

  forget(cellId: string): void {
    this.#plots.delete(cellId);
  }

  async #draw(cellId: string, plot: LivePlot, figure: Figure): Promise<void> {
    plot.nextDrawing = Infinity;
    // Its values may be gone by now, and then the picture before it stays.
    plot.png = await this.#painter.draw(figure).catch(() => plot.png);
    plot.nextDrawing = Date.now() + DRAW_EVERY_MILLISECONDS;
    this.#painter.onDrawn(cellId);
  }
}
