// For test-sanitizers.js. Only the processes that run tests get the sanitizer, which would slow Vitest's own severalfold.
import { defineConfig } from "vitest/config";
import { common } from "../vitest.config.ts";

export default defineConfig({
  test: {
    ...common,
    include: ["app/**/*.test.ts"],
    // It goes through billions of elements, which would take unoptimised code minutes.
    exclude: ["**/native/memory.test.ts"],
    testTimeout: 600_000,
    execArgv: ["--conditions=sanitized"],
    env: {
      LD_PRELOAD: process.env.SANITIZER_RUNTIME,
      // Node never frees what it needs to the end. A wide red zone catches an overrun by a whole stride.
      ASAN_OPTIONS: "detect_leaks=0:redzone=128:allocator_may_return_null=1:malloc_context_size=8",
      UBSAN_OPTIONS: "print_stacktrace=1",
    },
  },
});
