import { type RefObject, useEffect, useState } from "react";

/** Lets an element fill the window, with the rest of the page out of reach, until Escape. */
export function useFullScreen(element: RefObject<HTMLElement | null>): [boolean, () => void] {
  const [full, setFull] = useState(false);
  useEffect(() => {
    if (!full) return undefined;
    const others: Element[] = [];
    for (
      let node: Element | null = element.current;
      node?.parentElement && node !== document.body;
      node = node.parentElement
    ) {
      for (const sibling of node.parentElement.children)
        if (sibling !== node && !sibling.hasAttribute("inert")) others.push(sibling);
    }
    const leave = ({ key, defaultPrevented }: KeyboardEvent): void => {
      if (key === "Escape" && !defaultPrevented) setFull(false);
    };
    const shown = element.current;
    for (const other of others) other.setAttribute("inert", "");
    document.documentElement.style.overflow = "hidden";
    document.addEventListener("keydown", leave);
    return () => {
      for (const other of others) other.removeAttribute("inert");
      document.documentElement.style.overflow = "";
      document.removeEventListener("keydown", leave);
      shown?.scrollIntoView({ block: "nearest" });
    };
  }, [full, element]);
  return [full, () => setFull(!full)];
}
