// Decides how a file's edits are saved: in a copy of its bytes where each has a place there, and otherwise by a writer.
import { statSync } from "node:fs";
import { basename, dirname, extname, join } from "node:path";
import { extensionOf, formatToWrite } from "../../../formats/formats.ts";
import { listed } from "../../../formats/io/progress.ts";
import { lossesOf, nearestRewrite, rewrite, type Rewrite } from "../../../formats/patch/rewrite.ts";
import type { WholeFile } from "../../../formats/whole-file.ts";
import type { Member } from "../../../protocol/data-file.ts";
import type { Caveat, Outcome, SavePlan } from "../../../protocol/file-edits.ts";
import { visible } from "../../../protocol/plain-text.ts";
import { Memory } from "../../../torch/native/memory.ts";
import { ByteCopy, type Target } from "./byte-copy.ts";
import type { LoadedFile } from "./loaded-file.ts";

const OTHER_FORMATS = [".safetensors", ".pt", ".npz", ".npy"];
/** The user is asked before an edit decodes more than this. */
const LARGEST_DECODED = 2 ** 30;

const bulleted = (losses: readonly string[]): string => losses.map((loss) => `\n• ${loss}`).join("");

function reasonOf({ name, view, ...member }: Member): string {
  const subject = name || "This tensor";
  if (!view) return `${subject} cannot be changed within the file’s bytes.`;
  return "storedAs" in member && member.storedAs
    ? `${subject} is stored as ${member.storedAs.type}, and not as plain elements.`
    : `${subject} is compressed, scaled or otherwise not stored as plain elements.`;
}

function joined(given: readonly (Caveat | undefined)[]): Caveat | undefined {
  const caveats = given.filter((caveat) => caveat !== undefined);
  if (caveats.length === 0) return undefined;
  return { message: caveats[0].message, detail: caveats.map(({ detail }) => detail).join("\n\n") };
}

function newerCaveat(names: readonly string[]): Caveat | undefined {
  if (names.length === 0) return undefined;
  return {
    message: `Another program has changed ${visible(listed(names))}.`,
    detail:
      "Saving here puts the version that you edited in its place. To keep both changes, cancel, and choose Reload and keep my edits.",
  };
}

export class Saver {
  readonly #copy: ByteCopy;
  readonly #agreed = new Set<string>();
  #rewrite: Rewrite | undefined;

  private readonly path: string;
  private readonly file: WholeFile;

  constructor(loaded: LoadedFile) {
    ({ path: this.path, file: this.file } = loaded);
    this.#copy = new ByteCopy(loaded);
  }

  /** Comes before each edit. It gives what the user has yet to agree to, and throws if the edit could not be saved. */
  admit(target: Target, member: Member, isAgreed: boolean): Caveat | undefined {
    const caveats = [this.#lossCaveat(target, member), this.#memoryCaveat(target)].filter(
      (caveat) => caveat && !this.#agreed.has(caveat.detail),
    ) as Caveat[];
    if (caveats.length > 0 && !isAgreed) return joined(caveats);
    for (const { detail } of caveats) this.#agreed.add(detail);
    return undefined;
  }

