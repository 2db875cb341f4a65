import { LanguageService } from "./language-service.ts";

export interface Call {
  readonly id: number;
  readonly method: keyof LanguageService;
  readonly given: readonly unknown[];
}

export interface Reply {
  readonly id: number;
  readonly answer?: unknown;
}

const service = new LanguageService();

addEventListener("message", ({ data: { id, method, given } }: MessageEvent<Call>) => {
  try {
    postMessage({
      id,
      answer: (service[method] as (...given: unknown[]) => unknown).call(service, ...given),
    } satisfies Reply);
  } catch (error) {
    // Code nested deeply enough overflows the checker's stack. The cell can still be edited and run.
    console.error(error);
    postMessage({ id } satisfies Reply);
  }
});
