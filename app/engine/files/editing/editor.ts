// Edits a loaded file, in the worker that holds it.
import { describeMember, describeText } from "../../../comparison/describe-value.ts";
import { applyEdit } from "../../../kernel/worker/apply-edit.ts";
import { History } from "../../../kernel/worker/history.ts";
import type { Member, TensorMember } from "../../../protocol/data-file.ts";
import { isSameView, refusalToWrite } from "../../../protocol/edits.ts";
import {
  type EditRequest,
  type FileEdit,
  type MemberEdit,
  type Outcome,
  spelledValue,
  valuesFrom,
} from "../../../protocol/file-edits.ts";
import { partOf } from "../../../protocol/slicing.ts";
import type { ViewMetadata } from "../../../protocol/view.ts";
import { mayOverlap } from "../../../torch/layout/strides.ts";
import { openView } from "../../../torch/open-view.ts";
import type { Tensor } from "../../../torch/tensor.ts";
import type { Target } from "./byte-copy.ts";
import type { LoadedFile } from "./loaded-file.ts";
import { codeOf, type PlainValue, Slot, slotsIn } from "./plain-values.ts";
import { Saver } from "./saver.ts";

interface Made {
  readonly edit: FileEdit;
  readonly target: Target;
  readonly part?: ViewMetadata;
  /** For a plain value: the one that undoing or redoing this brings back. */
  other?: PlainValue;
}

/** What one edit, undo or redo has done. */
export interface Change {
  readonly elementCount: number;
  /** To the list of unsaved edits: one more at its end, or the position of one that has gone. */
  readonly logged: FileEdit | number;
  readonly members: readonly Member[];
}

export class FileEditor {
  readonly #history = new History();
  readonly #members: Map<string, Member>;
  /** The tensors that describe edited lists. */
  readonly #held: Tensor[] = [];
  readonly #made: Made[] = [];
  #undone: Made[] = [];
  #slots: Map<string, Slot> | undefined;
  #revision = 0;
  readonly saver: Saver;

  constructor(private readonly loaded: LoadedFile) {
    this.#members = new Map(loaded.listing.inventory.members.map((member) => [member.accessor, member]));
    this.saver = new Saver(loaded);
  }

