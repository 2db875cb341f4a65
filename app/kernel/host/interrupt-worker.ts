import { Session } from "node:inspector";

/**
 * Unwinds whatever JavaScript the named worker is running, a regex or library code included, and keeps its
 * globals. Calls `onDone` once the worker may run code again. Returns a function that abandons the attempt.
 */
export function interruptWorker(name: string, onDone: () => void): () => void {
  const session = new Session();
  session.connect();
  session.on("NodeWorker.attachedToWorker", ({ params: { sessionId, workerInfo } }) => {
    if (!workerInfo.title.endsWith(name)) return;
    const message = JSON.stringify({ id: 1, method: "Runtime.terminateExecution" });
    session.post("NodeWorker.sendMessageToWorker", { sessionId, message });
  });
  // No domain is enabled on the worker, so its only message is the reply. A session must not be
  // disconnected from inside its own callback.
  session.once("NodeWorker.receivedMessageFromWorker", () => {
    setImmediate(() => {
      session.disconnect();
      onDone();
    });
  });
  session.post("NodeWorker.enable", { waitForDebuggerOnStart: false });
  return () => session.disconnect();
}
