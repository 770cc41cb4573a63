// A challenge's Solution tab, which shows the model solution once the learner asks for it.
import type { ModelSolution } from "@runner/protocol/learning";
import { type ReactNode, useState } from "react";
import { api } from "../api/client";
import { IS_COURSE } from "../api/session";
import { ActionButton } from "../forms/ActionButton";
import styles from "./Challenge.module.css";
import type { ChallengePageData } from "./pageData";
import { SourceView } from "./SourceView";

export function SolutionPane({ challenge: { link, solution } }: { challenge: ChallengePageData }): ReactNode {
  const [opened, setOpened] = useState<ModelSolution>();
  const open = async (): Promise<void> => {
    // A course's page does not have the solution, so that the server can record who has opened it.
    setOpened(solution ?? (await api<ModelSolution>("POST", `challenges/${link.name}/solution`)));
  };
  if (opened) {
    return (
      <div className={styles.solution}>
        <SourceView name="the model solution" source={opened.source} language={link.language} />
        <div dangerouslySetInnerHTML={{ __html: opened.explanation }} />
      </div>
    );
  }
  return (
    <div className={styles.grading}>
      <p>You will learn more if you try the hints first. The solution opens here, and your code stays as it is.</p>
      {IS_COURSE && (
        <p>
          <strong>Once you open it, your later submissions to this challenge earn no points</strong>, even if it is
          assigned afterwards, unless your instructor allows that. A pass that you already have still counts.
        </p>
      )}
      <ActionButton onClick={open}>Show the model solution</ActionButton>
    </div>
  );
}
