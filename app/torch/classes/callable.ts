/** A class that works with and without `new`. */
export type Callable<Instance, Arguments extends unknown[] = []> = {
  (...args: Arguments): Instance;
  new (...args: Arguments): Instance;
  readonly prototype: Instance;
};

/** Lets a class be called without `new`, as Torch's are. */
export function callable<Instance>(Class: new () => Instance): Callable<Instance> {
  return new Proxy(Class, { apply: () => new Class() }) as Callable<Instance>;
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
    return Subclass ? (Object.setPrototypeOf(instance, Subclass.prototype) as Instance) : instance;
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
