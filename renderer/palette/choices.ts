import { defaultFilter } from "cmdk";
import { ALL_COMMANDS, type Command, COMMANDS, keysOf, MENUS } from "../../app/protocol/commands.ts";
import { visible } from "../../app/protocol/plain-text.ts";
import { WINDOW_COMMANDS } from "../../app/protocol/window-commands.ts";
import { openRecent } from "../documents/open-tabs.ts";
import { runCommand } from "../state/commands.ts";
import { splitPath, useSettings } from "../state/settings.ts";
import { activateTab, activeTab, findDataTab, findTab, tabIds, useWindow } from "../state/store.ts";
import type { PaletteMode } from "./palette-store.ts";

export interface Choice {
  readonly id: string;
  readonly label: string;
  /** Searched too: a command's menu, or a file's folder. */
  readonly detail: string;
  readonly keys?: string;
  readonly isCurrent?: boolean;
  readonly run: () => void;
}

/** The commands that the palette has run, the latest first. They lead the list. */
let used: readonly Command[] = [];

function applies(command: Command): boolean {
  if (command === "closeFolder") return useWindow.getState().folder !== undefined;
  const needsNotebook = !(command in WINDOW_COMMANDS) || COMMANDS[command].menu === "File/save";
  return command !== "showPalette" && (!needsNotebook || activeTab() !== undefined);
}

function commandChoices(): Choice[] {
  const inMenuOrder = Object.keys(MENUS).flatMap((name) =>
    ALL_COMMANDS.filter((command) => COMMANDS[command].menu.startsWith(`${name}/`)),
  );
  return [...new Set([...used, ...inMenuOrder])].filter(applies).map((command) => {
    const { label, menu, theme } = COMMANDS[command];
    const run = (): void => {
      used = [...new Set([command, ...used])];
      runCommand(command);
    };
    const isCurrent = theme === useSettings.getState().theme;
    return { id: command, label, detail: menu.split("/")[0], keys: keysOf(command), isCurrent, run };
  });
}

function recentChoices(): Choice[] {
  return useSettings.getState().recent.map((path, index) => {
    const { name, folder } = splitPath(path);
    return { id: `recent ${index}`, label: name, detail: folder, run: () => openRecent(path) };
  });
}

function tabChoices(): Choice[] {
  return tabIds().map((tabId) => {
    const { name, folder } = (findTab(tabId) ?? findDataTab(tabId))!.file;
    const isCurrent = tabId === useWindow.getState().activeId;
    return {
      id: `tab ${tabId}`,
      label: name,
      detail: visible(folder.path),
      isCurrent,
      run: () => activateTab(tabId),
    };
  });
}

export function choicesOf(mode: PaletteMode): Choice[] {
  if (mode === "tabs") return tabChoices();
  return mode === "recent" ? recentChoices() : [...commandChoices(), ...recentChoices()];
}

/** Below this, letters match only by being scattered through a long text. */
const LEAST_SCORE = 0.01;

/** The best first. Words may come in any order, and one that matches only the detail counts for little. */
export function rankChoices(choices: readonly Choice[], query: string): readonly Choice[] {
  const words = query.split(/\s+/).filter(Boolean);
  if (words.length === 0) return choices;
  const scoreOf = ({ label, detail }: Choice): number => {
    const inDetail = (word: string): number => (detail.toLowerCase().includes(word.toLowerCase()) ? 0.1 : 0);
    const each = words.map((word) => Math.max(defaultFilter(label, word), inDetail(word)));
    const isExact = label.toLowerCase() === words.join(" ").toLowerCase();
    return isExact ? 1 : Math.max(defaultFilter(label, words.join(" ")), 0.8 * Math.min(...each));
  };
  return choices
    .map((choice) => ({ choice, score: scoreOf(choice) }))
    .filter(({ score }) => score >= LEAST_SCORE)
    .sort((a, b) => b.score - a.score)
    .map(({ choice }) => choice);
}
