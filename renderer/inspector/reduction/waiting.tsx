// What shows while a reduction has no values, or only old ones.
import { Sigma } from "lucide-react";
import type { ReactNode } from "react";
import { ScanProgress } from "../../scanning/scan-progress.tsx";
import { Button } from "../../ui/button.tsx";
import { bytesText } from "../../ui/format.ts";
import type { Reduction } from "./use-reduction.ts";

export function Progress({ results }: Pick<Reduction, "results">): ReactNode {
  return results.map(
    ({ awaited }, order) =>
      awaited && (
        <ScanProgress
          key={order}
          scan={awaited}
          label={results.length > 1 ? `Reducing ${"AB"[order]}` : "Reducing"}
        />
      ),
  );
}

export function Oversized({ results }: Pick<Reduction, "results">): ReactNode {
  const all = results.flatMap(({ oversized }) => oversized ?? []);
  if (all.length === 0) return null;
  const bytes = all.reduce((sum, each) => sum + each.bytes, 0);
  return (
    <>
      <p>This reduction takes {bytesText(bytes)} of memory. Fewer indices take less.</p>
      <Button
        icon={Sigma}
        label="Reduce anyway"
        text="Reduce anyway"
        onClick={() => all.forEach(({ allow }) => allow())}
      />
    </>
  );
}

/** In place of the pictures, until there are values. */
export function Waiting({ reduction: { results, sources } }: { readonly reduction: Reduction }): ReactNode {
  const error = results.find(({ awaited }) => awaited?.isCurrent && awaited.error)?.awaited?.error;
  return (
    <div className="inspector-body">
      <div className="inspector-empty reduction-waiting">
        <Oversized results={results} />
        {error && <p role="alert">{error}</p>}
        {sources.some(({ gone }) => gone) && <p className="late">This tensor is no longer in memory.</p>}
        <Progress results={results} />
      </div>
    </div>
  );
}
