import { type ReactNode, useState } from "react";
import type { DType } from "../../../app/protocol/dtype.ts";
import { exactFigure, type Figure, FIGURES, figureText } from "./figures.ts";
import type { Scope } from "./use-scopes.ts";

interface FiguresTableProps {
  readonly scopes: readonly Scope[];
  /** The scope that the histogram and the jumps are about. */
  readonly chosen: Scope;
  readonly dtype: DType;
  readonly onChoose: (name: Scope["name"]) => void;
}

/** The characters that fit in a cell, by the number of columns. */
const ROOM = [0, 26, 15, 10];

/** A column for each scope. What does not fit is rounded, and "Exact" shows the chosen column alone, in full. */
export function FiguresTable({ scopes, chosen, dtype, onChoose }: FiguresTableProps): ReactNode {
  const [isExact, setExact] = useState(false);
  const columns = isExact ? [chosen] : scopes;

  const cell = (figure: Figure, { name, scanned }: Scope): ReactNode => {
    const value = scanned.value && figure.of(scanned.value);
    const tone = value === 0 && figure.kind === "count" ? "hint" : value ? figure.alarm : "";
    return (
      <td
        key={name}
        className={`${tone ?? ""} ${scanned.isCurrent ? "" : "stale"}`}
        colSpan={scopes.length / columns.length}
        title={value == null ? undefined : exactFigure(figure, value, dtype)}
      >
        {value == null
          ? scanned.value
            ? "none"
            : "…"
          : figureText(figure, value, dtype, ROOM[columns.length])}
      </td>
    );
  };

  return (
    <table className="figures" aria-label="Statistics">
      <thead>
        <tr>
          <td>
            {scopes.length > 1 && (
              <button
                type="button"
                aria-pressed={isExact}
                title="Show every digit of the chosen column"
                onClick={() => setExact(!isExact)}
              >
                Exact
              </button>
            )}
          </td>
          {scopes.map(({ name, scanned }) => (
            <th key={name} scope="col" aria-busy={!scanned.isCurrent}>
              <button type="button" aria-pressed={name === chosen.name} onClick={() => onChoose(name)}>
                {name}
              </button>
              {scanned.value && !scanned.isCurrent && <small className="stale-note">stale</small>}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {FIGURES.map((figure) => (
          <tr key={figure.name}>
            <th scope="row">{figure.name}</th>
            {columns.map((scope) => cell(figure, scope))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
