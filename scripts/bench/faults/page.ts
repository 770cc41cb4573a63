// The site's own code for storing, syncing and running, without its components. Each simulated browser loads a copy.
import { createElement } from "react";
import { renderToString } from "react-dom/server";

export { adoptWork } from "../../../website/src/account/adoption";
export { api, ApiError } from "../../../website/src/account/api";
export { hasUnsent } from "../../../website/src/account/outbox";
export { refreshSession, session } from "../../../website/src/account/session";
export { keepInStep, sync } from "../../../website/src/account/sync";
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
