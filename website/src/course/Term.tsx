// A glossary term in a sentence, which shows its definition when it is pointed at, tapped or pressed.
import Link from "@docusaurus/Link";
import type { LessonLink } from "@runner/protocol/lessons";
import { type ReactNode, useId, useLayoutEffect, useRef, useState } from "react";
import styles from "./Term.module.css";

const MARGIN_PX = 12;

/** Moves the element left by as much as it would stick out of the window. */
function keepInWindow(element: HTMLElement): void {
  element.style.translate = "0";
  const overflow = element.getBoundingClientRect().right - document.documentElement.clientWidth + MARGIN_PX;
  element.style.translate = `${-Math.max(0, overflow)}px`;
}

export function Term({ text, means, lesson }: { text: string; means: string; lesson?: LessonLink }): ReactNode {
  const cardId = useId();
  const card = useRef<HTMLSpanElement>(null);
  // A definition that a press has opened stays open when the pointer leaves.
  const [openedBy, setOpenedBy] = useState<"hover" | "press">();
  const isOpen = openedBy !== undefined;
  const close = (): void => setOpenedBy(undefined);
  useLayoutEffect(() => {
    if (card.current) keepInWindow(card.current);
  }, [openedBy]);
  return (
    <span
      className={styles.term}
      onPointerEnter={({ pointerType }) => {
        if (pointerType === "mouse" && !isOpen) setOpenedBy("hover");
      }}
      onPointerLeave={() => {
        if (openedBy === "hover") close();
      }}
      onKeyDown={({ key }) => {
        if (key === "Escape") close();
      }}
      onBlur={({ currentTarget, relatedTarget }) => {
        if (!currentTarget.contains(relatedTarget)) close();
      }}
    >
      <button
        type="button"
        aria-expanded={isOpen}
        aria-controls={isOpen ? cardId : undefined}
        onClick={() => setOpenedBy(openedBy === "press" ? undefined : "press")}
      >
        {text}
      </button>
      {isOpen && (
        <span id={cardId} ref={card} role="note" className={styles.card}>
          <span dangerouslySetInnerHTML={{ __html: means }} /> {lesson && <Link to={lesson.path}>{lesson.title}</Link>}
        </span>
      )}
    </span>
  );
}
