import type { ReactNode } from "react";
import styles from "./CodeBlock.module.css";

/** Code in the prose, coloured by the build. */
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
