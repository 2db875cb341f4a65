// Times expressions in the cell language. measure.py is its twin: keep the two in step.

interface Job {
  threads?: number;
  warmSeconds: number;
  batchSeconds: number;
  batches: number;
  samples: number;
}

// Each result is kept until the next, so that the compiler cannot drop work whose value is unused.
let latest;

/** An element of a float32 tensor comes as a plain number. */
const asTensor = (result) => (typeof result === "number" ? torch.tensor(result, "float32") : result);

function timeBatch(operation, count: number): number {
  const start = performance.now();
  for (let step = 0; step < count; step++) latest = operation();
  return (performance.now() - start) / 1000;
}

function summarise(result, samples: number) {
  const values = result.reshape(-1).double();
  const size = values.shape[0];
  const count = Math.min(samples, size);
  return {
    dtype: result.dtype,
    shape: result.shape,
    samples: Array.from(
      { length: count },
      (_, index) => values[Math.floor((index * (size - 1)) / Math.max(count - 1, 1))],
    ),
    sumOfSquares: (values .* values).sum().item(),
  };
}

/** `prepare` loads the inputs, and gives the operation and what to compare of its result. */
export function measure(job: Job, prepare): void {
  const [operation, check] = prepare();
  if (job.threads) torch.setNumThreads(job.threads);
  const before = process.memoryUsage.rss();
  latest = operation();
  const peak = process.resourceUsage().maxRSS * 1024 - before;
  for (const end = performance.now() + job.warmSeconds * 1000; performance.now() < end; ) latest = operation();
  let count = 1;
  while (timeBatch(operation, count) < job.batchSeconds) count *= 2;
  const seconds = Array.from({ length: job.batches }, () => timeBatch(operation, count) / count);

  const checked = asTensor(check(latest));
  const peakOverResult = peak / (checked.numel() * checked.elementSize());
  const result = summarise(checked, job.samples);
  console.log(JSON.stringify({ threads: torch.getNumThreads(), seconds, peakOverResult, result }));
}
