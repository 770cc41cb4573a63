// A block of code in a lesson's prose, which the site's build has already coloured.
import type { ReactNode } from "react";
import styles from "./CodeBlock.module.css";

export function CodeBlock({ html, title }: { html: string; title?: string }): ReactNode {
  return (
    <figure className={styles.block}>
      {title && <figcaption>{title}</figcaption>}
      <pre tabIndex={0}>
        <code dangerouslySetInnerHTML={{ __html: html }} />
      </pre>
    </figure>
  );
}
