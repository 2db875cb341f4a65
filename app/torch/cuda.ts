// What is under `torch.cuda`.

/**
 * Whether tensors can be put on a CUDA device. Kindling has no CUDA back end, so it is false.
 * @example torch.cuda.isAvailable() // false
 */
export function isAvailable(): boolean {
  return false;
}
