// The page that lists the challenges, with the learner's best result at each.
import Link from "@docusaurus/Link";
import { LANGUAGES } from "@runner/protocol/languages";
import type { ReactNode } from "react";
import type { Outline } from "../course/outline";
import { Page } from "../ui/Page";
import styles from "./Challenge.module.css";
import { GradeBadge } from "./GradeBadge";
import { useBestResults } from "./useBestResults";

export default function ChallengeList({ outline }: { outline: Outline }): ReactNode {
  const bestResults = useBestResults();
  return (
    <Page title="Challenges" description="Slow, correct code to make fast. The runner checks and times what you write.">
      <p>
        Each challenge is slow, correct code, and yours to make fast. The runner checks your version on inputs that it
        has just made up, then times it in turns with the original.
      </p>
      {outline.parts.map(({ title, lessons }) => {
        const challenges = outline.challenges.filter(({ lesson }) => lessons.some(({ name }) => name === lesson));
        return (
          challenges.length > 0 && (
            <section key={title}>
              <h2>{title}</h2>
              <ul className={styles.list}>
                {challenges.map(({ name, path, title, summary, language }) => {
                  const best = bestResults.find(({ challenge }) => challenge === name);
                  return (
                    <li key={name}>
                      <Link to={path}>
                        <strong>{title}</strong> <small>{LANGUAGES[language].title}</small>
                        {best && <GradeBadge {...best} />}
                        <p dangerouslySetInnerHTML={{ __html: summary }} />
                      </Link>
                    </li>
                  );
                })}
              </ul>
            </section>
          )
        );
      })}
    </Page>
  );
}
