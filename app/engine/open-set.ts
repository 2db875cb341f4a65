import { Failure } from "../protocol/failure.ts";

/** The things of one kind that clients have opened, by the ids that they chose. */
export class OpenSet<Item> {
  readonly #noun: string;
  readonly #end: (item: Item) => Promise<void> | void;
  readonly #items = new Map<number, Item>();
  #ended: Promise<unknown> = Promise.resolve();

  constructor(noun: string, end: (item: Item) => Promise<void> | void) {
    this.#noun = noun;
    this.#end = end;
  }

  has(id: number): boolean {
    return this.#items.has(id);
  }

  open(id: number, make: () => Item): void {
    if (this.has(id)) throw new Failure("MALFORMED", `${this.#noun} ${id} is already open.`);
    this.#items.set(id, make());
  }

  get(id: number): Item {
    if (!this.has(id)) throw new Failure("NOT_OPEN", `${this.#noun} ${id} is not open.`);
    return this.#items.get(id)!;
  }

  /** Closing what is not open does nothing. */
  async close(id: number): Promise<void> {
    if (!this.has(id)) return;
    const ending = this.#end(this.get(id));
    this.#items.delete(id);
    this.#ended = Promise.all([this.#ended, ending]).then(() => {});
    await ending;
  }

  /** Also waits for those that were closed before. */
  async closeAll(): Promise<void> {
    await Promise.all([this.#ended, ...[...this.#items.keys()].map((id) => this.close(id))]);
  }
}
