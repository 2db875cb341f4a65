import { expect, test } from "vitest";
import { renumbered, runAmong } from "./step-names.ts";

/** The first name is the one that is open. */
function stepsOf(names: string, isAbove = false) {
  const all = names.split(" ");
  return runAmong(all[0], all, isAbove)?.steps.map(({ number }) => number);
}

test.for<[string, number[]]>([
  ["step_1000.pt step_200.pt step_30.pt last.pt step_40.pt.tmp .step_50.pt step_60.json", [30, 200, 1000]],
  ["ckpt-000500.safetensors ckpt-001000.safetensors ema-000700.safetensors", [500, 1000]],
  ["checkpoint-500 checkpoint-1500 tmp-checkpoint-2000 runs", [500, 1500]],
  ["epoch=3-step=400.ckpt epoch=0-step=100.ckpt epoch=0-step=50.ckpt last.ckpt", [50, 100, 400]],
  ["epoch=1-val_loss=0.50.ckpt epoch=2-val_loss=-0.25.ckpt epoch=3-val_loss=nan.ckpt", [1, 2, 3]],
  ["model-07-0.4312.pt model-08-0.4312.pt model-10-1e-05.pt model-11-nan.pt", [7, 8, 10, 11]],
  ["weights.02-0.91.hdf5 weights.01-1.20.hdf5", [1, 2]],
  ["global_step200 global_step1000", [200, 1000]],
  ["iter_0001000 iter_0000500", [500, 1000]],
  ["frame_012.npy frame_000.npy img_001.npy", [0, 12]],
  ["img001.png img002.png", [1, 2]],
  ["100.pt 20.pt", [20, 100]],
  ["rl_model_5000_steps.zip rl_model_10000_steps.zip", [5000, 10000]],
  ["step_10k.pt step_500.pt", [500, 10000]],
  ["ep0-ba100-rank0.pt ep0-ba100-rank1.pt ep1-ba200-rank0.pt ep1-ba300-rank1.pt", [100, 200]],
  ["resnet18_epoch1.pt resnet18_epoch2.pt resnet50_epoch3.pt", [1, 2]],
  ["llama-3.1-8b-step5.pt llama-3.1-8b-step6.pt llama-3.1-70b-step7.pt", [5, 6]],
  ["lr0.01_step1.pt lr0.01_step2.pt lr0.1_step3.pt", [1, 2]],
  ["ckpt_100_0.pt ckpt_100_1.pt ckpt_200_0.pt ckpt_200_1.pt ckpt_300_1.pt", [100, 200]],
  ["epoch1_iter500.pt epoch2_iter500.pt", [1, 2]],
  ["step_1_20240101-1200.pt step_2_20240101-1315.pt", [1, 2]],
  ["step_1_0.9.pt step_2_0.8.pt step_2_0.7.pt", [1, 2, 2]],
])("finds the steps among %s", ([names, steps]) => expect(stepsOf(names)).toEqual(steps));

test.for([
  "model-00001-of-00004.safetensors model-00002-of-00004.safetensors",
  "rank0.pt rank1.pt",
  "mp_rank_00_model_states.pt mp_rank_01_model_states.pt",
  "rng_state_0.pth rng_state_1.pth",
  "consolidated.00.pth consolidated.01.pth",
  "__0_0.distcp __1_0.distcp",
  "layer_0.npy layer_1.npy",
  "seed1.pt seed2.pt",
  "resnet18.pt resnet50.pt",
  "llama-7b.gguf llama-13b.gguf",
  "model-Q4_0.gguf model-Q4_1.gguf model-Q8_0.gguf",
  "model_fp16.pt model_fp32.pt",
  "step_1.pt.tmp step_2.pt.tmp",
  "step_100_0.pt step_100_1.pt",
  "step_1.pt",
])("finds no run among %s", (names) => expect(stepsOf(names)).toBeUndefined());

test("a folder above the open file must say that it is a step", () => {
  expect(stepsOf("checkpoint-1 checkpoint-2", true)).toEqual([1, 2]);
  expect(stepsOf("1000 2000", true)).toEqual([1000, 2000]);
  expect(stepsOf("sweep_1 sweep_2", true)).toBeUndefined();
});

test("a name inside a step's folder takes the other step's number", () => {
  expect(renumbered("global_step500", 500, 1000)).toBe("global_step1000");
  expect(renumbered("model_0500.pt", 500, 20)).toBe("model_0020.pt");
  expect(renumbered("mp_rank_00", 0, 20)).toBe("mp_rank_00");
});
