// What the app's main process holds, as Linux sees it.
import { expect, test } from "@playwright/test";
import { existsSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import type { Kindling } from "./kindling.ts";

/** 2^42 elements in rows that overlap, so that a scan of them is always under way. */
export const ENDLESS_SCAN = "torch.randn(2 ** 22).asStrided([2 ** 21, 2 ** 21], [1, 1])";

/** Chromium's pools and shared memory come and go, and it opens its databases, which have capital names, late. */
const CHROMIUMS = /^ThreadPool|\.org\.chromium\.|^\/memfd:|\.user-data\/[A-Z]/;
/** What tells one pipe, socket or kernel from the next. */
const SERIAL = /\[\d+\]$|(?<=^kindling)-\w+$/;
/** What the allocators keep for reuse. One kernel that stayed would hold more. */
const SLACK_MEGABYTES = 60;

function listed(folder: string, read: (path: string) => string): string[] {
  return readdirSync(folder).flatMap((name) => {
    try {
      const description = read(`${folder}/${name}`).trim();
      return CHROMIUMS.test(description) ? [] : description.replace(SERIAL, "");
    } catch {
      // It has ended since the listing.
      return [];
    }
  });
}

export function usageOf({ child }: Kindling) {
  const root = `/proc/${child.pid}`;
  test.skip(!existsSync(`${root}/task`), "This system has no /proc to measure from.");
  return {
    threads: listed(`${root}/task`, (path) => readFileSync(`${path}/comm`, "utf8")),
    handles: listed(`${root}/fd`, readlinkSync),
    mappedData: readFileSync(`${root}/maps`, "utf8").match(/\/.*\.npy\b.*/g) ?? [],
    megabytes: Number(/RssAnon:\s+(\d+)/.exec(readFileSync(`${root}/status`, "utf8"))![1]) / 1024,
  };
}

type Usage = ReturnType<typeof usageOf>;

/** The usage to compare a later one with. The thread that draws pictures starts on first use and stays, so this uses it. */
export async function baselineOf(kindling: Kindling): Promise<Usage> {
  const drawn = await kindling.request("plot/picture", { figure: { kind: "line", series: [] }, zoom: 1 });
  expect(drawn).toMatchObject({ value: expect.any(String) });
  return usageOf(kindling);
}

function added(before: readonly string[], after: readonly string[]): string[] {
  const left = [...before];
  return after.filter((item) => !left.includes(item) || void left.splice(left.indexOf(item), 1));
}

/** Waits until no thread, handle or mapping is held that was not `before`, and the memory is back. */
export async function expectReturned(kindling: Kindling, before: Usage) {
  const growth = () => {
    const now = usageOf(kindling);
    return {
      threads: added(before.threads, now.threads),
      handles: added(before.handles, now.handles),
      mappedData: added(before.mappedData, now.mappedData),
      megabytesOver: Math.max(0, now.megabytes - before.megabytes - SLACK_MEGABYTES),
    };
  };
  await expect.poll(growth).toEqual({ threads: [], handles: [], mappedData: [], megabytesOver: 0 });
}

export function usageText({ threads, handles, megabytes }: Usage): string {
  return `${threads.length} threads, ${handles.length} handles, ${Math.round(megabytes)} MB`;
}
