import Link from "@docusaurus/Link";
import type { LessonLink } from "@runner/protocol/lessons";
import { type ReactNode, useId, useLayoutEffect, useRef, useState } from "react";
import styles from "./Term.module.css";

const MARGIN_PX = 12;

/** A word of the glossary in a sentence. It explains itself when it is pointed at, tapped or pressed. */
export function Term({ text, means, lesson }: { text: string; means: string; lesson?: LessonLink }): ReactNode {
  const id = useId();
  const [open, setOpen] = useState<"pointed" | "pressed">();
  const card = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    const element = card.current;
    if (!element) return;
    element.style.translate = "0";
    const past = element.getBoundingClientRect().right - document.documentElement.clientWidth + MARGIN_PX;
    element.style.translate = `${-Math.max(0, past)}px`;
  }, [open]);
  return (
    <span
      className={styles.term}
      onPointerEnter={({ pointerType }) => pointerType === "mouse" && setOpen(open ?? "pointed")}
      onPointerLeave={() => open === "pointed" && setOpen(undefined)}
      onKeyDown={({ key }) => key === "Escape" && setOpen(undefined)}
      onBlur={({ currentTarget, relatedTarget }) => currentTarget.contains(relatedTarget) || setOpen(undefined)}
    >
      <button
        type="button"
        aria-expanded={open !== undefined}
        aria-controls={open && id}
        onClick={() => setOpen(open === "pressed" ? undefined : "pressed")}
      >
        {text}
      </button>
      {open && (
        <span id={id} ref={card} role="note" className={styles.card}>
          <span dangerouslySetInnerHTML={{ __html: means }} /> {lesson && <Link to={lesson.path}>{lesson.title}</Link>}
        </span>
      )}
    </span>
  );
}
