// Times one expression in the cell language. measure.py is its twin: keep the two in step.

interface Job {
  threads: number;
  batchSeconds: number;
  batches: number;
  samples: number;
}

// Each result is kept until the next, so that the compiler cannot drop work whose value is unused.
let latest;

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

export function measure(job: Job, operation): void {
  torch.setNumThreads(job.threads);
  const before = process.memoryUsage.rss();
  latest = operation();
  const peakOverResult = (process.resourceUsage().maxRSS * 1024 - before) / (latest.numel() * latest.elementSize());
  let count = 1;
  while (timeBatch(operation, count) < job.batchSeconds) count *= 2;
  const seconds = Array.from({ length: job.batches }, () => timeBatch(operation, count) / count);

  const result = summarise(latest, job.samples);
  console.log(JSON.stringify({ threads: torch.getNumThreads(), seconds, peakOverResult, result }));
}
