// What a pickle describes. Nothing here is ever imported, called or constructed.

/** A name in a Python module. */
export class Global {
  constructor(readonly path: string) {}
}

export class Dictionary {
  /** Keys and values in turn. */
  readonly pairs: unknown[] = [];
}

/** What Python would get by calling something, and then filling the result in. */
export class Instance extends Dictionary {
  readonly items: unknown[] = [];
  state: unknown;

  constructor(
    readonly callable: unknown,
    readonly args: unknown[],
  ) {
    super();
  }
}

/** Stands for something that is kept outside the pickle, as PyTorch's storages are. */
export class Persistent {
  constructor(readonly id: unknown) {}
}

/** Python 2's `str`, which may be text or bytes. */
export class OldString {
  constructor(readonly bytes: Buffer) {}
}

export function textOf(value: unknown): string | undefined {
  return value instanceof OldString ? value.bytes.toString() : typeof value === "string" ? value : undefined;
}
