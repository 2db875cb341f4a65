// The one way in which a file's names of dimensions, coordinates, units and attributes reach a tensor.
import { COORDINATES, DIMENSIONS, objectAt } from "../torch/labels.ts";
import { isObject, isProxied, setMember } from "../torch/members.ts";
import type { Tensor } from "../torch/tensor.ts";
import { lazyRange } from "./encoded/range.ts";
import { ATTRIBUTES, withHidden } from "./members.ts";

export { COORDINATES, DIMENSIONS };
/** Among a tensor's attributes: how it was stored, where that no longer describes its values. */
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

/** The getters of coordinates that run none of the user's code, each with what it makes. */
const makers = new WeakMap<object, () => unknown>();
const evenByMaker = new WeakMap<object, EvenCoordinates>();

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
    const get = (): unknown => (made ??= make());
    makers.set(get, () => evenByMaker.get(make) ?? get());
    Object.defineProperty(positions, name, { get, enumerable: true, configurable: true });
  }
  if (Object.keys(positions).length > 0) withHidden(own, COORDINATES, positions);
  return withHidden(value, ATTRIBUTES, own);
}

/** Evenly spaced coordinates, which can be shown without making their tensor. */
export class EvenCoordinates {
  constructor(
    readonly count: number,
    readonly start: number,
    readonly step: number,
    readonly units?: string,
  ) {
    evenByMaker.set(this.make, this);
  }

  readonly make = (): Tensor =>
    withLabels(lazyRange(this.count, this.start, this.step, "float64"), { units: this.units });
}

export function evenCoordinates(count: number, start: number, step: number, units?: string): () => Tensor {
  return new EvenCoordinates(count, start, step, units).make;
}

/** What a tensor's attributes have for a dimension: a vector, a list or `EvenCoordinates`. No getter of the user's runs. */
export function coordinatesAt(attributes: object, name: string): object | undefined {
  const property: { get?: object; value?: unknown } | undefined = Object.getOwnPropertyDescriptor(
    objectAt(attributes, COORDINATES) ?? {},
    name,
  );
  const value = property?.get ? makers.get(property.get)?.() : property?.value;
  return isObject(value) && !isProxied(value) ? value : undefined;
}
