// What every npm command shares: how it reports progress, and how it ends.

/** A failure that the user can act on, so it is shown as a message and not as a stack. */
export class SetupError extends Error {}

/** @param {string} text */
export function announce(text) {
  console.error(process.stderr.isTTY && !process.env.NO_COLOR ? `\x1b[1m› ${text}\x1b[0m` : `› ${text}`);
}

/**
 * A command as the user can paste it into a shell. For messages only: nothing here runs through one.
 * @param {string[]} words
 */
export function shellText(words) {
  return words
    .map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`))
    .join(" ");
}

/** npm passes a signal to the shell between us, and Debian's dies without passing it on. */
function stopWithParent() {
  const parent = process.ppid;
  const timer = setInterval(() => {
    if (process.ppid === parent) return;
    clearInterval(timer);
    process.kill(process.pid, "SIGTERM");
  }, 200).unref();
}

/** These are the versions that can `require` an ES module. */
export function checkNodeVersion() {
  const [major, minor] = process.versions.node.split(".").map(Number);
  if (major > 22 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19)) return;
  throw new SetupError(`Kindling needs Node 20.19, or 22.12 or later, and this is ${process.versions.node}.`);
}

/** @param {() => Promise<number | void>} body gives the exit code, when it has one */
export async function command(body) {
  if (process.env.npm_lifecycle_event) stopWithParent();
  try {
    checkNodeVersion();
    process.exitCode = (await body()) ?? 0;
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    console.error(`\n${error.message}\n`);
    process.exitCode = 1;
  }
  // electron-builder's clean-up ends the process with 0, whatever the code was.
  const code = process.exitCode;
  process.on("exit", (final) => (process.exitCode = final || code));
}
