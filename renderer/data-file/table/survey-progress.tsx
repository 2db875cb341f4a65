import { Play, X } from "lucide-react";
import type { ReactNode } from "react";
import { countText } from "../../../app/text/numbers.ts";
import { Button } from "../../ui/button.tsx";
import type { RunningSurvey } from "./use-survey.ts";

interface SurveyProgressProps {
  readonly survey: RunningSurvey<unknown>;
  /** What is being worked out: "statistics". */
  readonly subject: string;
  /** Whether the order of the rows rests on the findings. */
  readonly sortsRows: boolean;
}

export function SurveyProgress({ survey, subject, sortsRows }: SurveyProgressProps): ReactNode {
  const { doneCount, count, progress, cancelled, setCancelled } = survey;
  if (doneCount === count) return null;
  return (
    <div role="group" aria-label={`Progress of the ${subject}`} className="survey-progress">
      {sortsRows && <strong>Sorted on partial figures</strong>}
      <span>
        {cancelled ? "Cancelled at " : "Scanned "}
        {countText(doneCount)} of {countText(count)}
      </span>
      <progress value={progress} />
      <Button
        icon={cancelled ? Play : X}
        label={`${cancelled ? "Resume" : "Cancel"} the ${subject}`}
        text={cancelled ? "Resume" : "Cancel"}
        onClick={() => setCancelled(!cancelled)}
      />
    </div>
  );
}
