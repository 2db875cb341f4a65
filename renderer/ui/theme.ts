// The theme, for what draws on a canvas, where CSS does not reach.
import { useSyncExternalStore } from "react";

let darkQuery: MediaQueryList | undefined;

function query(): MediaQueryList {
  return (darkQuery ??= matchMedia("(prefers-color-scheme: dark)"));
}

export function onThemeChange(onChange: () => void): () => void {
  query().addEventListener("change", onChange);
  return () => query().removeEventListener("change", onChange);
}

export function isDark(): boolean {
  return query().matches;
}

export function useIsDark(): boolean {
  return useSyncExternalStore(onThemeChange, isDark);
}

const declared = new Map<string, string[]>();

/** A variable of theme.css, such as "text" or "mono", as the present theme has it. */
export function themeValue(name: string): string {
  if (!declared.has(name)) {
    const text = getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
    declared.set(name, /^light-dark\((.+),\s*(.+)\)$/.exec(text)?.slice(1) ?? [text, text]);
  }
  return declared.get(name)![isDark() ? 1 : 0];
}
