// What is under `torch.optim`.
import { callableWith } from "../classes/callable.ts";
import { Adam as AdamClass, AdamW as AdamWClass } from "./adam.ts";
import { Optimizer as OptimizerClass } from "./optimizer.ts";
import * as schedules from "./schedules.ts";
import { SGD as SgdClass } from "./sgd.ts";

/**
 * Gradient descent: `SGD(params, lr = 0.001, momentum = 0, dampening = 0, weightDecay = 0, nesterov = false, maximize = false)`.
 * For every optimiser, `params` is any iterable of tensors, or of groups `{ params, ...settings }`, and `new` is optional.
 * @example const w = torch.ones(1).requiresGrad_(); const sgd = new torch.optim.SGD([w], { lr: 0.1, momentum: 0.5 }); w.backward(); sgd.step(); sgd.step(); w // [0.75]
 */
export const SGD = callableWith("SGD", SgdClass);

/**
 * Steps scaled by running moments of the gradient: `Adam(params, lr = 0.001, betas = [0.9, 0.999], eps = 1e-8, weightDecay = 0,
 * amsgrad = false, maximize = false, decoupledWeightDecay = false)`.
 * @example const w = torch.ones(1).requiresGrad_(); (w * 500).backward(); torch.optim.Adam([w], 0.1).step(); w // [0.9]
 */
export const Adam = callableWith("Adam", AdamClass);

/**
 * `Adam` whose `weightDecay`, 0.01 by default, shrinks the parameters directly and stays out of the moments.
 * @example const w = torch.ones(1).requiresGrad_(); w.backward(); torch.optim.AdamW([w], { lr: 0.1, weightDecay: 2 }).step(); w // [0.7]
 */
export const AdamW = callableWith("AdamW", AdamWClass);

/**
 * The base of the others, and of your own: call `super(params, defaults)`, and define `step`.
 * @example torch.optim.Adam([torch.ones(1)]) instanceof torch.optim.Optimizer // true
 */
export const Optimizer = callableWith("Optimizer", OptimizerClass);

/** Schedules, which change an optimiser's learning rates as training goes on. */
export const lrScheduler = { ...schedules };
