import { between } from "./geometry/moves.ts";
import type { Scene } from "./geometry/scene.ts";

const STEP_MILLISECONDS = 130;
const LONGEST_MILLISECONDS = 280;

/** Eases what is drawn towards a camera whose zoom has changed. Scrolling is followed at once. */
export class ZoomAnimation {
  #drawn: Scene | undefined;
  #zoom = 0;
  #animation: { from: Scene; start: number; duration: number } | undefined;

  /** Gives `target` itself once it has arrived. */
  step(target: Scene, now: number): Scene {
    const { layout, camera } = target;
    if (this.#drawn?.layout !== layout) this.#animation = undefined;
    else if (camera.zoom !== this.#zoom && !matchMedia("(prefers-reduced-motion)").matches) {
      const doublings = Math.abs(Math.log2(camera.zoom / this.#drawn.camera.zoom));
      const duration = Math.min(STEP_MILLISECONDS + 25 * doublings, LONGEST_MILLISECONDS);
      // A pinch starts a new animation in every frame, and would never move unless each began one frame ago.
      this.#animation = { from: this.#drawn, start: now - 16, duration };
    }
    this.#zoom = camera.zoom;
    const animation = this.#animation;
    const left = animation ? 1 - (now - animation.start) / animation.duration : 0;
    this.#drawn = animation && left > 0 ? between(animation.from, target, 1 - left ** 3) : target;
    return this.#drawn;
  }
}