  plan(targets: readonly Target[]): SavePlan {
    const isCopy = this.#isCopy(targets);
    if (isCopy && this.#copy.originals.isSet)
      return { suggestedPath: edited(this.#copy.originals.folderName), extensions: [] };
    const own = this.#ownExtension;
    const extension = isCopy ? own : this.#nearest.extension;
    const stem = this.path.slice(0, this.path.length - own.length).replace(/\.\w+\.index$/, "");
    const alike = isCopy || this.#nearest.isOwnFormat ? this.#extensionsAlike : [];
    return {
      suggestedPath: edited(stem) + extension,
      extensions: [...new Set([extension, ...alike, ...OTHER_FORMATS])],
    };
  }

  /** Gives the path by which the saved file opens. */
  save(targets: readonly Target[], path: string, isAgreed: boolean): Outcome<string> {
    const { originals } = this.#copy;
    originals.checkIntact();
    const isNamedAlike = this.#extensionsAlike.some((extension) =>
      extension === ""
        ? !OTHER_FORMATS.includes(extensionOf(path))
        : path.toLowerCase().endsWith(extension.toLowerCase()),
    );
    const isCopy = this.#isCopy(targets) && (isNamedAlike || originals.isSet);
    const splices = isCopy ? this.#copy.splicesFor(targets) : undefined;
    const caveat = isAgreed
      ? undefined
      : joined([
          newerCaveat(originals.newerAt(path, splices?.keys() ?? [])),
          isCopy ? undefined : this.#formatCaveat(targets, path),
        ]);
    if (caveat) return { caveat };
    if (!splices) rewrite(this.file, path);
    return { result: splices ? originals.saveTo(path, splices) : path };
  }

  #formatCaveat(targets: readonly Target[], path: string): Caveat | undefined {
    const isForeseen =
      !this.#isCopy(targets) && formatToWrite(path) === formatToWrite(`name${this.#nearest.extension}`);
    const losses = isForeseen ? [] : lossesOf(this.file, extensionOf(path));
    if (losses.length === 0) return undefined;
    const message = `${basename(path)} cannot hold all that ${basename(this.path)} does.`;
    return { message, detail: `In that format:${bulleted(losses)}` };
  }

  get #ownExtension(): string {
    const name = basename(this.path);
    const known = this.file.format.extensions.find((extension) => name.toLowerCase().endsWith(extension));
    if (known) return name.slice(-known.length);
    return statSync(this.path, { throwIfNoEntry: false })?.isDirectory() ? "" : extname(name);
  }

  /** A name must not hide that the file is compressed, nor claim that it is. */
  get #extensionsAlike(): string[] {
    const own = this.#ownExtension;
    const isGzip = (extension: string): boolean => /\.gz$/i.test(extension);
    return [own, ...this.file.format.extensions.filter((other) => isGzip(other) === isGzip(own))];
  }

  get #nearest(): Rewrite {
    return (this.#rewrite ??= nearestRewrite(this.file));
  }

  #isCopy(targets: readonly Target[]): boolean {
    const { paths, folder } = this.file;
    return (paths.length > 0 || !!folder) && targets.every((target) => this.#copy.canTake(target));
  }

  #lossCaveat(target: Target, member: Member): Caveat | undefined {
    if (this.#copy.canTake(target)) return undefined;
    if (this.file.folder)
      throw new Error(`${reasonOf(member)} To edit it, open its file in a tab of its own.`);
    let nearest: Rewrite;
    try {
      nearest = this.#nearest;
    } catch (cause) {
      const refusal = `${reasonOf(member)} Nor can the file be written afresh: ${(cause as Error).message}.`;
      throw new Error(`${refusal} Open it in a notebook, and save what you need from there.`, { cause });
    }
    const { extension, isOwnFormat } = nearest;
    // An accessor in parentheses names what the file holds apart from its data, which no writer keeps.
    if (
      member.accessor.startsWith("(") ||
      (member.isAttribute && formatToWrite(`name${extension}`).holdsOnly)
    )
      throw new Error(`${member.name} cannot be edited, because no save of this file could keep it.`);
    const packing = isOwnFormat && member.view && member.storedAs?.isElementType && member.storedAs;
    const losses = [
      ...nearest.losses,
      ...(packing ? [`an edited ${packing.type} tensor becomes plain numbers`] : []),
    ];
    if (isOwnFormat && losses.length === 0) return undefined;
    const way = isOwnFormat
      ? "The file can be written afresh"
      : `The edits can be saved as a ${extension} file`;
    return {
      message: `${reasonOf(member)} An edit cannot be saved without changing anything else.`,
      detail:
        losses.length > 0 ? `${way}, in which:${bulleted(losses)}` : `${way}, which holds the same values.`,
    };
  }

  #memoryCaveat(target: Target): Caveat | undefined {
    const memory = typeof target === "number" ? Memory.open(target) : undefined;
    if (!memory?.isEncoded || memory.bytes <= LARGEST_DECODED) return undefined;
    return {
      message: "This tensor is decoded as it is read.",
      detail: `To edit it, all of it must be decoded, which takes ${(memory.bytes / 2 ** 30).toFixed(1)} GiB of memory.`,
    };
  }
}

/** A name that a save has given stays, so that saving again offers the same file. */
function edited(stem: string): string {
  return stem.endsWith("-edited") ? stem : join(dirname(stem), `${basename(stem)}-edited`);
}
