import { ArrowDownToLine, ArrowUpToLine, Crosshair, X } from "lucide-react";
import type { ReactNode } from "react";
import { isComplex } from "../../../app/protocol/dtype.ts";
import { valueTypeOf } from "../../../app/protocol/view-geometry.ts";
import { ScanProgress } from "../../scanning/scan-progress.tsx";
import type { Watched } from "../../state/shown.ts";
import { Button } from "../../ui/button.tsx";
import { axisFor } from "../colours/plan-scale.ts";
import { useInspection, useInspectionStore } from "../inspection.ts";
import { goTo } from "../navigation.ts";
import { MARK_LABELS, NON_FINITE } from "../non-finite.ts";
import { focusInspector } from "../subject.ts";
import { HistogramChart } from "./histogram.tsx";
import { indexInTensor, jumpTo, JUMP_KEYS, useSearch } from "./jumps.ts";
import { StatisticsTable } from "./statistics-table.tsx";
import { chosenAmong, type ScannedPart, useScopes } from "./use-scopes.ts";

interface JumpsProps {
  readonly tensor: Watched;
  readonly scope: ScannedPart;
  readonly whole: ScannedPart;
}

function Jumps({ tensor, scope, whole }: JumpsProps): ReactNode {
  const chosenName = useInspection((state) => state.scope);
  const store = useInspectionStore();
  const { controller, progress } = useSearch();
  const { scanned } = scope;
  const extreme = (end: "min" | "max"): ReactNode => {
    const found = scanned.value?.[end]?.index;
    const index = found && indexInTensor(scanned.tag, found);
    // A stale answer may be of a tensor that was larger.
    const isInside = index?.every((place, dimension) => place < tensor.operand.shape[dimension]);
    return (
      <Button
        icon={end === "min" ? ArrowDownToLine : ArrowUpToLine}
        label={`Go to ${end}`}
        hint={`Go to the ${end} of the ${scope.name.toLowerCase()}`}
        text={end}
        disabled={!isInside}
        onClick={() => goTo(store, index!)}
      />
    );
  };
  // A search is not confined to the slice unless its header was clicked.
  const searched = scope.name === chosenName ? scope : whole;
  const { value: counts, progress: counting, cancelled } = searched.scanned;
  // A search may end long before a slow count does.
  const kinds = NON_FINITE.filter(({ count }) =>
    counts ? counts[count] > 0 : cancelled || counting !== undefined,
  );
  return (
    // After a click, what is typed goes into the element that was found. The keyboard keeps its place.
    <div className="jumps" onClickCapture={({ detail }) => detail > 0 && focusInspector()}>
      <span className="hint">Go to</span>
      {extreme("min")}
      {extreme("max")}
      {controller && progress !== undefined ? (
        <Button
          icon={X}
          label={`Cancel the search, at ${Math.floor(100 * progress)}%`}
          text={`${Math.floor(100 * progress)}%`}
          onClick={() => controller.abort()}
        />
      ) : (
        kinds.map(({ mark, tone }) => (
          <Button
            key={mark}
            icon={Crosshair}
            label={`Go to the next ${MARK_LABELS[mark]}`}
            text={MARK_LABELS[mark]}
            shortcut={JUMP_KEYS[mark]}
            className={counts && tone}
            onClick={() => jumpTo(store, tensor, mark, true)}
          />
        ))
      )}
    </div>
  );
}

export function StatisticsPanel({ tensor }: { readonly tensor: Watched }): ReactNode {
  const scopes = useScopes(tensor);
  const settings = useInspection(({ colours }) => colours);
  const store = useInspectionStore();
  const chosenName = useInspection(({ scope }) => scope);
  const chosen = chosenAmong(scopes, chosenName);
  const dtype = valueTypeOf(tensor.operand);
  const { value } = chosen.scanned;
  const axis = value && axisFor(settings, value, tensor.operand.minus !== undefined);

  return (
    <div className="panel-columns">
      <div>
        <StatisticsTable
          scopes={scopes}
          chosen={chosen}
          dtype={dtype}
          onChoose={(scope) => store.setState({ scope })}
        />
        {isComplex(dtype) && <p className="hint">Complex elements count by magnitude.</p>}
      </div>
      <div>
        {scopes.map(({ name, scanned }) =>
          scanned.error ? (
            <p key={name} className="scan-error">
              {name}: {scanned.error}
            </p>
          ) : (
            <ScanProgress key={name} scan={scanned} label={name} />
          ),
        )}
        <Jumps tensor={tensor} scope={chosen} whole={scopes[0]} />
        {axis && <HistogramChart operand={chosen.operand} version={tensor.version} axis={axis} />}
      </div>
    </div>
  );
}
