import { useEffectEvent, useLayoutEffect } from "react";
import { createStore, useStore } from "zustand";
import { type Position, sizeOf, type Slicing } from "../../../app/protocol/slicing.ts";
import { valueTypeOf } from "../../../app/protocol/view-geometry.ts";
import type { Axes } from "../../state/coordinates.ts";
import type { Watched } from "../../state/shown.ts";
import type { Point, Size } from "../../ui/use-inner-size.ts";
import type { InspectionStore } from "../inspection.ts";
import { type Camera, CAMERA, CHARACTERS, STRETCH } from "./camera.ts";
import type { Colouring } from "./drawing/colouring.ts";
import type { Frame } from "./frame.ts";
import { type Layout, layOut } from "./geometry/layout.ts";
import { type Scene, sceneOf } from "./geometry/scene.ts";
import { hasCoordinates, headerCharacters, mayTurnNames, originFor } from "./headers.ts";
import { cellFontOf, charactersFor, numbersIn } from "./numbers.ts";
import { openingZoom, opensStretched, physicalAspect } from "./opening.ts";
import type { CanvasStyle } from "./style.ts";
import { coverOf } from "./tiles/cover.ts";
import { readSample, samplePlans } from "./tiles/sample.ts";
import { TileStore } from "./tiles/tile-store.ts";
import { readTile } from "./tiles/tile.ts";
import { binFor, isExact, tilesFor, wholeTile } from "./tiles/tiling.ts";
import { ZoomAnimation } from "./zoom-animation.ts";

/** Kept clear on the right and below, for the scroll bars. */
export const MARGIN_PIXELS = 12;
const READ_AHEAD_PIXELS = 400;
/** React is given a frame only once the view has been still this long, so that scrolling causes no renders. */
const REST_MILLISECONDS = 60;

export interface StageInputs {
  readonly store: InspectionStore;
  readonly tensor: Watched;
  readonly axes: Axes;
  readonly slicing: Slicing;
  readonly style: CanvasStyle;
  readonly colouring: Colouring;
  readonly size: Size;
}

/** What React shows. */
export interface StageState {
  readonly frame?: Frame;
  /** Where the pointer is, from the corner of the cells. */
  readonly pointer?: Point;
}

