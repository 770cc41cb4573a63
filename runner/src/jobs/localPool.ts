// The pool of a server or command that does its jobs itself.
import type { Pool, WorkerHandle } from "./pool";
import type { Worker } from "./worker";

const NAME = "local";

export function localPool(worker: Worker): Pool {
  const handle: WorkerHandle = {
    name: NAME,
    info: () => worker.info(NAME),
    slots: (lane) => worker.slots[lane],
    // A job is let through even if a toolchain is missing, as the worker's own message says how to install it.
    lacks: ({ request: { machine = NAME } }) => (machine === NAME ? [] : [`the name ${machine}`]),
    perform: (task, learner, signal, send) => worker.perform(task, learner, signal, send),
  };
  return {
    workers: () => [handle],
    whyUnavailable: () => undefined,
    check: () => worker.sandbox(),
    onChange: () => undefined,
    close: () => Promise.resolve(),
  };
}
