import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { fingerprint } from "./fingerprint.js";
import { inBuild, inRoot } from "./paths.js";
import { ensure } from "./step.js";

export const iconSource = inRoot("main/window/icon.svg");

/** In pixels. macOS makes its own sizes from the largest. */
export const iconSizes = [16, 24, 32, 48, 64, 128, 256, 512, 1024];

/** @type {(size: number) => string} */
export const iconFile = (size) => inRoot("dist/icons", `${size}.png`);

export function drawIcons() {
  return ensure(
    {
      title: "Drawing the icons",
      stamp: inBuild("stamps/icons"),
      fingerprint: fingerprint(iconSizes, [iconSource]),
      outputs: iconSizes.map(iconFile),
    },
    async () => {
      // Not at the top, since set-up runs before npm's packages are there.
      const { initWasm, Resvg } = await import("@resvg/resvg-wasm");
      await initWasm(readFileSync(inRoot("node_modules/@resvg/resvg-wasm/index_bg.wasm")));
      mkdirSync(inRoot("dist/icons"), { recursive: true });
      for (const size of iconSizes) {
        const drawing = new Resvg(readFileSync(iconSource), { fitTo: { mode: "width", value: size } });
        writeFileSync(iconFile(size), drawing.render().asPng());
      }
    },
  );
}
