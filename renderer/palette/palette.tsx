import { Command } from "cmdk";
import { Check, Search } from "lucide-react";
import { type ReactNode, useLayoutEffect, useRef, useState } from "react";
import { type Choice, choicesOf, rankChoices } from "./choices.ts";
import { closePalette, type PaletteMode, usePaletteMode } from "./palette-store.ts";
import "./palette.css";

const PROMPTS: Record<PaletteMode, string> = {
  commands: "Search commands and recent files",
  recent: "Search recent files",
  tabs: "Search open tabs",
};

/** Matching takes time in proportion to the query, and no name is this long. */
const MOST_CHARACTERS = 100;

function Row({
  choice: { id, label, detail, keys, isCurrent, run },
}: {
  readonly choice: Choice;
}): ReactNode {
  const choose = (): void => {
    closePalette();
    run();
  };
  return (
    <Command.Item value={id} onSelect={choose}>
      <span className="palette-label">{label}</span>
      <span className="palette-detail">{detail}</span>
      {isCurrent && <Check size={14} className="accent" role="img" aria-label="Current" />}
      {keys?.split(/ |\+(?=.)/).map((key, index) => (
        <kbd key={index}>{key}</kbd>
      ))}
    </Command.Item>
  );
}

function PaletteDialog({ mode }: { readonly mode: PaletteMode }): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const [choices] = useState(() => choicesOf(mode));
  const [query, setQuery] = useState("");
  useLayoutEffect(() => {
    dialog.current!.showModal();
    dialog.current!.querySelector("input")!.focus();
  }, []);
  return (
    <dialog
      ref={dialog}
      className="palette"
      aria-label="Command palette"
      closedby="any"
      onCancel={closePalette}
    >
      <Command label={PROMPTS[mode]} shouldFilter={false} vimBindings={false} loop>
        <div className="palette-search">
          <Search size={15} aria-hidden />
          <Command.Input
            placeholder={PROMPTS[mode]}
            maxLength={MOST_CHARACTERS}
            value={query}
            onValueChange={setQuery}
          />
        </div>
        {/* A new list for each query starts at its top. */}
        <Command.List key={query} onMouseDown={(event) => event.preventDefault()}>
          <Command.Empty>{choices.length === 0 ? "There are none yet." : "Nothing matches."}</Command.Empty>
          {rankChoices(choices, query).map((choice) => (
            <Row key={choice.id} choice={choice} />
          ))}
        </Command.List>
      </Command>
    </dialog>
  );
}

export function Palette(): ReactNode {
  const mode = usePaletteMode();
  return mode && <PaletteDialog key={mode} mode={mode} />;
}
