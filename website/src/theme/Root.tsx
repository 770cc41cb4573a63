import { type ReactNode, useEffect } from "react";
import { IS_COURSE } from "../account/session";
import { keepInStep } from "../account/sync";

export default function Root({ children }: { children: ReactNode }): ReactNode {
  useEffect(() => void (IS_COURSE && keepInStep()), []);
  return children;
}
