import { Fragment, type ReactNode } from "react";
import type { Statistics } from "../../app/protocol/scans.ts";
import { countText } from "../../app/text/numbers.ts";
import { MARK_LABELS, NON_FINITE } from "./non-finite.ts";
import "./non-finite.css";

interface NonFiniteBadgesProps {
  readonly found: Statistics | undefined;
  /** Leaves the counts to the tooltips. */
  readonly isBrief?: boolean;
}

/** One for each kind that there is. */
export function NonFiniteBadges({ found, isBrief }: NonFiniteBadgesProps): ReactNode {
  return NON_FINITE.map(({ mark, count, tone }) => {
    if (!found?.[count]) return null;
    const text = `${countText(found[count])} ${MARK_LABELS[mark]}`;
    return (
      <Fragment key={mark}>
        <span className={`badge ${tone}`} title={text}>
          {isBrief ? MARK_LABELS[mark] : text}
        </span>{" "}
      </Fragment>
    );
  });
}
