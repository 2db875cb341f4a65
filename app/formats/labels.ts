// The one way in which a file's names of dimensions, coordinates, units and attributes reach a tensor.
import { setMember } from "../torch/members.ts";
import type { Tensor } from "../torch/tensor.ts";
import { lazyRange } from "./encoded/range.ts";
import { ATTRIBUTES, withHidden } from "./members.ts";

/** Among a tensor's attributes: the names of its dimensions, with null for one that has none. */
export const DIMENSIONS = "__dimensions__";
/** Among them too: a vector of positions for some of those names. The file holds these elsewhere, so they are not enumerable. */
export const COORDINATES = "__coordinates__";
/** Among them too: how it was stored, where that no longer describes its values. */
export const ENCODING = "__encoding__";
/** Among a container's attributes: those of its members that cannot carry any, such as strings. */
export const MEMBERS = "__members__";

interface Labels {
  readonly attributes?: Iterable<readonly [name: string, value: unknown]>;
  /** Of its values. */
  readonly units?: string;
  readonly dimensions?: readonly (string | null)[];
  /** By a dimension's name. Each is called once, when it is first wanted, and its own labels give its units. */
  readonly coordinates?: Iterable<readonly [name: string, make: () => unknown]>;
}

/** Adds to any attributes that the value has. */
export function withLabels<Value extends object>(
  value: Value,
  { attributes = [], units, dimensions, coordinates = [] }: Labels,
): Value {
  const own = (Object.getOwnPropertyDescriptor(value, ATTRIBUTES)?.value ?? {}) as object;
  for (const [name, attribute] of attributes) setMember(own, name, attribute);
  if (units) setMember(own, "units", units);
  if (dimensions) setMember(own, DIMENSIONS, [...dimensions]);
  const positions = {};
  for (const [name, make] of coordinates) {
    let made: unknown;
    Object.defineProperty(positions, name, {
      get: () => (made ??= make()),
      enumerable: true,
      configurable: true,
    });
  }
  if (Object.keys(positions).length > 0) withHidden(own, COORDINATES, positions);
  return withHidden(value, ATTRIBUTES, own);
}

/** Coordinates that are evenly spaced. */
export function evenCoordinates(count: number, start: number, step: number, units?: string): () => Tensor {
  return () => withLabels(lazyRange(count, start, step, "float64"), { units });
}
