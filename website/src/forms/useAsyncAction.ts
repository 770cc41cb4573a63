// Tracks work that a button has started: whether it is still running, and how it ended.
import { messageOf } from "@runner/protocol/failure";
import { useState } from "react";

interface State {
  busy: boolean;
  succeeded?: boolean;
  /** Why the last run failed. */
  problem?: string;
}

export interface AsyncAction extends State {
  run(work: () => Promise<unknown>): void;
}

export function useAsyncAction(): AsyncAction {
  const [state, setState] = useState<State>({ busy: false });
  const run = (work: () => Promise<unknown>): void => {
    setState({ busy: true });
    work().then(
      () => setState({ busy: false, succeeded: true }),
      (error: unknown) => setState({ busy: false, problem: messageOf(error) }),
    );
  };
  return { ...state, run };
}
