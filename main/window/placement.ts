// Where the window was at the last quit, kept in window.json.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { writeWholeSync } from "../../app/formats/io/replacement.ts";

const FILE_NAME = "window.json";

const schema = z.object({
  version: z.literal(1),
  x: z.int(),
  y: z.int(),
  width: z.int().positive(),
  height: z.int().positive(),
  isMaximized: z.boolean(),
});

export type Placement = Omit<z.infer<typeof schema>, "version">;
type Area = Omit<Placement, "isMaximized">;

export function readPlacement(userDataFolder: string): Placement | undefined {
  try {
    return schema.parse(JSON.parse(readFileSync(join(userDataFolder, FILE_NAME), "utf8")));
  } catch {
    return undefined;
  }
}

export function writePlacement(userDataFolder: string, placement: Placement): void {
  try {
    const text = JSON.stringify({ version: 1, ...placement });
    writeWholeSync(join(userDataFolder, FILE_NAME), text, { durable: false });
  } catch {
    // The window has closed, and the next one opens at the usual size.
  }
}

function overlapOf(a: Area, b: Area): number {
  const width = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const height = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return Math.max(0, width) * Math.max(0, height);
}

/** Moves and shrinks it onto the screen that has most of it, or else onto the first. */
export function onScreen(window: Area, screens: readonly Area[]): Area {
  const screen = screens.reduce((best, each) =>
    overlapOf(window, each) > overlapOf(window, best) ? each : best,
  );
  const [width, height] = [Math.min(window.width, screen.width), Math.min(window.height, screen.height)];
  return {
    x: Math.max(screen.x, Math.min(window.x, screen.x + screen.width - width)),
    y: Math.max(screen.y, Math.min(window.y, screen.y + screen.height - height)),
    width,
    height,
  };
}
