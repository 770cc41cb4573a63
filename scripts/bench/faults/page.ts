// The site's own code for storing, syncing and running, without its components. Each simulated browser loads a copy.
import { createElement } from "react";
import { renderToString } from "react-dom/server";

export { importAnonymousWork } from "../../../website/src/sync/anonymousWork";
export { api, ApiError } from "../../../website/src/api/client";
export { hasUnsent } from "../../../website/src/sync/outbox";
export { refreshSession, session } from "../../../website/src/api/session";
export { startSyncing, sync } from "../../../website/src/sync/sync";
export { useAnswer } from "../../../website/src/quiz/useAnswer";
export { runJob } from "../../../website/src/runner/client";
export { isObject, useStored } from "../../../website/src/storage/stored";

/** What a hook gives a component. */
export function rendered<T>(useValue: () => T): T {
  const values: T[] = [];
  function Component(): null {
    values.push(useValue());
    return null;
  }
  renderToString(createElement(Component));
  return values[0] as T;
}
