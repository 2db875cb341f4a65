// Whether operations record what they do.

/** False inside `noGrad`, and while a derivative is worked out. */
export let recording = true;

/** What holds outside every scope. */
let outermost = true;
let depth = 0;

export function recordsOutsideScopes(): boolean {
  return outermost;
}

export function setRecording(enabled: boolean): void {
  recording = enabled;
  if (depth === 0) outermost = enabled;
}

export function withRecording<Result>(enabled: boolean, body: () => Result): Result {
  const before = recording;
  recording = enabled;
  depth++;
  try {
    return body();
  } finally {
    depth--;
    recording = before;
  }
}

/** An interrupted cell runs no `finally`, so whoever runs cells calls this before the next one. */
export function leaveScopes(): void {
  depth = 0;
  recording = outermost;
}
