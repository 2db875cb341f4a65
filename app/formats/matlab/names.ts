// The names of a file's variables, or of a struct's fields.

/** Gives a function that keeps names apart as SciPy does: the second `a` is `_1_a`, and the third `_2_a`. */
export function distinctNames(): (name: string) => string {
  const repeats = new Map<string, number>();
  return (name) => {
    let own = name;
    while (repeats.has(own)) {
      const repeat = repeats.get(name)! + 1;
      repeats.set(name, repeat);
      own = `_${repeat}_${name}`;
    }
    repeats.set(own, 0);
    return own;
  };
}

export interface Variable {
  readonly name: string;
  readonly value: unknown;
  readonly isGlobal?: boolean;
}
