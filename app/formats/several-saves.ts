// Python can save to one open file again and again. To give one of those values alone would hide the others.
import { noteBytesAfter } from "./extras.ts";
import type { Source } from "./io/source.ts";

export function severalSaves(): Error {
  return new Error(
    "it holds several saves, one after another. If it is a .distcp shard, join its folder with " +
      '"python -m torch.distributed.checkpoint.format_utils dcp_to_torch FOLDER model.pt". ' +
      "Otherwise, save each value to a file of its own, or all of them in one dictionary",
  );
}

/** How a zip archive, a pickle and a .npy file start. */
const STARTS = /^(PK\x03\x04|\x80[\x02-\x05]|\x93NUMPY)/; // eslint-disable-line no-control-regex

/** Refuses a file that goes on after `end`, unless with zeros or white space, as padding leaves. */
export function checkNothingFollows(file: Source, end: number): void {
  const rest = file.part(end, file.size - end, "the rest");
  if (STARTS.test(rest.head(6).toString("latin1"))) throw severalSaves();
  for (const piece of rest.pieces()) {
    if (/[^\0\t\n\r ]/.test(piece.toString("latin1")))
      throw new Error(`${rest.size} bytes follow its data, so it is damaged or holds several saves`);
  }
  noteBytesAfter(file, end);
}
