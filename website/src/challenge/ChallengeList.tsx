// The page that lists the challenges, with the learner's best result at each.
import Link from "@docusaurus/Link";
import { LANGUAGES } from "@runner/protocol/languages";
import type { BestResult } from "@runner/protocol/learning";
import type { ReactNode } from "react";
import { type ChallengeLink, challengesOf, type Outline } from "../course/outline";
import { Page } from "../ui/Page";
import styles from "./Challenge.module.css";
import { GradeBadge } from "./GradeBadge";
import { useBestResults } from "./useBestResults";

function ChallengeEntry({ link, best }: { link: ChallengeLink; best?: BestResult }): ReactNode {
  return (
    <li>
      <Link to={link.path}>
        <strong>{link.title}</strong> <small>{LANGUAGES[link.language].title}</small>
        {best && <GradeBadge {...best} />}
        <p dangerouslySetInnerHTML={{ __html: link.summary }} />
      </Link>
    </li>
  );
}

export default function ChallengeList({ outline }: { outline: Outline }): ReactNode {
  const bestResults = useBestResults();
  return (
    <Page title="Challenges" description="Slow, correct code to make fast. The runner checks and times what you write.">
      <p>
        Each challenge is slow, correct code, and yours to make fast. The runner checks your version on inputs that it
        has just made up, then times it in turns with the original.
      </p>
      {outline.parts.map(({ title, lessons }) => {
        const challenges = challengesOf(outline, lessons);
        if (challenges.length === 0) return null;
        return (
          <section key={title}>
            <h2>{title}</h2>
            <ul className={styles.list}>
              {challenges.map((link) => (
                <ChallengeEntry
                  key={link.name}
                  link={link}
                  best={bestResults.find(({ challenge }) => challenge === link.name)}
                />
              ))}
            </ul>
          </section>
        );
      })}
    </Page>
  );
}
