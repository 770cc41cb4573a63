// Virtual scrolling: finds which rows of a long list to draw. They are those in view, and a few around them.
import { type RefObject, useEffect, useState } from "react";

/** The same as --code-leading in css/tokens.css. */
export const ROW_PX = 19;
const EXTRA_ROWS = 30;
/** How many rows the page's HTML has, before anything can be measured. */
const STATIC_ROWS = 200;
/** How many rows stay in view on either side of one that is scrolled to. */
const MARGIN_ROWS = 2;

interface Viewport {
  /** The first row in view. */
  topRow: number;
  /** The rows to draw are those from `start` up to but not including `end`. */
  start: number;
  end: number;
  /** 0 while the list is hidden, and until it has been measured. */
  widthPx: number;
}

export interface VisibleRows extends Viewport {
  /** Scrolls as little as brings that row into view. */
  scrollIntoView(row: number): void;
  scrollToTop(row: number): void;
  /** The first row that is wholly in view at this moment. */
  firstWholeRow(): number;
}

export function useVisibleRows(scroller: RefObject<HTMLElement | null>): VisibleRows {
  const [viewport, setViewport] = useState<Viewport>({ topRow: 0, start: 0, end: STATIC_ROWS, widthPx: 0 });
  useEffect(() => {
    const element = scroller.current;
    if (!element) return undefined;
    const measure = (): void => {
      const topRow = Math.floor(element.scrollTop / ROW_PX);
      const start = Math.max(0, topRow - EXTRA_ROWS);
      const end = topRow + Math.ceil(element.clientHeight / ROW_PX) + EXTRA_ROWS;
      setViewport({ topRow, start, end, widthPx: element.offsetWidth });
    };
    const sizeObserver = new ResizeObserver(measure);
    sizeObserver.observe(element);
    element.addEventListener("scroll", measure, { passive: true });
    return () => {
      sizeObserver.disconnect();
      element.removeEventListener("scroll", measure);
    };
  }, [scroller]);

  return {
    ...viewport,
    scrollIntoView: (row) => {
      const element = scroller.current;
      if (!element) return;
      const maxScrollTop = (row - MARGIN_ROWS) * ROW_PX;
      const minScrollTop = (row + 1 + MARGIN_ROWS) * ROW_PX - element.clientHeight;
      element.scrollTo({ top: Math.min(maxScrollTop, Math.max(minScrollTop, element.scrollTop)) });
    },
    scrollToTop: (row) => scroller.current?.scrollTo({ top: (row - MARGIN_ROWS) * ROW_PX }),
    firstWholeRow: () => Math.ceil((scroller.current?.scrollTop ?? 0) / ROW_PX),
  };
}
