import type {
  Contents,
  DataFile,
  DataFileStatus,
  Inventory,
  Member,
  TensorMember,
} from "../../app/protocol/data-file.ts";
import { isLiteral, literal } from "../../app/protocol/plain-text.ts";
import type { EditState } from "../../app/protocol/file-edits.ts";
import type { Shown } from "./shown.ts";

export type Loaded = Omit<Contents, "inventory"> & Inventory;

/** All that the window knows of one open data file. */
export interface DataTab {
  readonly file: DataFile;
  readonly status: DataFileStatus;
  /** The last good reading, which stays on show while the file changes and when reading it again fails. */
  readonly loaded?: Loaded;
  /** Its members are among those of `loaded` too. */
  readonly edits?: EditState;
  /** While this is set, the tab shows its file against another open one. Unless they are swapped, its own is A. */
  readonly comparison?: { readonly otherId: number; readonly swapped: boolean };
}

/** The tensor of a file that holds nothing else, or that loads as one tensor with attributes. */
export function loneTensor({ members }: Loaded): TensorMember | undefined {
  const first = members.at(0);
  return first?.view && (members.length === 1 || first.accessor === "") ? first : undefined;
}

/** As they follow the path in a call: `, { header: true }`, or nothing. */
export function optionsCode(options: DataFile["options"] = {}): string {
  const spelled = (value: unknown): string =>
    Array.isArray(value)
      ? `[${value.map(spelled).join(", ")}]`
      : isLiteral(value)
        ? literal(value)
        : String(value);
  const entries = Object.entries(options).map(([name, value]) => `${name}: ${spelled(value)}`);
  return entries.length > 0 ? `, { ${entries.join(", ")} }` : "";
}

/** The path is absolute, so that the code works wherever it is pasted. */
export function loadCodeOf({ path, options }: Pick<DataFile, "path" | "options">, member?: Member): string {
  return `torch.load(${literal(path)}${optionsCode(options)})${member?.accessor ?? ""}`;
}

export function shownOf(file: DataFile, member: TensorMember): Shown {
  const { name, view, labels } = member;
  const isImage = /\.(png|jpe?g)$/i.test(file.name);
  // An accessor in parentheses names data that `torch.load` skips, so no code gives it.
  const code = member.accessor.startsWith("(") ? undefined : loadCodeOf(file, member);
  const inFile = { fileId: file.fileId, accessor: member.accessor, view };
  return {
    inFile,
    title: name || file.name,
    code,
    operand: view,
    labels,
    isImage,
    chunks: member.chunks,
  };
}

/** Starts the key of every inspection in a file's tab. */
export function statePrefix(fileId: number): string {
  return `file ${fileId} `;
}

export function comparisonPrefix(fileId: number): string {
  return `${statePrefix(fileId)}comparison `;
}
