// The lock with which the Hotpath processes of one machine take turns to measure.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync } from "node:fs";
import { Failure, messageOf } from "../protocol/failure";

/**
 * The lock is a flock(2) on this folder itself. Every user can open it, so there is no file to create or own, and a
 * container needs only a read-only mount of it. The kernel frees the lock when its holder dies.
 */
const LOCK_FOLDER = "/run/lock";
/** Long enough for a process that is waiting for the lock to take it, once it is free. */
export const HANDOVER_MS = 100;
/** The exit status that `flock` is told to give if another process has the lock. */
const TAKEN_STATUS = 75;

/**
 * Node has no flock(2), so the `flock` program locks our descriptor for us. The lock belongs to the open file, so it
 * stays with us when that program exits. Returns false if another process has it and `wait` is false.
 */
async function flock(descriptor: number, wait: boolean, signal: AbortSignal): Promise<boolean> {
  signal.throwIfAborted();
  const options = wait ? [] : ["--nonblock", `--conflict-exit-code=${TAKEN_STATUS}`];
  // Detached, as Ctrl-C asks a worker to finish its jobs, and must not end this wait.
  const child = spawn("flock", [...options, "0"], { stdio: [descriptor, "ignore", "ignore"], signal, detached: true });
  const [status] = (await once(child, "exit")) as [number | null];
  if (status !== 0 && status !== TAKEN_STATUS) throw new Error(`flock ended with status ${status}`);
  return status === 0;
}

/** This process's hold on the lock, or its wait for it. All of its work shares one, until the last user has finished. */
class SharedLock {
  users = 0;
  private readonly descriptor = openSync(LOCK_FOLDER, "r");
  private readonly released = new AbortController();
  private readonly firstTry = flock(this.descriptor, false, this.released.signal);
  private waiting: Promise<boolean> | undefined;
  private held = false;

  async acquire(onWait: () => void): Promise<void> {
    if (this.held || (await this.firstTry)) return;
    onWait();
    this.waiting ??= flock(this.descriptor, true, this.released.signal);
    this.held = await this.waiting;
  }

  release(): void {
    this.released.abort();
    closeSync(this.descriptor);
  }
}

let current: SharedLock | undefined;

function cannotLock(error: unknown): Failure {
  const problem = `Hotpath takes turns to measure by locking ${LOCK_FOLDER}, and could not: ${messageOf(error)}.`;
  return new Failure("unavailable", `${problem} It needs to read that folder, and to run flock, from util-linux.`);
}

/** Keeps other Hotpath processes on this machine from measuring meanwhile. Within one process, `CoreScheduler` decides. */
export async function withMachineLock<T>(signal: AbortSignal, onWait: () => void, work: () => Promise<T>): Promise<T> {
  signal.throwIfAborted();
  try {
    current ??= new SharedLock();
  } catch (error) {
    throw cannotLock(error);
  }
  const lock = current;
  const finished = new AbortController();
  lock.users += 1;
  try {
    const aborted = once(signal, "abort", { signal: finished.signal });
    await Promise.race([lock.acquire(onWait), aborted]).catch((error: unknown) => {
      throw cannotLock(error);
    });
    signal.throwIfAborted();
    return await work();
  } finally {
    finished.abort();
    lock.users -= 1;
    if (lock.users === 0) {
      lock.release();
      current = undefined;
    }
  }
}
