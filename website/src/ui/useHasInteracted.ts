import { type RefObject, useEffect, useState } from "react";

/** Becomes true once the pointer, a finger or the focus has been in the element. One who only reads never does that. */
export function useHasInteracted(element: RefObject<Element | null>): boolean {
  const [reached, setReached] = useState(false);
  useEffect(() => {
    const target = element.current;
    if (reached || !target) return undefined;
    const listening = new AbortController();
    const reach = (): void => setReached(true);
    for (const event of ["pointerover", "focusin"]) target.addEventListener(event, reach, listening);
    if (target.matches(":hover, :focus-within")) reach();
    return () => listening.abort();
  }, [reached, element]);
  return reached;
}
