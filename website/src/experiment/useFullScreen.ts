// Lets an element fill the window, with the rest of the page out of reach, until Escape is pressed.
import { type RefObject, useEffect, useState } from "react";

/** The rest of the page: the siblings of the element and of each of its ancestors. */
function elementsOutside(element: Element): Element[] {
  const parent = element.parentElement;
  if (!parent || element === document.body) return [];
  const siblings = [...parent.children].filter((child) => child !== element);
  return [...siblings, ...elementsOutside(parent)];
}

/** Whether the element is full screen, and a function that toggles that. */
export function useFullScreen(ref: RefObject<HTMLElement | null>): [boolean, () => void] {
  const [isFullScreen, setIsFullScreen] = useState(false);
  useEffect(() => {
    const element = ref.current;
    if (!isFullScreen || !element) return undefined;
    // Whatever is inert already must stay so afterwards.
    const madeInert = elementsOutside(element).filter((other) => !other.hasAttribute("inert"));
    const exitOnEscape = ({ key, defaultPrevented }: KeyboardEvent): void => {
      if (key === "Escape" && !defaultPrevented) setIsFullScreen(false);
    };
    for (const other of madeInert) other.setAttribute("inert", "");
    document.documentElement.style.overflow = "hidden";
    document.addEventListener("keydown", exitOnEscape);
    return () => {
      for (const other of madeInert) other.removeAttribute("inert");
      document.documentElement.style.overflow = "";
      document.removeEventListener("keydown", exitOnEscape);
      element.scrollIntoView({ block: "nearest" });
    };
  }, [isFullScreen, ref]);
  return [isFullScreen, () => setIsFullScreen(!isFullScreen)];
}
