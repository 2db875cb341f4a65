import { torch } from "../../library/torch.ts";
import { isFloating } from "../../protocol/dtype.ts";
import type { Skipped } from "../../protocol/figure.ts";
import { isPlainObject } from "../../torch/members.ts";
import type { PublicTensor } from "../../torch/methods.ts";
import type { Drawn } from "./handle.ts";
import { chosenColour, type HIST_OPTIONS, type Read } from "./options.ts";
import { columnsOf, type Named, namedIn, relabelled, tensorOf } from "./values.ts";

type Options = Read<typeof HIST_OPTIONS>;

const MOST_AUTOMATIC_BINS = 100;
/** Values are binned in pieces, so that the temporaries stay small. */
const PIECE = 1 << 20;

/** A table has a histogram for each column. Any other tensor has one of all its elements. */
function groupsOf(data: unknown): Named[] {
  if (isPlainObject(data)) return namedIn(data, (value, name) => tensorOf(value, name).flatten());
  const tensor = tensorOf(data, "the values");
  return tensor.columns ? columnsOf(tensor) : [{ label: "", values: tensor.flatten() }];
}

/** The values that the axis has a place for, in float64. The others are added to `skipped`. */
function* piecesOf(
  values: PublicTensor,
  isLog: boolean,
  skipped?: Record<keyof Skipped, number>,
): Generator<PublicTensor> {
  for (let start = 0; start < values.numel(); start += PIECE) {
    const piece = values.narrow(0, start, Math.min(PIECE, values.numel() - start)).double();
    const isFinite = piece.isfinite();
    const finite = Number(isFinite.all()) ? piece : piece.maskedSelect(isFinite);
    const placed = isLog ? finite.maskedSelect(finite.gt(0)) : finite;
    if (skipped) {
      const nan = finite === piece ? 0 : Number(piece.isnan().sum());
      skipped.nan += nan;
      skipped.infinite += piece.numel() - finite.numel() - nan;
      skipped.nonPositive += finite.numel() - placed.numel();
    }
    if (placed.numel() > 0) yield placed;
  }
}

function edgesFor(
  groups: readonly Named[],
  [least, most]: number[],
  { bins, range, xscale }: Options,
): number[] {
  const isLog = xscale === "log";
  let [low, high] = [range?.[0] ?? least, range?.[1] ?? most];
  if (isLog && low <= 0)
    throw new RangeError(`expected range to be above zero on a logarithmic axis, but it starts at ${low}`);
  const isWhole = groups.every(({ values }) => !isFloating(values.dtype));
  if (isWhole && !bins && !range && !isLog && high - low < 256 && Math.max(-low, high) < 2 ** 52) {
    return Array.from({ length: high - low + 2 }, (_, edge) => low + edge - 0.5);
  }
  if (low >= high) {
    const middle = range?.[0] ?? high;
    const reach = isLog ? middle / 2 : Math.max(0.5, Math.abs(middle) / 1000);
    [low, high] = [
      range?.[0] ?? Math.max(middle - reach, -Number.MAX_VALUE),
      range?.[1] ?? Math.min(middle + reach, Number.MAX_VALUE),
    ];
  }
  const largest = Math.max(0, ...groups.map(({ values }) => values.numel()));
  const count = bins ?? Math.min(MOST_AUTOMATIC_BINS, Math.max(10, Math.ceil(2 * Math.cbrt(largest))));
  const step = high / count - low / count;
  const edgeAt = (at: number): number =>
    isLog ? low ** (1 - at / count) * high ** (at / count) : 2 * (low / 2 + at * (step / 2));
  return Array.from({ length: count + 1 }, (_, at) =>
    at === 0 ? low : at === count ? high : Math.min(edgeAt(at), high),
  );
}

/** As NumPy counts: a bin holds its lower edge, and the last one its upper edge too. */
function heightsOf(values: PublicTensor, edges: PublicTensor, { density, xscale }: Options): PublicTensor {
  const bins = edges.numel() - 1;
  const slots = torch.zeros([bins + 2], { dtype: "float64" });
  for (const piece of piecesOf(values, xscale === "log")) {
    slots.add_(torch.searchsorted(edges, piece, { right: true }).bincount({ minlength: bins + 2 }));
    slots.select(0, bins).add_(piece.eq(edges.select(0, bins)).sum());
  }
  slots.select(0, bins + 1).fill_(0);
  const counts = slots.narrow(0, 1, bins);
  if (density)
    counts.div_(Number(counts.sum()) || 1).div_(edges.narrow(0, 1, bins).sub(edges.narrow(0, 0, bins)));
  return slots.narrow(0, 1, bins + 1);
}

/** Counts now, so it keeps none of the values. All its series share their bins. */
export function histogram(data: unknown, options: Options): Drawn {
  const { bins: _bins, range: _range, density: _density, labels, color, ...axes } = options;
  const groups = relabelled(groupsOf(data), labels);
  const skipped = { nan: 0, infinite: 0, nonPositive: 0 };
  let [least, most] = [Infinity, -Infinity];
  for (const { values } of groups) {
    for (const piece of piecesOf(values, axes.xscale === "log", skipped)) {
      least = Math.min(least, Number(piece.amin()));
      most = Math.max(most, Number(piece.amax()));
    }
  }
  const edges = torch.tensor(edgesFor(groups, least <= most ? [least, most] : [1, 1], options), {
    dtype: "float64",
  });
  const heights = groups.map(({ values }) => heightsOf(values, edges, options));
  const series = groups.map(({ label }, index) => ({
    label,
    x: edges.cdata,
    y: heights[index].cdata,
    ...chosenColour(color, index),
  }));
  return { figure: { kind: "hist", ...axes, series, skipped }, keep: [edges, heights] };
}
