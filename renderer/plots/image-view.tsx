import { PanelRightOpen } from "lucide-react";
import { type PointerEvent, type ReactNode, useLayoutEffect, useRef, useState } from "react";
import { imageSize } from "../../app/drawing/image-size.ts";
import { imageTicks, LEAST_RAMP_HEIGHT } from "../../app/drawing/side-ticks.ts";
import { exactText } from "../../app/text/numbers.ts";
import type { Image } from "../../app/protocol/figure.ts";
import { partOf, wholeSpan } from "../../app/protocol/slicing.ts";
import { request } from "../state/bridge.ts";
import { Button } from "../ui/button.tsx";
import { clamp } from "../ui/clamp.ts";
import { shapeText } from "../ui/format.ts";
import { useInnerSize } from "../ui/use-inner-size.ts";
import { ColourRamp } from "./colour-ramp.tsx";
import { PlotNotes } from "./plot-notes.tsx";
import { SavePicture } from "./save-picture.tsx";
import { useReading } from "./use-reading.ts";

const MOST_HEIGHT = 336;
const MOST_WIDTH = 1024;
/** For the rows' indices and the colour bar. */
const SIDE_WIDTH = 150;

async function pixelText({ view }: Image, place: readonly number[]): Promise<string> {
  const values = await request("tensor/tile", {
    view: partOf(view, [...place, ...view.shape.slice(2).map(wholeSpan)]),
  });
  return `[${place.join(", ")}] = ${[...values].map((value) => exactText(value, view.dtype)).join(", ")}`;
}

interface ImageViewProps {
  readonly image: Image;
  readonly isNear: boolean;
  readonly onInspect: () => void;
}

export function ImageView({ image, isNear, onInspect }: ImageViewProps): ReactNode {
  const { shape, dtype } = image.view;
  const body = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const availableWidth = useInnerSize(body)?.width;
  const size = imageSize(
    shape,
    clamp((availableWidth ?? MOST_WIDTH) - SIDE_WIDTH, 1, MOST_WIDTH),
    MOST_HEIGHT,
  );
  const [width, height] = [size.width, size.height].map((side) =>
    Math.min(MOST_WIDTH, Math.round(side * devicePixelRatio)),
  );
  const reading = useReading(isNear && availableWidth ? { image, width, height } : undefined, (asked) =>
    request("plot/raster", asked),
  );
  const raster = reading.value;
  const ticks = imageTicks(shape, size);
  const [pointed, setPointed] = useState<{ down: number; across: number }>();
  const place =
    pointed &&
    [pointed.down, pointed.across].map((share, axis) =>
      clamp(Math.floor(share * shape[axis]), 0, shape[axis] - 1),
    );
  const readout = useReading(place && { image, place }, (asked) => pixelText(asked.image, asked.place)).value;

  useLayoutEffect(() => {
    if (!raster) return;
    const { width, height, pixels } = raster;
    Object.assign(canvas.current!, { width, height });
    canvas
      .current!.getContext("2d")!
      .putImageData(new ImageData(new Uint8ClampedArray(pixels.slice().buffer), width), 0, 0);
  }, [raster]);

  const point = ({ nativeEvent: { offsetX, offsetY } }: PointerEvent): void =>
    setPointed({ down: offsetY / size.height, across: offsetX / size.width });

  return (
    <>
      <header>
        {image.title && <strong>{image.title}</strong>}
        <span className="plot-facts">{(place && readout) ?? `${shapeText(shape)} ${dtype}`}</span>
        <SavePicture figure={image} />
        <Button icon={PanelRightOpen} label="Show in the inspector" onClick={onInspect} />
      </header>
      <div ref={body} className="plot-image" aria-busy={!reading.isCurrent}>
        <div className="plot-rows" role="group" aria-label="Rows" style={{ height: size.height }}>
          {ticks.rows.map(({ text, fraction }) => (
            <span key={text} style={{ top: fraction * size.height }}>
              {text}
            </span>
          ))}
        </div>
        <canvas
          ref={canvas}
          style={size}
          onClick={onInspect}
          onPointerMove={point}
          onPointerLeave={() => setPointed(undefined)}
        />
        <div className="plot-columns" role="group" aria-label="Columns">
          {ticks.columns.map(({ text, fraction }) => (
            <span key={text} style={{ left: fraction * size.width }}>
              {text}
            </span>
          ))}
        </div>
        {raster?.ramp && <ColourRamp ramp={raster.ramp} height={Math.max(size.height, LEAST_RAMP_HEIGHT)} />}
      </div>
      <PlotNotes notes={raster?.notes ?? []} problem={reading.problem} />
    </>
  );
}
