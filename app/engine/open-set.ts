import { Failure } from "../protocol/failure.ts";

/** The things of one kind that clients have opened or started, by the ids that they chose. */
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

  open<Made extends Item>(id: number, make: () => Made): Made {
    if (this.has(id)) throw new Failure("MALFORMED", `${this.#noun} ${id} is already open.`);
    const item = make();
    this.#items.set(id, item);
    return item;
  }

  get(id: number): Item {
    if (!this.has(id)) throw new Failure("NOT_OPEN", `${this.#noun} ${id} is not open.`);
    return this.#items.get(id)!;
  }

  /** Undefined for what is not open. */
  find(id: number): Item | undefined {
    return this.#items.get(id);
  }

  /** Keeps an item open for as long as `use` takes, unless it is closed sooner. One that `outlasts` success stays open. */
  async during<Made extends Item, Result>(
    id: number,
    make: () => Made,
    use: (item: Made) => Promise<Result>,
    outlasts = false,
  ): Promise<Result> {
    const item = this.open(id, make);
    let stays = false;
    try {
      const result = await use(item);
      stays = outlasts;
      return result;
    } finally {
      // Its id may have gone to another by now.
      if (!stays && this.find(id) === item) await this.close(id);
    }
  }

  /** Its id is free again at once. Closing what is not open does nothing. */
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
