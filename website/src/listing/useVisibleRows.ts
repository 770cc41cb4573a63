import { type RefObject, useEffect, useState } from "react";

/** As --code-leading. */
export const ROW_PX = 19;
const SPARE_ROWS = 30;
/** What the static page has. */
const FIRST_ROWS = 200;

export interface Window {
  /** The first row in view. */
  top: number;
  first: number;
  last: number;
  /** 0 while it is hidden, and until it has been measured. */
  width: number;
  /** Scrolls as little as brings that row into view, or with `top`, puts it near the top. */
  reveal(row: number, top?: boolean): void;
}

/** The rows of a long list that are worth drawing: those in view, and a few on either side. */
export function useWindow(scroller: RefObject<HTMLElement | null>): Window {
  const [seen, setSeen] = useState({ top: 0, first: 0, last: FIRST_ROWS, width: 0 });
  useEffect(() => {
    const element = scroller.current;
    if (!element) return undefined;
    const measure = (): void => {
      const top = Math.floor(element.scrollTop / ROW_PX);
      const last = top + Math.ceil(element.clientHeight / ROW_PX) + SPARE_ROWS;
      setSeen({ top, first: Math.max(0, top - SPARE_ROWS), last, width: element.offsetWidth });
    };
    const size = new ResizeObserver(measure);
    size.observe(element);
    element.addEventListener("scroll", measure, { passive: true });
    return () => {
      size.disconnect();
      element.removeEventListener("scroll", measure);
    };
  }, [scroller]);

  const reveal = (row: number, top = false): void => {
    const element = scroller.current;
    if (!element) return;
    const highest = (row - 2) * ROW_PX;
    const lowest = (row + 3) * ROW_PX - element.clientHeight;
    element.scrollTo({ top: top ? highest : Math.min(highest, Math.max(lowest, element.scrollTop)) });
  };
  return { ...seen, reveal };
}
