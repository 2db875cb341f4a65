// The parts of the window that the focus moves among, and the sidebar that holds some of them.
import { createRef } from "react";
import type { PanelImperativeHandle } from "react-resizable-panels";
import { create } from "zustand";

export const sidebarPanel = createRef<PanelImperativeHandle>();
export const useIsSidebarHidden = create(() => false);

const REGIONS = ".sidebar .pane, .tabs > [role=tabpanel], .welcome, .inspector, .inspector-rail";

/** Where the focus goes in a region: the first of these that it has. */
const TARGETS = [
  ".cell[tabindex='0']",
  ".picture [tabindex='0']",
  ".pane-body [tabindex='0']",
  "[tabindex='0'], button:enabled, input",
];

/** Where each region had the focus when it was left. */
const lastFocused = new WeakMap<Element, HTMLElement>();

function isShown(element: Element): boolean {
  return element.checkVisibility({ visibilityProperty: true }) && !element.closest("[inert]");
}

function targetIn(region: Element): HTMLElement | undefined {
  const last = lastFocused.get(region);
  // In a notebook the caret comes back, unless another cell has been selected since.
  if (last?.isConnected && last.closest(".cell[tabindex='0']")) return last;
  for (const selector of TARGETS) {
    const target = [...region.querySelectorAll<HTMLElement>(selector)].find(
      (element) => element.closest(REGIONS) === region && isShown(element),
    );
    if (target) return target;
  }
  return undefined;
}

function focusFirstOf(regions: Element[]): void {
  regions.map(targetIn).find(Boolean)?.focus({ preventScroll: true, focusVisible: true });
}

export function focusNextRegion(step: 1 | -1): void {
  const regions = [...document.querySelectorAll(REGIONS)].filter(isShown);
  if (step < 0) regions.reverse();
  const focused = document.activeElement as HTMLElement;
  const index = regions.indexOf(focused.closest(REGIONS)!);
  if (index >= 0) lastFocused.set(regions[index], focused);
  focusFirstOf([...regions.slice(index + 1), ...regions.slice(0, index + 1)]);
}

export function toggleSidebar(): void {
  const panel = sidebarPanel.current!;
  const wasHidden = panel.isCollapsed();
  // The panel reports its size only in the next frame, and F6 may come before that.
  useIsSidebarHidden.setState(!wasHidden);
  if (wasHidden) return panel.expand();
  if (document.activeElement?.closest(".sidebar"))
    focusFirstOf([...document.querySelectorAll(REGIONS)].filter((region) => !region.closest(".sidebar")));
  panel.collapse();
}
