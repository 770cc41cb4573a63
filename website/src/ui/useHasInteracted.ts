// Tells a reader who is about to use an element from one who only reads it.
import { type RefObject, useEffect, useState } from "react";

/** Becomes true once the pointer, a finger or the focus has been in the element. */
export function useHasInteracted(ref: RefObject<Element | null>): boolean {
  const [hasInteracted, setHasInteracted] = useState(false);
  useEffect(() => {
    const element = ref.current;
    if (hasInteracted || !element) return undefined;
    const cleanup = new AbortController();
    const onInteraction = (): void => setHasInteracted(true);
    element.addEventListener("pointerover", onInteraction, { signal: cleanup.signal });
    element.addEventListener("focusin", onInteraction, { signal: cleanup.signal });
    // It may have happened before the page's script loaded.
    if (element.matches(":hover, :focus-within")) onInteraction();
    return () => cleanup.abort();
  }, [hasInteracted, ref]);
  return hasInteracted;
}
