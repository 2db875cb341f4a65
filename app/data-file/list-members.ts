import { createHash } from "node:crypto";
import { inspect } from "node:util";
import { type Step, Unread, visitLeaves } from "../formats/members.ts";
import { MAX_MEMBERS, type Member, type PlainMember } from "../protocol/data-file.ts";
import { literal, visible } from "../protocol/plain-text.ts";
import type { PublicTensor } from "../torch/methods.ts";
import { Storage } from "../torch/storage.ts";
import { Tensor } from "../torch/tensor.ts";

const TEXT_LENGTH = 200;

function accessorOf({ container, key, index }: Step): string {
  if (!(container instanceof Map || container instanceof Set)) return `[${literal(key as string | number)}]`;
  const hasLiteralKey = container instanceof Map && (typeof key === "string" || Number.isFinite(key));
  return hasLiteralKey ? `.get(${literal(key as string | number)})` : `.values().toArray()[${index}]`;
}

function digestOf(value: unknown): string {
  const data = Array.isArray(value) ? Float64Array.from(value as number[]) : value;
  return createHash("sha256")
    .update(ArrayBuffer.isView(data) ? (data as NodeJS.ArrayBufferView) : String(data))
    .digest("base64");
}

function describePlain(value: unknown): Omit<PlainMember, "name" | "accessor"> {
  if (value instanceof Unread)
    return { text: `Not read, because ${visible(value.__unread__)}`, isUnread: true };
  const text = visible(
    inspect(value, {
      breakLength: Infinity,
      compact: true,
      maxArrayLength: TEXT_LENGTH,
      maxStringLength: TEXT_LENGTH,
    }),
  );
  return text.length > TEXT_LENGTH
    ? { text: `${text.slice(0, TEXT_LENGTH)}…`, digest: digestOf(value) }
    : { text };
}

/** Every value in what a file loaded as. The views are good for as long as the caller keeps `root` alive. */
export function listMembers(root: unknown): Member[] {
  const members: Member[] = [];
  visitLeaves(root, "simple", (name, leaf, steps) => {
    if (members.length === MAX_MEMBERS) {
      throw new Error(
        `it has more than the ${MAX_MEMBERS.toLocaleString("en")} members that a tab lists; use torch.load in a notebook`,
      );
    }
    const value = leaf instanceof Storage ? leaf.elements() : leaf;
    const description =
      value instanceof Tensor
        ? { view: value.cdata, columns: (value as PublicTensor).columns }
        : describePlain(value);
    members.push({ name: visible(name), accessor: steps.map(accessorOf).join(""), ...description });
  });
  return members;
}
