import { createStore } from "zustand";
import { type Position, sizeOf, type Slicing } from "../../../app/protocol/slicing.ts";
import { valueTypeOf } from "../../../app/protocol/view-geometry.ts";
import type { Watched } from "../../state/shown.ts";
import type { Size } from "../../ui/use-inner-size.ts";
import type { InspectionStore } from "../inspection.ts";
import { type Camera, CAMERA } from "./camera.ts";
import type { Colouring } from "./drawing/colouring.ts";
import type { Frame } from "./frame.ts";
import { Glide } from "./geometry/glide.ts";
import { type Layout, layOut } from "./geometry/layout.ts";
import { scrolled } from "./geometry/moves.ts";
import { type Point, type Scene, sceneOf } from "./geometry/scene.ts";
import { headerCharacters, namesAlong, originFor } from "./headers.ts";
import { charactersFor, letteringOf, numbersIn } from "./numbers.ts";
import type { CanvasStyle } from "./style.ts";
import { coverOf } from "./tiles/cover.ts";
import { TileStore } from "./tiles/tile-store.ts";
import { readTile } from "./tiles/tile.ts";
import { binFor, isExact, tilesFor, wholeTile } from "./tiles/tiling.ts";

/** Kept clear on the right and below, for the scroll bars. */
const MARGIN_PIXELS = 12;
const READ_AHEAD_PIXELS = 400;
/** React hears of a moving view only once it has been still this long. */
const REST_MILLISECONDS = 60;

export interface StageInputs {
  readonly store: InspectionStore;
  readonly tensor: Watched;
  readonly slicing: Slicing;
  readonly style: CanvasStyle;
  readonly colouring: Colouring;
  readonly size: Size;
}

/** What React shows. */
export interface Report {
  readonly frame?: Frame;
  /** Where the pointer is, from the corner of the cells. */
  readonly pointer?: Point;
}

/** Turns an inspection into frames, outside React: it asks for the tiles in view and tells its listeners to draw. */
export class Stage {
  readonly tiles = new TileStore(readTile, () => this.#schedule());
  readonly wholeTiles = new TileStore(readTile, () => this.#schedule());
  readonly report = createStore<Report>(() => ({}));
  /** As last drawn. */
  frame: Frame | undefined;

  readonly #listeners = new Set<(frame: Frame) => void>();
  readonly #glide = new Glide();
  #inputs: StageInputs | undefined;
  #layout: { key: string; layout: Layout } | undefined;
  #unsubscribe: (() => void) | undefined;
  #density: MediaQueryList | undefined;
  #isScheduled = false;
  #rest: ReturnType<typeof setTimeout> | undefined;

  get store(): InspectionStore {
    return this.#inputs!.store;
  }

  /** Where the view is, or is gliding to. */
  get scene(): Scene {
    const { store, tensor, slicing, style, size } = this.#inputs!;
    const naming = { slicing, columns: tensor.columns };
    const named = namesAlong(naming, "column") ? headerCharacters(naming, "column", 16) : 0;
    const camera = CAMERA.of(store.getState()) ?? {
      top: 0,
      left: 0,
      zoom: style.zoom,
      characters: Math.max(
        named || headerCharacters(naming, "column", 0) - 1,
        charactersFor([], valueTypeOf(tensor.operand)),
      ),
    };
    const origin = originFor(naming, style);
    const viewport = {
      width: Math.max(1, size.width - origin.x - MARGIN_PIXELS),
      height: Math.max(1, size.height - origin.y - MARGIN_PIXELS),
    };
    const settings = [sizeOf(slicing), viewport, camera.characters, devicePixelRatio] as const;
    const key = JSON.stringify(settings);
    if (this.#layout?.key !== key || this.#layout.layout.style !== style)
      this.#layout = { key, layout: layOut(style, ...settings) };
    return sceneOf(this.#layout.layout, camera);
  }

  update(inputs: StageInputs): void {
    if (inputs.store !== this.#inputs?.store) {
      this.#unsubscribe?.();
      this.#unsubscribe = inputs.store.subscribe((now, before) => {
        if (CAMERA.of(now) !== CAMERA.of(before)) this.#schedule();
      });
    }
    this.#inputs = inputs;
    // The first read need not wait for a frame.
    this.#want(this.scene);
    this.#schedule();
  }

  close(): void {
    this.#unsubscribe?.();
    this.#inputs = undefined;
    this.tiles.cancel();
    this.wholeTiles.cancel();
    clearTimeout(this.#rest);
    if (this.#density) this.#density.onchange = null;
  }

  /** Gives the way to stop listening. */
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
    this.tiles.want(
      tensor,
      slicing,
      plans,
      letteringOf(scene) ? tilesFor(scene, bin, READ_AHEAD_PIXELS) : [],
    );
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
    if (characters > scene.camera.characters) this.move({ ...scrolled(scene, 0, 0), characters });
  }

  #draw(inputs: StageInputs, now: number): void {
    const { tensor, style, colouring, size } = inputs;
    this.#want(this.scene);
    this.#widenColumns(inputs);
    const target = this.scene;
    const scene = this.#glide.step(target, now);
    if (scene !== target) this.#schedule();

    const ratio = devicePixelRatio;
    // Moving to a display of another density changes no size.
    if (ratio !== this.frame?.ratio) {
      this.#density = matchMedia(`(resolution: ${ratio}dppx)`);
      this.#density.onchange = () => this.#schedule();
    }
    const bin = binFor(scene);
    const naming = { slicing: this.tiles.slicing, columns: tensor.columns };
    const whole = this.wholeTiles.get(wholeTile(scene.layout.size).key);
    const isSameSlice = JSON.stringify(this.wholeTiles.slicing) === JSON.stringify(naming.slicing);
    const lettering = letteringOf(scene);
    const cover = coverOf(this.tiles, tilesFor(scene, bin), isSameSlice && !lettering ? whole : undefined);
    const numbers = lettering
      ? numbersIn(scene, [...cover.tiles, ...cover.standIns], valueTypeOf(tensor.operand), lettering)
      : [];
    const frame = {
      scene,
      origin: originFor(naming, style),
      ratio,
      naming,
      colouring,
      bin,
      cover,
      lettering,
      numbers,
      whole,
      size,
    };

    const before = this.frame?.scene;
    this.frame = frame;
    for (const listener of this.#listeners) listener(frame);
    const publish = (): void => {
      this.#rest = undefined;
      this.report.setState({ frame: this.frame });
    };
    const isMoving =
      before?.layout === scene.layout && JSON.stringify(before.camera) !== JSON.stringify(scene.camera);
    if (isMoving) {
      clearTimeout(this.#rest);
      this.#rest = setTimeout(publish, REST_MILLISECONDS);
    } else if (this.#rest === undefined) publish();
  }
}
