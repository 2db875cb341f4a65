import { create } from "zustand";

interface Visit {
  /** From docs/, perhaps with an anchor: "guides/plots.md#options". */
  readonly address: string;
  /** Where the reader had scrolled to, once there is anything to come back to. */
  scrollTop?: number;
}

/** The last visit is on show. The manual keeps its place while it is closed, so that a reader can try what it says. */
export const useManual = create(() => ({ isOpen: false, visits: [{ address: "README.md" }] as Visit[] }));

export function openManual(address?: string): void {
  useManual.setState(({ visits }) => ({ isOpen: true, visits: address ? [...visits, { address }] : visits }));
}

export function closeManual(): void {
  useManual.setState({ isOpen: false });
}

export function goBack(): void {
  useManual.setState(({ visits }) => ({ visits: visits.length > 1 ? visits.slice(0, -1) : visits }));
}

/** Nothing is drawn from this, so it tells no listener. */
export function noteScroll(scrollTop: number): void {
  useManual.getState().visits.at(-1)!.scrollTop = scrollTop;
}
