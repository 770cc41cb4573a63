import type { Pool, Station } from "./pool";
import type { Worker } from "./worker";

/** This process's own worker. It takes every job, as it can say better than the queue what it lacks and how to get it. */
export function localPool(worker: Worker): Pool {
  const name = "local";
  const station: Station = {
    name,
    info: () => worker.info(name),
    slots: (lane) => worker.slots[lane],
    lacks: ({ request: { machine = name } }) => (machine === name ? [] : [`the name ${machine}`]),
    perform: (...job) => worker.perform(...job),
  };
  return {
    stations: () => [station],
    absence: () => undefined,
    check: () => worker.sandbox(),
    onChange: () => undefined,
    close: () => Promise.resolve(),
  };
}
