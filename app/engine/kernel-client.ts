import type { Engine, EnginePayload, EngineResult, EngineRoute } from "../protocol/engine.ts";
import type { KernelEvent } from "../protocol/kernel.ts";

type KernelRoute = Extract<EngineRoute, `kernel/${string}`>;
type KernelPayload<Name extends KernelRoute> = Omit<EnginePayload<Name>, "kernelId">;

let lastKernelId = 0;

/** One kernel of an engine, from "kernel/start" until `end`. */
export class KernelClient {
  readonly #engine: Engine;
  readonly #kernelId = ++lastKernelId;
  readonly #stopListening: () => void;

  constructor(engine: Engine, onEvent: (event: KernelEvent) => void) {
    this.#engine = engine;
    this.#stopListening = engine.listen((message) => {
      if (message.kind === "kernel" && message.kernelId === this.#kernelId) onEvent(message.event);
    });
  }

  request<Name extends KernelRoute>(name: Name, payload: KernelPayload<Name>): Promise<EngineResult<Name>> {
    return this.#engine.request(name, { ...payload, kernelId: this.#kernelId } as EnginePayload<Name>);
  }

  /** Nothing more is heard of it. It may be inside a call that cannot be interrupted, so this does not wait. */
  end(): void {
    this.#stopListening();
    void this.request("kernel/end", {});
  }
}
