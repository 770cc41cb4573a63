// Shows an instructor how the class first answered each question of one lesson.
import { useHistory } from "@docusaurus/router";
import type { QuestionReport } from "@runner/protocol/teaching";
import clsx from "clsx";
import type { ReactNode } from "react";
import { useApi } from "../api/useApi";
import { SelectField } from "../forms/fields";
import { WhenLoaded } from "../forms/WhenLoaded";
import type { ClassViewProps } from "./classView";
import { QuestionCard } from "./QuestionCard";
import styles from "./Teaching.module.css";

export function QuestionsView({ details, outline, classPath, query, linkTo }: ClassViewProps): ReactNode {
  const history = useHistory();
  const firstAssigned = details.assignments.find(({ kind }) => kind === "lesson");
  const defaultLesson = firstAssigned ?? outline.parts[0]?.lessons[0];
  const lesson = query.get("lesson") ?? defaultLesson?.name ?? "";
  const fetched = useApi<QuestionReport[]>(`${classPath}/questions/${encodeURIComponent(lesson)}`);
  return (
    <>
      <div className={clsx("line", styles.filters)}>
        <SelectField
          label="First answers in"
          value={lesson}
          onChange={({ target }) => history.replace(linkTo("Questions", { lesson: target.value }))}
        >
          {outline.parts.map((part) => (
            <optgroup key={part.title} label={part.title}>
              {part.lessons.map(({ name, title }) => (
                <option key={name} value={name}>
                  {title}
                </option>
              ))}
            </optgroup>
          ))}
        </SelectField>
      </div>
      <WhenLoaded from={fetched}>
        {(reports) => (
          <div className={styles.cards}>
            {reports.map((report, index) => (
              <QuestionCard key={index} report={report} />
            ))}
          </div>
        )}
      </WhenLoaded>
    </>
  );
}
