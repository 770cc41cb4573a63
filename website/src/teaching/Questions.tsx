import { useHistory } from "@docusaurus/router";
import type { Answer, Question } from "@runner/protocol/quizzes";
import type { QuestionReport } from "@runner/protocol/teaching";
import type { ReactNode } from "react";
import { useApi } from "../api/useApi";
import { SelectField } from "../forms/fields";
import { WhenLoaded } from "../forms/WhenLoaded";
import { counted, type Teaching } from "./teaching";
import styles from "./Teaching.module.css";

const MOST_ANSWERS = 12;

/** Only the lesson's own texts are HTML. What a student sent is a number, or picks among those. */
function htmlOf(question: Question, answer: Answer): string {
  if ("skipped" in answer) return "Skipped";
  if ("value" in answer) return String(Number(answer.value));
  const options = "options" in question ? question.options.filter(({ id }) => answer.chosen.includes(id)) : [];
  return options.map(({ text }) => text).join("<br>") || "Nothing";
}

const keyOf = (question: Question): Answer =>
  question.type === "number"
    ? { value: question.answer }
    : { chosen: question.options.filter(({ correct }) => correct).map(({ id }) => id) };

function Report({ report: { question, current, answers } }: { report: QuestionReport }): ReactNode {
  const sum = (among: typeof answers): number => among.reduce((all, { students }) => all + students, 0);
  const total = sum(answers);
  const right = {
    answer: keyOf(question),
    mark: "correct",
    students: sum(answers.filter(({ mark }) => mark === "correct")),
  };
  const others = answers.filter(({ mark }) => mark !== "correct");
  return (
    <section className={styles.card}>
      <span className="eyebrow">
        {question.type === "prediction" ? "Prediction" : "Question"}
        {!current && ", as it was before an edit"} · {counted(total, "answer")}
      </span>
      <h3 dangerouslySetInnerHTML={{ __html: question.question }} />
      <ul className={styles.answers}>
        {[right, ...others.slice(0, MOST_ANSWERS)].map(({ answer, mark, students }, at) => (
          <li key={at} data-mark={mark} style={{ backgroundSize: `${(100 * students) / (total || 1)}% 100%` }}>
            <b role="img" aria-label={mark}>
              {{ correct: "✓", incorrect: "✗" }[mark] ?? "–"}
            </b>
            <span dangerouslySetInnerHTML={{ __html: htmlOf(question, answer) }} />
            <strong>{students}</strong>
          </li>
        ))}
      </ul>
      {others.length > MOST_ANSWERS && (
        <p className="aside">And {counted(sum(others.slice(MOST_ANSWERS)), "rarer answer")}.</p>
      )}
    </section>
  );
}

export function Questions({ details, outline, path, query, linkTo }: Teaching): ReactNode {
  const history = useHistory();
  const assigned = details.assignments.find(({ kind }) => kind === "lesson");
  const lesson = query.get("lesson") ?? assigned?.name ?? outline.parts[0]?.lessons[0]?.name ?? "";
  const reports = useApi<QuestionReport[]>(`${path}/questions/${encodeURIComponent(lesson)}`);
  return (
    <>
      <div className={`line ${styles.filters}`}>
        <SelectField
          label="First answers in"
          value={lesson}
          onChange={({ target }) => history.replace(linkTo("Questions", { lesson: target.value }))}
        >
          {outline.parts.map(({ title, lessons }) => (
            <optgroup key={title} label={title}>
              {lessons.map(({ name, title }) => (
                <option key={name} value={name}>
                  {title}
                </option>
              ))}
            </optgroup>
          ))}
        </SelectField>
      </div>
      <WhenLoaded from={reports}>
        {(all) => (
          <div className={styles.cards}>
            {all.map((report, at) => (
              <Report key={at} report={report} />
            ))}
          </div>
        )}
      </WhenLoaded>
    </>
  );
}
