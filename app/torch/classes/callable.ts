import { describe } from "../tensor.ts";

/** A class that works with and without `new`. */
export type Callable<Instance, Arguments extends unknown[] = []> = {
  (...args: Arguments): Instance;
  new (...args: Arguments): Instance;
  readonly prototype: Instance;
};

/** Lets a class be called without `new`, as Torch's are. */
export function callable<Instance>(name: string, Class: new () => Instance): Callable<Instance> {
  const construct = (args: unknown[], Target: object = Class): object => {
    if (args.length > 0) throw new TypeError(`${name}: expected no arguments, but got ${describe(args)}`);
    return Reflect.construct(Class, [], Target as typeof Class) as object;
  };
  // A bundler may have renamed it.
  Object.defineProperty(Class, "name", { value: name });
  return new Proxy(Class, {
    apply: (_, __, args) => construct(args),
    construct: (_, args, Target) => construct(args, Target),
  }) as Callable<Instance>;
}

/** The same, for a class whose constructor checks its own arguments. */
export function callableWith<Instance extends object, Arguments extends unknown[]>(
  name: string,
  Class: new (...args: Arguments) => Instance,
): Callable<Instance, Arguments> {
  Object.defineProperty(Class, "name", { value: name });
  return new Proxy(Class, { apply: (_, __, args) => new Class(...(args as Arguments)) }) as Callable<
    Instance,
    Arguments
  >;
}

/**
 * A subclass's field of one of these names would hide what the library reads, so defining one is made an
 * error.
 */
function reserveNames(instance: object, prototype: object): void {
  for (const name of ["memory", "dtype", "offset", "sizes", "strides"]) {
    const accessor = Object.getOwnPropertyDescriptor(prototype, name);
    if (accessor) Object.defineProperty(instance, name, { ...accessor, configurable: false });
  }
}

/**
 * One of several classes that share `Base`'s prototype, so that all tensors look alike to the engine. Which of
 * them an object belongs to is for `isMember` to say.
 */
export function typedClass<Instance extends object, Arguments extends unknown[]>(
  name: string,
  Base: abstract new (...args: never) => Instance,
  make: (args: unknown[]) => Instance,
  isMember: (instance: Instance) => boolean,
): Callable<Instance, Arguments> {
  function Class(...args: unknown[]): Instance {
    const instance = make(args);
    const Subclass: { prototype: object } | undefined = new.target;
    if (!Subclass || Subclass === Class) return instance;
    reserveNames(instance, Base.prototype as object);
    return Object.setPrototypeOf(instance, Subclass.prototype) as Instance;
  }
  function hasInstance(this: unknown, value: unknown): boolean {
    if (this !== Class) return Function.prototype[Symbol.hasInstance].call(this, value);
    return value instanceof Base && isMember(value);
  }
  return Object.defineProperties(Class, {
    name: { value: name },
    prototype: { value: Base.prototype as Instance },
    [Symbol.hasInstance]: { value: hasInstance },
  }) as unknown as Callable<Instance, Arguments>;
}
