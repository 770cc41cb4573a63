import { useHistory } from "@docusaurus/router";
import { SUBMISSIONS_PER_PAGE } from "@runner/protocol/limits";
import type { ClassSubmission } from "@runner/protocol/teaching";
import { Fragment, type ReactNode, useState } from "react";
import { useApi } from "../api/useApi";
import { GradeBadge } from "../challenge/GradeBadge";
import { GradingView } from "../challenge/GradingView";
import { SourceView } from "../challenge/SourceView";
import { useSubmission } from "../challenge/useSubmission";
import type { ChallengeLink } from "../course/outline";
import { DataTable } from "../forms/DataTable";
import { formatDate } from "../forms/dates";
import { SelectField } from "../forms/fields";
import { WhenLoaded } from "../forms/WhenLoaded";
import type { Teaching } from "./teaching";
import styles from "./Teaching.module.css";
import { Pager } from "./usePaged";

function Opened({
  id,
  challenge,
  onGraded,
}: {
  id: string;
  challenge: ChallengeLink | undefined;
  onGraded: () => void;
}): ReactNode {
  const followed = useSubmission(id, onGraded);
  return (
    <WhenLoaded from={followed}>
      {(submission) => (
        <div className={styles.submission}>
          <SourceView name="the submission" source={submission.source} language={challenge?.language ?? "cpp"} />
          <GradingView submission={submission} onRegrade={followed.regrade} />
        </div>
      )}
    </WhenLoaded>
  );
}

export function Submissions({ details, outline, path, query, linkTo }: Teaching): ReactNode {
  const history = useHistory();
  const [opened, open] = useState<string>();
  const wishes = Object.fromEntries(
    [...query].filter(([name, value]) => value && ["challenge", "student", "page"].includes(name)),
  );
  const list = useApi<ClassSubmission[]>(`${path}/submissions?${new URLSearchParams(wishes)}`);
  const go = (change: Record<string, string>): void =>
    history.replace(linkTo("Submissions", { ...wishes, page: "0", ...change }));
  const filter = (label: string, name: string, options: [string | number, string][]): ReactNode => (
    <SelectField label={label} value={wishes[name] ?? ""} onChange={({ target }) => go({ [name]: target.value })}>
      {[["", "All"], ...options].map(([value, title]) => (
        <option key={value} value={value}>
          {title}
        </option>
      ))}
    </SelectField>
  );
  const row = (each: ClassSubmission): ReactNode => {
    const challenge = outline.challenges.find(({ name }) => name === each.challenge);
    const due = details.assignments.find(({ kind, name }) => kind === "challenge" && name === each.challenge)?.due;
    const isOpen = opened === each.id;
    return (
      <Fragment key={each.id}>
        <tr>
          <th scope="row">{each.student}</th>
          <td>{challenge?.title ?? each.challenge}</td>
          <td>
            {formatDate(each.at)} {each.at > (due ?? Infinity) && <small>late</small>}
          </td>
          <td>
            <GradeBadge {...each} />{" "}
            {each.afterSolution && (
              <small>
                after opening the solution{each.practice && !details.countAfterSolution && ", so no points"}
              </small>
            )}
          </td>
          <td>
            <button
              type="button"
              className="control"
              aria-expanded={isOpen}
              onClick={() => open(isOpen ? undefined : each.id)}
            >
              {isOpen ? "Close" : "Open"}
            </button>
          </td>
        </tr>
        {isOpen && (
          <tr>
            <td colSpan={5}>
              <Opened id={each.id} challenge={challenge} onGraded={list.reload} />
            </td>
          </tr>
        )}
      </Fragment>
    );
  };
  return (
    <>
      <div className={`line ${styles.filters}`}>
        {filter(
          "Challenge",
          "challenge",
          outline.challenges.map(({ name, title }) => [name, title]),
        )}
        {filter(
          "Student",
          "student",
          details.members.flatMap(({ id, name, role }) => (role === "student" ? [[id, name]] : [])),
        )}
      </div>
      <WhenLoaded from={list}>
        {(all) => (
          <>
            {all.length === 0 ? (
              <p className="aside">There are no submissions here.</p>
            ) : (
              <DataTable label="Submissions" headings={["Student", "Challenge", "Submitted", "Result", ""]}>
                {all.map(row)}
              </DataTable>
            )}
            <Pager
              page={Number(wishes.page ?? 0)}
              more={all.length === SUBMISSIONS_PER_PAGE}
              onTurn={(page) => go({ page: String(page) })}
            />
          </>
        )}
      </WhenLoaded>
    </>
  );
}
