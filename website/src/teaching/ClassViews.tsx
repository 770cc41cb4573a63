// Fetches one class, and shows the view of it that the page's address names, below links to the other views.
import Link from "@docusaurus/Link";
import { useLocation } from "@docusaurus/router";
import type { ClassDetails } from "@runner/protocol/teaching";
import type { ComponentType, ReactNode } from "react";
import { api } from "../api/client";
import { useApi } from "../api/useApi";
import type { Outline } from "../course/outline";
import { WhenLoaded } from "../forms/WhenLoaded";
import { AssignmentsView } from "./AssignmentsView";
import type { ClassViewProps } from "./classView";
import { FeedbackView } from "./FeedbackView";
import { PeopleView } from "./PeopleView";
import { ProgressView } from "./ProgressView";
import { QuestionsView } from "./QuestionsView";
import { SettingsView } from "./SettingsView";
import { SubmissionsView } from "./SubmissionsView";
import styles from "./Teaching.module.css";

const VIEWS = {
  Progress: ProgressView,
  Assignments: AssignmentsView,
  Questions: QuestionsView,
  Submissions: SubmissionsView,
  Feedback: FeedbackView,
  People: PeopleView,
  Settings: SettingsView,
} satisfies Record<string, ComponentType<ClassViewProps>>;
const VIEW_NAMES = Object.keys(VIEWS) as (keyof typeof VIEWS)[];

export function ClassViews({ classId, outline }: { classId: number; outline: Outline }): ReactNode {
  const query = new URLSearchParams(useLocation().search);
  const currentName = VIEW_NAMES.find((name) => name === query.get("view")) ?? "Progress";
  const View = VIEWS[currentName];

  const classPath = `classes/${classId}`;
  const fetched = useApi<ClassDetails>(classPath);
  const changeClass: ClassViewProps["changeClass"] = async (method, subpath, body) => {
    fetched.set(await api<ClassDetails>(method, classPath + subpath, body));
  };
  const linkTo: ClassViewProps["linkTo"] = (view, viewQuery) =>
    `/teach/?${new URLSearchParams({ class: String(classId), view, ...viewQuery })}`;

  return (
    <WhenLoaded from={fetched}>
      {(details) => (
        <>
          <nav className={styles.views} aria-label="This class">
            {VIEW_NAMES.map((name) => (
              <Link key={name} to={linkTo(name)} aria-current={name === currentName && "page"} onClick={fetched.reload}>
                {name}
              </Link>
            ))}
          </nav>
          <View
            details={details}
            outline={outline}
            classPath={classPath}
            query={query}
            changeClass={changeClass}
            linkTo={linkTo}
            reload={fetched.reload}
          />
        </>
      )}
    </WhenLoaded>
  );
}
