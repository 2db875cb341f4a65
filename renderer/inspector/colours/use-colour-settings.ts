import { useInspection, useInspectionStore } from "../inspection.ts";
import type { ColourSettings } from "./settings.ts";

export function useColourSettings(): [ColourSettings, (change: Partial<ColourSettings>) => void] {
  const store = useInspectionStore();
  return [
    useInspection(({ colours }) => colours),
    (change) => store.setState(({ colours }) => ({ colours: { ...colours, ...change } })),
  ];
}
