import { type ReactNode, useMemo } from "react";
import type { Spectrum } from "../../../app/protocol/spectrum.ts";
import { countText, tickText } from "../../../app/text/numbers.ts";
import { ENERGY_SHARES, type Gap, ranksOf } from "./ranks.ts";
import { SpectrumPlot } from "./spectrum-plot.tsx";

/** A smaller ratio between two neighbours is no step in the plot. */
const LEAST_GAP = 2;
const LEAST_RANK_ENERGY = 0.8;

function gapText({ after, ratio, energy, isFinal }: Gap): string {
  if (ratio === Infinity) return `Rank ${countText(after)}, then zeros`;
  const factor = `${isFinal ? "" : "about "}${tickText(ratio, 2)}×`;
  // A few spikes on a matrix that has much else in it, such as one outlying column, do not give it their rank.
  return `${energy < LEAST_RANK_ENERGY ? "Top" : "Rank"} ${countText(after)}, then a drop of ${factor}`;
}

export function SpectrumFindings({ spectrum }: { readonly spectrum: Spectrum }): ReactNode {
  const ranks = useMemo(() => ranksOf(spectrum), [spectrum]);
  const { values, finalCount, norm, shape } = spectrum;
  if (norm === 0) return <p>Rank 0: every element is zero.</p>;
  const gap = ranks.gap && ranks.gap.ratio >= LEAST_GAP ? ranks.gap : undefined;
  const { effective, numerical, forEnergy } = ranks;
  // What lies past a drop is mostly rounding, yet there is so much of it that it adds to the rank of the whole.
  const signal = gap && gap.ratio < Infinity && gap.after > 1 ? gap : undefined;
  const figures: [title: string, hint: string, text: string | undefined][] = [
    [
      "Effective rank",
      "e to the entropy of the squared singular values’ shares of their sum",
      effective?.toFixed(1),
    ],
    signal
      ? [
          `Eff. rank of top ${signal.after}`,
          `The effective rank of the first ${signal.after} alone, which have ${tickText(100 * signal.energy, 3)}% of the energy`,
          signal.effective?.toFixed(1),
        ]
      : [
          "Numerical rank",
          "How many values are above float64’s rounding of the largest",
          numerical === undefined ? undefined : countText(numerical),
        ],
    ...ENERGY_SHARES.map((share, at): [string, string, string | undefined] => [
      `${100 * share}% of energy`,
      "The fewest values whose squares make up that share of the sum of all the squares",
      forEnergy[at] === undefined ? undefined : countText(forEnergy[at]),
    ]),
  ];
  const isWhole = finalCount === Math.min(...shape);
  return (
    <>
      <p
        className="spectrum-gap"
        title="The largest ratio of one singular value to the next, in the first half of them"
      >
        {gap ? <b>{gapText(gap)}</b> : `No sharp drop in the first ${isWhole ? "half" : values.length}`}
      </p>
      <SpectrumPlot spectrum={spectrum} ranks={ranks} leading={gap?.after ?? 0} />
      <dl className="spectrum-ranks">
        {figures.map(
          ([title, hint, text]) =>
            text && (
              <div key={title} title={hint}>
                <dt>{title}</dt>
                <dd>{text}</dd>
              </div>
            ),
        )}
      </dl>
      {!isWhole && (
        <p className="hint">
          {finalCount === values.length
            ? `The first ${finalCount} are final.`
            : `${finalCount} of ${values.length} are final. Hollow dots are lower bounds.`}
        </p>
      )}
    </>
  );
}
