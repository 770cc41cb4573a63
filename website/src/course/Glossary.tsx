import Link from "@docusaurus/Link";
import type { ReactNode } from "react";
import styles from "./Glossary.module.css";
import type { Term } from "./outline";

export function Glossary({ terms }: { terms: Term[] }): ReactNode {
  return (
    <dl className={styles.glossary}>
      {terms.map(({ term, means, lesson }) => (
        <div key={term} id={term.toLowerCase().replace(/\W+/g, "-")}>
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