/** Turns an inspection into frames, outside React: it asks for the tiles in view and tells its listeners to draw. */
export class Stage {
  readonly tiles = new TileStore(readTile, () => this.#schedule());
  readonly wholeTiles = new TileStore(readTile, () => this.#schedule());
  readonly state = createStore<StageState>(() => ({}));
  /** As last drawn. */
  frame: Frame | undefined;

  readonly #samples = new TileStore(readSample, () => this.#schedule());
  readonly #listeners = new Set<(frame: Frame) => void>();
  readonly #zoomAnimation = new ZoomAnimation();
  #inputs: StageInputs | undefined;
  #physicalAspect: number | undefined;
  #layout: { key: string; layout: Layout } | undefined;
  #unsubscribe: (() => void) | undefined;
  #density: MediaQueryList | undefined;
  #isScheduled = false;
  #rest: ReturnType<typeof setTimeout> | undefined;

  get store(): InspectionStore {
    return this.#inputs!.store;
  }

  /** Where the view is, or will be once a zoom's animation ends. */
  get scene(): Scene {
    const { store, tensor, axes, slicing, style, size } = this.#inputs!;
    const labelling = { slicing, axes };
    const header = mayTurnNames(labelling) ? 0 : headerCharacters(labelling, "column");
    const inspection = store.getState();
    const characters = Math.max(
      CHARACTERS.of(inspection) ?? 0,
      hasCoordinates(labelling, "column") ? header : header - 1,
      charactersFor([], valueTypeOf(tensor.operand)),
    );
    const isStretched =
      STRETCH.of(inspection) ??
      (style.suitsMatrices && opensStretched(inspection.shape, slicing, this.#physicalAspect));
    const aspect = isStretched ? "stretched" : (this.#physicalAspect ?? 1);
    const origin = originFor(labelling, style, size);
    const viewport = {
      width: Math.max(1, size.width - origin.x - MARGIN_PIXELS),
      height: Math.max(1, size.height - origin.y - MARGIN_PIXELS),
    };
    const settings = [sizeOf(slicing), viewport, characters, devicePixelRatio, aspect] as const;
    const key = JSON.stringify(settings);
    if (this.#layout?.key !== key || this.#layout.layout.style !== style)
      this.#layout = { key, layout: layOut(style, ...settings) };
    const { layout } = this.#layout;
    const camera = CAMERA.of(inspection) ?? { top: 0, left: 0, zoom: openingZoom(layout, tensor, labelling) };
    return sceneOf(layout, { ...camera, characters });
  }

  update(inputs: StageInputs): void {
    if (inputs.store !== this.#inputs?.store) {
      this.#unsubscribe?.();
      this.#unsubscribe = inputs.store.subscribe((now, before) => {
        if (now.viewStates !== before.viewStates) this.#schedule();
      });
    }
    this.#inputs = inputs;
    this.#physicalAspect = physicalAspect(inputs.axes, inputs.slicing);
    // The first read need not wait for a frame.
    this.#want(this.scene);
    this.#schedule();
  }

  close(): void {
    this.#unsubscribe?.();
    this.#inputs = undefined;
    this.tiles.cancel();
    this.wholeTiles.cancel();
    this.#samples.cancel();
    clearTimeout(this.#rest);
    if (this.#density) this.#density.onchange = null;
  }

  /** Returns the function that unsubscribes. */
  onFrame(listener: (frame: Frame) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  move(camera: Camera): void {
    CAMERA.set(this.store, camera);
  }

  /** A pixel of an image is selected with all its channels. */
  select(anchor: Position, focus: Position): void {
    const { channels } = this.scene.layout;
    const selection =
      channels > 1
        ? { anchor: { ...anchor, layer: channels - 1 }, focus: { ...focus, layer: 0 } }
        : { anchor, focus };
    this.store.setState({ selection });
  }

  #schedule(): void {
    if (this.#isScheduled) return;
    this.#isScheduled = true;
    requestAnimationFrame((now) => {
      this.#isScheduled = false;
      if (this.#inputs) this.#draw(this.#inputs, now);
    });
  }

  #want(scene: Scene): void {
    const { store, tensor, slicing } = this.#inputs!;
    this.tiles.isPlaying = this.wholeTiles.isPlaying = store.getState().playing;
    const bin = binFor(scene);
    const plans = tilesFor(scene, bin);
    const hasGaps = !isExact(bin) && plans.some(({ key }) => !this.tiles.get(key));
    // It is asked for first, so that it does not wait behind the scans that it stands in for.
    this.#samples.want(
      tensor,
      slicing,
      hasGaps && !this.tiles.isCancelled ? samplePlans(scene.layout.size) : [],
    );
    this.tiles.want(tensor, slicing, plans, cellFontOf(scene) ? tilesFor(scene, bin, READ_AHEAD_PIXELS) : []);
    // The minimap reads every element, so the first numbers go before it. A fitted picture may share its scan.
    const isWaiting = this.tiles.all().length === 0 && isExact(bin);
    this.wholeTiles.want(tensor, slicing, isWaiting ? [] : [wholeTile(scene.layout.size)]);
  }

  /** Widens the columns, of linked views too, when the tiles in view hold longer numbers than any before. */
  #widenColumns({ tensor }: StageInputs): void {
    const { scene } = this;
    const bin = binFor(scene);
    if (!isExact(bin)) return;
    const tiles = tilesFor(scene, bin).flatMap(({ key }) => this.tiles.get(key) ?? []);
    const characters = charactersFor(tiles, valueTypeOf(tensor.operand));
    if (characters > scene.camera.characters) CHARACTERS.set(this.store, characters);
  }

  #draw(inputs: StageInputs, now: number): void {
    const { tensor, axes, style, colouring, size } = inputs;
    this.#want(this.scene);
    this.#widenColumns(inputs);
    const target = this.scene;
    const scene = this.#zoomAnimation.step(target, now);
    if (scene !== target) this.#schedule();

    const ratio = devicePixelRatio;
    // Moving to a display of another density changes no size.
    if (ratio !== this.frame?.ratio) {
      this.#density = matchMedia(`(resolution: ${ratio}dppx)`);
      this.#density.onchange = () => this.#schedule();
    }
    const bin = binFor(scene);
    const labelling = { slicing: this.tiles.slicing, axes };
    const whole = this.wholeTiles.get(wholeTile(scene.layout.size).key);
    const [standIn] = [this.wholeTiles, this.#samples]
      .filter(({ slicing }) => JSON.stringify(slicing) === JSON.stringify(labelling.slicing))
      .flatMap((tiles) => (tiles === this.wholeTiles ? (whole ?? []) : tiles.all().slice(-1)));
    const cellFont = cellFontOf(scene);
    const cover = coverOf(this.tiles, tilesFor(scene, bin), cellFont ? undefined : standIn);
    const numbers = cellFont
      ? numbersIn(scene, [...cover.tiles, ...cover.placeholders], valueTypeOf(tensor.operand), cellFont)
      : [];
    const frame = {
      scene,
      origin: originFor(labelling, style, size),
      ratio,
      labelling,
      colouring,
      cover,
      cellFont,
      numbers,
      whole,
      size,
    };

    const before = this.frame?.scene;
    this.frame = frame;
    for (const listener of this.#listeners) listener(frame);
    const publish = (): void => {
      this.#rest = undefined;
      this.state.setState({ frame: this.frame });
    };
    const isMoving =
      before?.layout === scene.layout && JSON.stringify(before.camera) !== JSON.stringify(scene.camera);
    if (isMoving) {
      clearTimeout(this.#rest);
      this.#rest = setTimeout(publish, REST_MILLISECONDS);
    } else if (this.#rest === undefined) publish();
  }
}

/** Calls `draw` for every frame. It changes the DOM directly, so React does not render. */
export function useEveryFrame(stage: Stage, draw: (frame: Frame) => void): void {
  const drawNow = useEffectEvent(draw);
  useLayoutEffect(() => stage.onFrame((frame) => drawNow(frame)), [stage]);
  useLayoutEffect(() => stage.frame && drawNow(stage.frame));
}

/** The last frame in which the view stood still. */
export function useRestingFrame(stage: Stage): Frame | undefined {
  return useStore(stage.state, (state) => state.frame);
}
