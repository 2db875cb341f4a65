// Where a NetCDF-3 file has each variable's elements. Those of fixed size come first, each in one run. Records follow,
// each with a slice of every variable along the unlimited dimension.
import { elementCount } from "../../protocol/view-geometry.ts";
import { noteBytesAfter } from "../extras.ts";
import type { Source } from "../io/source.ts";
import { paddingAfter, widthOf, type Header, type StoredVariable } from "./header.ts";
import type { Runs } from "./runs.ts";

const LONGEST_PADDING = 1 << 16;

const hasRecords = ({ dimensions }: StoredVariable): boolean => !!dimensions.at(0)?.isUnlimited;

/** Of one record, if it has records. */
const bytesIn = ({ dimensions, type }: StoredVariable): number =>
  elementCount(dimensions.map(({ isUnlimited, length }) => (isUnlimited ? 1 : length))) * widthOf(type);

/** Gives the unlimited dimension its length too. It refuses a file that does not hold all that its header says. */
export function locateVariables(source: Source, header: Header): Map<StoredVariable, Runs> {
  const recorded = [...header.variables.values()].filter(hasRecords);
  const lengths = recorded.map(bytesIn);
  // A lone variable's records are not padded.
  const step =
    lengths.length === 1 ? lengths[0] : lengths.reduce((sum, bytes) => sum + bytes + paddingAfter(bytes), 0);
  const firstEnd = recorded.reduce((end, { begin }, index) => Math.max(end, begin + lengths[index]), 0);
  const records =
    header.records ?? (step > 0 ? Math.max(Math.floor((source.size - firstEnd) / step) + 1, 0) : 0);
  for (const dimension of header.dimensions) if (dimension.isUnlimited) dimension.length = records;

  const located = new Map<StoredVariable, Runs>();
  let [end, total] = [header.size, header.size];
  for (const [name, variable] of header.variables) {
    const [count, length] = [hasRecords(variable) ? records : 1, bytesIn(variable)];
    const [begin, size] = count === 0 ? [header.size, 0] : [variable.begin, (count - 1) * step + length];
    located.set(variable, { span: source.part(begin, size, `the variable "${name}"`), count, length, step });
    total += count * length;
    if (begin < header.size || total > source.size)
      throw new Error(`its header is damaged: "${name}" lies where something else does`);
    end = Math.max(end, begin + size);
  }
  // Writers pad to a word, or with zeros to a block, or leave room for records that never came.
  end = Math.min(end + paddingAfter(end), source.size);
  if (
    source.size - end > LONGEST_PADDING ||
    source.readBytes(end, source.size - end, "the rest").some(Boolean)
  )
    noteBytesAfter(source, end);
  return located;
}
