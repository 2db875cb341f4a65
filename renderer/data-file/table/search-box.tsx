import { Search } from "lucide-react";
import type { KeyboardEvent, ReactNode } from "react";

interface SearchBoxProps {
  readonly query: string;
  readonly onChange: (query: string) => void;
}

/** It lies in a `.member-list`, whose table Down and Enter move to. */
export function SearchBox({ query, onChange }: SearchBoxProps): ReactNode {
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== "ArrowDown" && event.key !== "Enter") return;
    event.preventDefault();
    event.currentTarget.closest(".member-list")!.querySelector<HTMLElement>(".row-table")!.focus();
  };
  return (
    <label className="member-search">
      <Search size={13} aria-hidden />
      <input
        type="search"
        aria-label="Search names"
        placeholder="Search names"
        value={query}
        onChange={(event) => onChange(event.target.value)}
        onKeyDown={onKeyDown}
      />
    </label>
  );
}
