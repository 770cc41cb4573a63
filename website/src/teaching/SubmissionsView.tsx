// Lists a class's submissions a page at a time, filtered by challenge and by student.
import { useHistory } from "@docusaurus/router";
import { SUBMISSIONS_PER_PAGE } from "@runner/protocol/limits";
import type { ClassSubmission } from "@runner/protocol/teaching";
import clsx from "clsx";
import { type ReactNode, useState } from "react";
import { useApi } from "../api/useApi";
import { DataTable } from "../forms/DataTable";
import { SelectField } from "../forms/fields";
import { WhenLoaded } from "../forms/WhenLoaded";
import type { ClassViewProps } from "./classView";
import { Pager } from "./Pager";
import { SUBMISSION_HEADINGS, SubmissionRow } from "./SubmissionRow";
import styles from "./Teaching.module.css";

/** The parts of the page's query that the API takes too. */
const FILTER_NAMES = ["challenge", "student", "page"];

function filtersIn(query: URLSearchParams): Record<string, string> {
  return Object.fromEntries([...query].filter(([name, value]) => FILTER_NAMES.includes(name) && value !== ""));
}

export function SubmissionsView({ details, outline, classPath, query, linkTo }: ClassViewProps): ReactNode {
  const history = useHistory();
  const [openId, setOpenId] = useState<string>();
  const filters = filtersIn(query);
  const fetched = useApi<ClassSubmission[]>(`${classPath}/submissions?${new URLSearchParams(filters)}`);
  const students = details.members.filter(({ role }) => role === "student");
  /** Goes back to the first page, unless it is the page that changes. */
  const setFilter = (name: string, value: string): void =>
    history.replace(linkTo("Submissions", { ...filters, page: "0", [name]: value }));

  return (
    <>
      <div className={clsx("line", styles.filters)}>
        <SelectField
          label="Challenge"
          value={filters.challenge ?? ""}
          onChange={({ target }) => setFilter("challenge", target.value)}
        >
          <option value="">All</option>
          {outline.challenges.map(({ name, title }) => (
            <option key={name} value={name}>
              {title}
            </option>
          ))}
        </SelectField>
        <SelectField
          label="Student"
          value={filters.student ?? ""}
          onChange={({ target }) => setFilter("student", target.value)}
        >
          <option value="">All</option>
          {students.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </SelectField>
      </div>
      <WhenLoaded from={fetched}>
        {(submissions) => (
          <>
            {submissions.length === 0 && <p className="aside">There are no submissions here.</p>}
            {submissions.length > 0 && (
              <DataTable label="Submissions" headings={SUBMISSION_HEADINGS}>
                {submissions.map((submission) => (
                  <SubmissionRow
                    key={submission.id}
                    submission={submission}
                    details={details}
                    outline={outline}
                    isOpen={submission.id === openId}
                    onToggle={() => setOpenId(submission.id === openId ? undefined : submission.id)}
                    onGraded={fetched.reload}
                  />
                ))}
              </DataTable>
            )}
            <Pager
              page={Number(filters.page ?? 0)}
              hasNext={submissions.length === SUBMISSIONS_PER_PAGE}
              onChange={(page) => setFilter("page", String(page))}
            />
          </>
        )}
      </WhenLoaded>
    </>
  );
}
