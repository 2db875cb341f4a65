// A journal's folder is named for the process that owns it, so that owning one is a single rename.
import { createHash, randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { hostname } from "node:os";

function shortHash(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 8);
}

/** A host name can change with the network, so it serves only where the system keeps no id. */
function machine(): string {
  for (const path of ["/etc/machine-id", "/var/lib/dbus/machine-id"]) {
    try {
      const id = readFileSync(path, "utf8").trim();
      if (/^[0-9a-f]{32}$/.test(id)) return shortHash(`kindling ${id}`);
    } catch {
      // The next place may have it.
    }
  }
  return shortHash(hostname());
}

/** Tells a process from a later one with its id, where the system can. Undefined for one that has ended. */
function birthOf(pid: number): string | undefined {
  try {
    if (process.platform !== "linux") return process.kill(pid, 0) && "0";
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
    // The fields after the program's name, which may hold anything: the state is the first, and the start the 20th.
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    if (fields[0] === "Z") return undefined;
    return shortHash(readFileSync("/proc/sys/kernel/random/boot_id", "utf8") + fields[19]);
  } catch {
    return undefined;
  }
}

/** A new name each time. */
export function ownedName(pid = process.pid): string {
  return [machine(), pid, birthOf(pid), shortHash(randomUUID())].join("-");
}

/** Machines may share a home folder, and only its own can tell whether a process lives. */
export function isAbandoned(name: string): boolean {
  const [host, pid, birth] = name.split("-");
  // A machine that had no id when it wrote a journal named it for the host.
  const isLocal = host === machine() || host === shortHash(hostname());
  return isLocal && String(birthOf(Number(pid)) ?? "ended") !== birth;
}
