// The body of the glossary's page: every term, with its definition and its lesson.
import Link from "@docusaurus/Link";
import type { ReactNode } from "react";
import styles from "./Glossary.module.css";
import type { GlossaryEntry } from "./glossaryEntry";

/** "Cache line" is at #cache-line. */
const anchorOf = (term: string): string => term.toLowerCase().replace(/\W+/g, "-");

export function Glossary({ terms }: { terms: GlossaryEntry[] }): ReactNode {
  return (
    <dl className={styles.glossary}>
      {terms.map(({ term, means, lesson }) => (
        <div key={term} id={anchorOf(term)}>
          <dt>{term}</dt>
          <dd>
            <span dangerouslySetInnerHTML={{ __html: means }} />{" "}
            {lesson && <Link to={lesson.path}>{lesson.title}</Link>}
          </dd>
        </div>
      ))}
    </dl>
  );
}
