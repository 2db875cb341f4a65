import { existsSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { errorMessage } from "../../app/engine/error-message.ts";
import { isAbandoned, ownedName } from "./owner.ts";
import { JournalReader } from "./read-journal.ts";
import type { Session } from "./session.ts";

const DAMAGED = "damaged-";
const DAMAGED_DAYS = 30;
const DAY_MILLISECONDS = 86_400_000;

export interface Claimed {
  readonly sessions: Session[];
  /** The journals that were read whole, and may go once a new one holds their contents. */
  readonly folders: string[];
  readonly problems: string[];
  /** Why their processes ended. */
  readonly explanations: string[];
}

function claim(root: string, folder: string, claimed: Claimed): void {
  // Read before it is renamed, so that one from a later version is left as it is.
  const reader = new JournalReader(folder);
  const session = reader.read();
  // Of two Kindlings that start together, one rename succeeds. A damaged journal gets a name that nobody owns.
  const target = join(root, reader.isDamaged ? DAMAGED + ownedName() : ownedName());
  renameSync(folder, target);
  claimed.sessions.push(session);
  if (reader.explanation) claimed.explanations.push(reader.explanation);
  if (!reader.isDamaged) claimed.folders.push(target);
  else {
    claimed.problems.push(
      "The recovery journal was damaged, so the latest changes may be missing. " +
        `What could be read is restored, and the journal is kept in ${target} for ${DAMAGED_DAYS} days.`,
    );
  }
}

function removeIfExpired(folder: string): void {
  try {
    // The rename that set it aside was its last change of status.
    if (Date.now() - statSync(folder).ctimeMs > DAMAGED_DAYS * DAY_MILLISECONDS)
      rmSync(folder, { recursive: true, force: true });
  } catch {
    // The next start tries again.
  }
}

/** Takes over the journals of Kindlings that have ended without closing, the latest first. */
export function claimJournals(root: string): Claimed {
  const claimed: Claimed = { sessions: [], folders: [], problems: [], explanations: [] };
  const attempt = (folder: string, work: () => void): void => {
    try {
      work();
    } catch (error) {
      if (!existsSync(folder)) return;
      claimed.problems.push(
        `Could not restore the recovery journal in ${folder}, which is left as it is. ${errorMessage(error)}`,
      );
    }
  };
  attempt(root, () => {
    const timeOf = (folder: string): number => statSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    const names = readdirSync(root);
    for (const name of names) if (name.startsWith(DAMAGED)) removeIfExpired(join(root, name));
    const folders = names
      .filter(isAbandoned)
      .map((name) => join(root, name))
      .sort((a, b) => timeOf(b) - timeOf(a));
    for (const folder of folders) attempt(folder, () => claim(root, folder, claimed));
  });
  return claimed;
}
