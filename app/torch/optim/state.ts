import type { PublicTensor } from "../methods.ts";

/** What an optimiser remembers of one parameter, under the keys that PyTorch's files have. */
export type ParamState = Record<string, PublicTensor | undefined>;

/** A parameter's record is made when it is first asked for, as in PyTorch. */
export class StateMap extends Map<PublicTensor, ParamState> {
  override get(parameter: PublicTensor): ParamState {
    if (!this.has(parameter)) this.set(parameter, {});
    return super.get(parameter) as ParamState;
  }
}
