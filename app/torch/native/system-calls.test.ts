// Only the folders under native/system/ may know what operating system this is.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";

const native = join(import.meta.dirname, "../../../native");

/** C++'s own headers have no extension. The others are libraries that every system has a build of. */
const PORTABLE_HEADER =
  /^(\w+|hwy\/.*|sanitizer\/.*|isa-l\/.*|(omp|cblas|lapacke|napi|node_api|blosc|zstd\w*|lz4\w*|snappy-c|libaec)\.h)$/;
const SYSTEM_HEADER = /^(csignal|ctime|filesystem|fstream)$/;
/** What standard headers declare or bring along, and which would still tie a file to a system. */
const SYSTEM_NAME =
  /\b(__(linux|APPLE|unix|GLIBC)__|_WIN32|ssize_t|off_t|errno|pthread_\w+|(aligned_alloc|posix_memalign|[mc]alloc|getenv|fopen|sysconf|dlsym|mmap)(?=\())\b/g;

function findings(source) {
  const code = source.replace(/\/\/.*/g, "");
  const headers = [...code.matchAll(/#\s*include <(.*)>/g)].map(([, name]) => name);
  return [
    ...headers.filter((name) => !PORTABLE_HEADER.test(name) || SYSTEM_HEADER.test(name)),
    ...(code.match(SYSTEM_NAME) ?? []),
    ...(code.match(/(?<=")system\/\w+\/.*(?=")/g) ?? []),
  ];
}

test("no other file of the addon calls the operating system", () => {
  const files = readdirSync(native, { recursive: true }).filter(
    (file) => /\.(cc|h)$/.test(file) && !file.includes("/testing/"),
  );
  const knowing = files.filter((file) => findings(readFileSync(join(native, file), "utf8")).length > 0);
  expect(knowing.filter((file) => !/^system\/\w+\//.test(file))).toEqual([]);
  expect(knowing).toContain("system/posix/pages.cc");
});

test("a header, a macro and a call are each noticed", () => {
  const source =
    "#include <vector>\n#include <unistd.h>\n#ifdef __APPLE__\nstd::aligned_alloc(1, 2); // malloc(1)";
  expect(findings(source)).toEqual(["unistd.h", "__APPLE__", "aligned_alloc"]);
});
