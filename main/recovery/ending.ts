// How the process that wrote a journal came to an end, in words for the next start.
import { readFileSync } from "node:fs";
import { constants } from "node:os";
import { basename } from "node:path";
import { z } from "zod";
import { visible } from "../../app/protocol/plain-text.ts";

/** In a journal's folder. native/system/crash_record.h describes it. */
export const CRASH_FILE = "crash.txt";

/** What is kept up to date in the journal, since most ends leave no time to write. */
export const processSchema = z.object({
  bootId: z.string().optional(),
  /** How many processes the system has ended for want of memory since it started. */
  memoryKills: z.number().optional(),
  running: z.array(z.object({ notebook: z.string(), cellNumber: z.int(), firstLine: z.string().optional() })),
  /** Set by an end that did leave time. */
  ending: z
    .discriminatedUnion("kind", [
      z.object({ kind: z.literal("quit"), signal: z.string().optional() }),
      z.object({ kind: z.literal("page"), cause: z.string() }),
    ])
    .optional(),
});

export type ProcessRecord = z.infer<typeof processSchema>;
export type Ending = NonNullable<ProcessRecord["ending"]>;
export type SystemState = Pick<ProcessRecord, "bootId" | "memoryKills">;

/** Empty for a file that cannot be read. */
export function textOrNothing(path: string): string {
  try {
    return readFileSync(path, "utf8");
  } catch {
    return "";
  }
}

/** Only Linux says these. */
export function readSystemState(): SystemState {
  const kills = /^oom_kill (\d+)$/m.exec(textOrNothing("/proc/vmstat"))?.[1];
  return {
    bootId: textOrNothing("/proc/sys/kernel/random/boot_id").trim() || undefined,
    memoryKills: kills === undefined ? undefined : Number(kills),
  };
}

const FAULTS: Partial<Record<string, string>> = {
  SIGSEGV: "native code used memory that was not its own",
  SIGBUS: "native code used memory or a mapped file that was no longer there",
  SIGILL: "native code ran an instruction that this processor refuses",
  SIGFPE: "native code made an arithmetic error",
  SIGTRAP: "a check in native code failed",
  SIGABRT: "native code gave up",
  SIGSYS: "the system forbade one of its calls",
  SIGXCPU: "it used up the processor time that the system allows it",
};

/** These deliver a signal, or raise one for their caller. */
const RUNTIME_LIBRARY = /^(libc|libpthread|libstdc\+\+|libgcc_s|linux-vdso)[.-]/;

function causeFromCrashFile(text: string): string | undefined {
  const field = (key: string): string | undefined => new RegExp(`^${key} (.+)$`, "m").exec(text)?.[1];
  const location = field("memory");
  if (location !== undefined) return `JavaScript ran out of memory (V8 said “${location}”)`;
  const number = Number(field("signal"));
  const signal = Object.entries(constants.signals).find(([, value]) => value === number)?.[0];
  if (!signal) return undefined;
  const sender = field("sender");
  if (sender !== undefined) return `another program (process ${sender}) sent it ${signal}`;
  const library = [...text.matchAll(/^(.+)\(\S*\) ?\[0x\w+\]$/gm)]
    .map(([, path]) => basename(path))
    .find((name) => !RUNTIME_LIBRARY.test(name));
  const fault = FAULTS[signal];
  if (!fault) return `it was sent ${signal}`;
  return `${fault} (${signal}${library && signal !== "SIGXCPU" ? ` in ${library}` : ""})`;
}

/** SIGKILL and a loss of power leave nothing, so what has happened to the system since is all that can tell. */
function causeFromSystem(before: SystemState, now: SystemState): string {
  if (before.bootId !== now.bootId)
    return "the computer lost power or was restarted, or Kindling was killed before that";
  if ((now.memoryKills ?? 0) > (before.memoryKills ?? Infinity))
    return "the system ran out of memory and ended a process, which was most likely Kindling";
  return "it was killed, as by kill -9";
}

/** Undefined for an end that needs no explaining. */
export function explainEnding(
  record: ProcessRecord,
  crashText: string,
  now: SystemState,
): string | undefined {
  const { ending, running } = record;
  const cells = running.map(
    ({ notebook, cellNumber, firstLine }) =>
      `cell ${cellNumber} of ${notebook}${firstLine ? ` (“${visible(firstLine)}”)` : ""}`,
  );
  const list = new Intl.ListFormat("en-GB").format(cells).replace(/^c/, "C");
  const work =
    cells.length === 0 ? "No cell was running." : `${list} ${cells.length > 1 ? "were" : "was"} running.`;
  if (ending?.kind === "quit")
    return ending.signal && cells.length > 0
      ? `Kindling quit last time because it was sent ${ending.signal}. ${work}`
      : undefined;
  const cause = ending
    ? `its window kept crashing (${ending.cause})`
    : (causeFromCrashFile(crashText) ?? causeFromSystem(record, now));
  return `Kindling ended unexpectedly last time: ${cause}. ${work}`;
}
