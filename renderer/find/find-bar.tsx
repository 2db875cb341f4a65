import {
  ArrowDown,
  ArrowUp,
  CaseSensitive,
  ChevronDown,
  ChevronRight,
  type LucideIcon,
  Regex,
  Replace,
  ReplaceAll,
  WholeWord,
  X,
} from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useRef } from "react";
import type { Cell } from "../../app/notebook/notebook.ts";
import { countText } from "../../app/text/numbers.ts";
import { attempt } from "../state/store.ts";
import { Button } from "../ui/button.tsx";
import { shortcutText } from "../ui/keys.ts";
import { closeFind, refresh, replace, stepMatch } from "./find-actions.ts";
import { changeQuery, useFind } from "./find-store.ts";
import "./find.css";
import { useEditorHighlights } from "./highlights.ts";

const OPTIONS = [
  { name: "matchCase", icon: CaseSensitive, label: "Match case", keys: "Alt+C" },
  { name: "wholeWord", icon: WholeWord, label: "Whole word", keys: "Alt+W" },
  { name: "regex", icon: Regex, label: "Regular expression", keys: "Alt+R" },
] as const satisfies readonly { name: string; icon: LucideIcon; label: string; keys: string }[];

function onKeyDown(event: KeyboardEvent): void {
  const { query, replacing } = useFind.getState();
  const keys = shortcutText(event.nativeEvent);
  const field = (event.target as Element).getAttribute("name");
  const option = OPTIONS.find((option) => option.keys === keys);
  if (event.nativeEvent.isComposing) return;
  if (option) changeQuery({ [option.name]: !query[option.name] });
  else if (keys === "Escape") closeFind();
  else if (keys === "Ctrl+Alt+Enter" && replacing) attempt(replace("all"));
  else if (keys === "Enter" && field === "replacement") attempt(replace("current"));
  else if (keys === "F3" || (keys === "Enter" && field)) stepMatch(1);
  else if (keys === "Shift+F3" || keys === "Shift+Enter") stepMatch(-1);
  else if (keys === "Tab" && field === "text" && replacing)
    event.currentTarget.querySelectorAll("input")[1].select();
  else return;
  event.preventDefault();
}

interface FindBarProps {
  readonly notebookId: number;
  readonly cells: readonly Cell[];
  readonly readOnly: boolean;
}

export function FindBar({ notebookId, cells, readOnly }: FindBarProps): ReactNode {
  const { query, found, current, replacing, opening } = useFind();
  const field = useRef<HTMLInputElement>(null);
  useEditorHighlights(notebookId);
  useEffect(() => field.current!.select(), [opening]);
  useEffect(() => {
    const wanted = new AbortController();
    attempt(refresh(query, cells, wanted.signal));
    return () => wanted.abort();
  }, [query, cells]);

  const count = found?.matches.length ?? 0;
  const none = count === 0;
  return (
    <div role="search" aria-label="Find in the notebook" className="find-bar" onKeyDown={onKeyDown}>
      <Button
        icon={replacing ? ChevronDown : ChevronRight}
        label="Show or hide Replace"
        disabled={readOnly}
        onClick={() => useFind.setState({ replacing: !replacing })}
      />
      <div className="find-field">
        <input
          ref={field}
          name="text"
          aria-label="Find"
          placeholder="Find"
          aria-invalid={found?.problem !== undefined}
          value={query.text}
          onChange={({ target }) => changeQuery({ text: target.value })}
        />
        {OPTIONS.map(({ name, icon: Icon, label, keys }) => (
          <button
            key={name}
            type="button"
            className="button icon-only"
            aria-label={label}
            title={`${label} (${keys})`}
            aria-pressed={query[name]}
            onClick={() => changeQuery({ [name]: !query[name] })}
          >
            <Icon size={15} aria-hidden />
          </button>
        ))}
      </div>
      <div className="find-buttons">
        <Button
          icon={ArrowUp}
          label="Previous match"
          shortcut="Shift+Enter"
          disabled={none}
          onClick={() => stepMatch(-1)}
        />
        <Button
          icon={ArrowDown}
          label="Next match"
          shortcut="Enter"
          disabled={none}
          onClick={() => stepMatch(1)}
        />
        <output aria-label="Matches" className={found?.problem && "problem"} title={found?.problem}>
          {found &&
            (found.problem ?? (none ? "No matches" : `${countText(current + 1)} of ${countText(count)}`))}
        </output>
        <Button icon={X} label="Close Find" shortcut="Escape" onClick={closeFind} />
      </div>
      {replacing && (
        <>
          <div className="find-field">
            <input
              name="replacement"
              aria-label="Replace with"
              placeholder="Replace with"
              value={query.replacement}
              onChange={({ target }) => changeQuery({ replacement: target.value })}
            />
          </div>
          <div className="find-buttons">
            <Button
              icon={Replace}
              label="Replace"
              text="Replace"
              shortcut="Enter"
              onClick={() => attempt(replace("current"))}
            />
            <Button
              icon={ReplaceAll}
              label="Replace all"
              text="Replace all"
              shortcut="Ctrl+Alt+Enter"
              onClick={() => attempt(replace("all"))}
            />
          </div>
        </>
      )}
    </div>
  );
}
