import { type RefObject, useEffect, useState } from "react";

interface Watch {
  readonly observer: IntersectionObserver;
  readonly listeners: Map<Element, (isNear: boolean) => void>;
}

/** By root and margin. Each observer adds to the cost of every frame, so a notebook's cells share one. */
const watches = new WeakMap<Node, Map<number, Watch>>();

function watchOf(root: Element | null, margin: number): Watch {
  const byMargin = watches.get(root ?? document) ?? new Map<number, Watch>();
  watches.set(root ?? document, byMargin);
  if (!byMargin.has(margin)) {
    const listeners: Watch["listeners"] = new Map();
    const tell = (entries: IntersectionObserverEntry[]): void =>
      entries.forEach(({ target, isIntersecting }) => listeners.get(target)?.(isIntersecting));
    byMargin.set(margin, {
      observer: new IntersectionObserver(tell, { root, rootMargin: `${margin}px` }),
      listeners,
    });
  }
  return byMargin.get(margin)!;
}

/** Whether an element is within `margin` pixels of the visible part of its notebook, or of the window. */
export function useNearScreen(ref: RefObject<Element | null>, margin: number): boolean {
  const [near, setNear] = useState(false);
  useEffect(() => {
    const element = ref.current!;
    const { observer, listeners } = watchOf(element.closest(".cells"), margin);
    listeners.set(element, setNear);
    observer.observe(element);
    return () => {
      listeners.delete(element);
      observer.unobserve(element);
    };
  }, [ref, margin]);
  return near;
}