  get targets(): Target[] {
    return [...new Set(this.#made.map(({ target }) => target))];
  }

  valueText(accessor: string): string {
    return codeOf(this.#slotAt(accessor).value);
  }

  edit({ accessor, view, edit, isAgreed }: EditRequest): Outcome<Change> {
    const member = this.#members.get(accessor);
    if (!member) throw new Error("The file has no such member.");
    if (view && !(member.view && isSameView(view, member.view)))
      throw new Error(
        "These values are not laid out as the file has them. Edit them in the file’s own tree.",
      );
    const target = member.view?.storageId ?? this.#slotAt(accessor);
    if (edit.kind !== "write" && edit.kind !== "set")
      return { result: this.#step(edit.kind, member, target) };
    // What is refused anyway is refused before the user is asked anything.
    const refusal = member.view && refusalToWrite(member.view);
    if (refusal) throw new Error(refusal);
    const value = edit.kind === "set" ? this.#slotAt(accessor).read(edit.text) : undefined;
    const caveat = this.saver.admit(target, member, isAgreed);
    if (caveat) return { caveat };
    const [made, elementCount] = edit.kind === "set" ? this.#set(member, value!) : this.#write(member, edit);
    this.#undone = this.#undone.filter((undone) => undone.target !== target);
    this.#made.push(made);
    return { result: { elementCount, logged: made.edit, members: this.#membersOf(target) } };
  }

  /** Makes edits from another reading of the file, and gives the members that they have changed. */
  replay(edits: readonly FileEdit[]): Member[] {
    return edits.flatMap((edit) => {
      try {
        return (
          this.edit({ accessor: edit.accessor, edit: this.#again(edit), isAgreed: true }) as {
            result: Change;
          }
        ).result.members;
      } catch (cause) {
        throw new Error(
          `the edit of ${edit.name || "its tensor"} no longer fits. ${(cause as Error).message}`,
          { cause },
        );
      }
    });
  }

  #again(edit: FileEdit): MemberEdit {
    if (edit.kind === "set") return { kind: "set", text: edit.code };
    const view = this.#members.get(edit.accessor)?.view;
    if (view && (view.dtype !== edit.dtype || view.shape.join() !== edit.shape.join()))
      throw new Error("It has another shape or type now.");
    return { kind: "write", picks: edit.picks, values: valuesFrom(edit.values, edit.dtype) };
  }

  #slotAt(accessor: string): Slot {
    const slot = (this.#slots ??= slotsIn(this.loaded.file.value)).get(accessor);
    if (slot) return slot;
    throw new Error("Only a number, a text, a boolean or a short list of numbers can be edited here.");
  }

  #set({ accessor, name }: Member, value: PlainValue): [Made, number] {
    const slot = this.#slotAt(accessor);
    const other = slot.value;
    slot.value = value;
    return [{ edit: { kind: "set", accessor, name, code: codeOf(value) }, target: slot, other }, 1];
  }

  #write(
    { accessor, name, view, storedType = "" }: Member,
    edit: MemberEdit & { kind: "write" },
  ): [Made, number] {
    if (!view) throw new Error("It is not a tensor.");
    const count = applyEdit(this.#history, view, edit);
    const [{ dtype, shape }, { picks }] = [view, edit];
    const values = Array.from<number | bigint, string>(edit.values, spelledValue);
    const isTracked = /Parameter(?! without)|with requires_grad/.test(storedType);
    const logged = { kind: "write", accessor, name, dtype, shape, isTracked, picks, values } as const;
    return [{ edit: logged, target: view.storageId, part: partOf(view, picks) }, count];
  }

  #step(kind: "undo" | "redo", { view }: Member, target: Target): Change {
    const [from, to] = kind === "undo" ? [this.#made, this.#undone] : [this.#undone, this.#made];
    const position = from.findLastIndex((made) => made.target === target);
    if (position < 0) throw new Error(`There is nothing to ${kind}.`);
    if (view && !this.#history.has(kind, view.storageId))
      throw new Error("That edit is too far back. Discard edits goes back to the file as it is on disk.");
    const elementCount = view ? applyEdit(this.#history, view, { kind }) : 1;
    const [made] = from.splice(position, 1);
    if (target instanceof Slot) [target.value, made.other] = [made.other!, target.value];
    to.push(made);
    return { elementCount, logged: kind === "undo" ? position : made.edit, members: this.#membersOf(target) };
  }

  /** Every member that shows the target, as it is now. */
  #membersOf(target: Target): Member[] {
    const made = this.#made.filter((each) => each.target === target);
    const marked = (member: Member, now: object, isEdited: boolean): Member => ({
      ...member,
      ...now,
      revision: ++this.#revision,
      isEdited: isEdited || undefined,
    });
    if (target instanceof Slot) {
      const { value } = target;
      const publish = (tensor: Tensor): ViewMetadata => (this.#held.push(tensor), tensor.cdata);
      return target.accessors.flatMap((accessor) => {
        const member = this.#members.get(accessor);
        if (!member) return [];
        const now =
          typeof value === "string"
            ? describeText(value, !!member.isAttribute)
            : describeMember(value, publish);
        return marked(member, { digest: undefined, ...now }, made.length > 0);
      });
    }
    const parts = made.map(({ part }) => openView(part!));
    return [...this.#members.values()]
      .filter((member): member is TensorMember => member.view?.storageId === target)
      .map((member) => {
        const { view } = member;
        const tensor = openView(view);
        const now = view.shape.length === 0 ? describeMember(tensor, () => view) : {};
        return marked(
          member,
          now,
          parts.some((part) => mayOverlap(part, tensor)),
        );
      });
  }
}
