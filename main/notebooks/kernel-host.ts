import { Kernel } from "../../app/kernel/kernel.ts";
import type { KernelEvent } from "../../app/protocol/kernel.ts";

/** One notebook's kernel across restarts. Only the current kernel is heard. */
export class KernelHost {
  #current: Kernel | undefined;
  #ended: Promise<unknown> = Promise.resolve();
  readonly #onEvent: (event: KernelEvent) => void;

  constructor(onEvent: (event: KernelEvent) => void) {
    this.#onEvent = onEvent;
  }

  get kernel(): Kernel {
    if (!this.#current) throw new Error("This notebook has no kernel.");
    return this.#current;
  }

  /** Does not wait for the old kernel, which may be inside a library call that cannot be interrupted. */
  start(directory: string): void {
    void this.end();
    const kernel: Kernel = new Kernel({
      directory,
      onEvent: (event) => {
        if (kernel === this.#current) this.#onEvent(event);
      },
    });
    this.#current = kernel;
  }

  setDirectory(directory: string): void {
    this.#current?.setDirectory(directory);
  }

  /** Settles once every kernel that this host has started is gone. */
  async end(): Promise<void> {
    const kernel = this.#current;
    this.#current = undefined;
    this.#ended = Promise.all([this.#ended, kernel?.dispose()]);
    await this.#ended;
  }
}
