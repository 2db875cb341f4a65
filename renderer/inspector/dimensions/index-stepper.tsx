import { ChevronLeft, ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "../../ui/button.tsx";
import { clamp } from "../../ui/clamp.ts";

interface IndexStepperProps {
  readonly dimension: number;
  readonly size: number;
  readonly index: number;
  readonly onChange: (index: number) => void;
  /** A label. */
  readonly children?: ReactNode;
}

/** Picks the index of a dimension that is not on screen. A negative one counts from the end, as in a cell. */
export function IndexStepper({ dimension, size, index, onChange, children }: IndexStepperProps): ReactNode {
  /** What is being typed, which need not be an index yet. */
  const [typed, setTyped] = useState<string>();
  const step = (by: number): void => {
    setTyped(undefined);
    onChange(clamp(index + by, 0, size - 1));
  };
  const type = (text: string): void => {
    setTyped(text);
    const value = Number(text);
    if (text !== "" && Number.isInteger(value))
      onChange(clamp(value < 0 ? size + value : value, 0, size - 1));
  };
  return (
    <span className="stepper">
      {children}
      <Button
        icon={ChevronLeft}
        label={`Previous in dimension ${dimension}`}
        disabled={index === 0}
        onClick={() => step(-1)}
      />
      <input
        type="number"
        aria-label={`Index in dimension ${dimension}`}
        min={-size}
        max={size - 1}
        value={typed ?? index}
        style={{ width: `${String(size).length + 2}ch` }}
        onChange={({ target }) => type(target.value)}
        onBlur={() => setTyped(undefined)}
      />
      <Button
        icon={ChevronRight}
        label={`Next in dimension ${dimension}`}
        disabled={index === size - 1}
        onClick={() => step(1)}
      />
    </span>
  );
}
