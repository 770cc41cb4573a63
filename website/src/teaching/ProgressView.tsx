// Shows an instructor how far each student has got, and offers the gradebook.
import Link from "@docusaurus/Link";
import type { Dashboard } from "@runner/protocol/teaching";
import type { ReactNode } from "react";
import { useApi } from "../api/useApi";
import { WhenLoaded } from "../forms/WhenLoaded";
import type { ClassViewProps } from "./classView";
import { countOf } from "./countOf";
import { Gradebooks } from "./Gradebooks";
import { ProgressCharts } from "./ProgressCharts";
import { ProgressTable } from "./ProgressTable";

export function ProgressView({ classPath, linkTo }: ClassViewProps): ReactNode {
  const progress = useApi<Dashboard>(`${classPath}/progress`);
  if (progress.value?.students.length === 0) {
    return (
      <p>
        No student has joined yet. The class code and the roster are under{" "}
        <Link className="inline-link" to={linkTo("People")}>
          People
        </Link>
        .
      </p>
    );
  }
  return (
    <WhenLoaded from={progress}>
      {(dashboard) => (
        <>
          <Gradebooks dashboard={dashboard} classPath={classPath} reload={progress.reload} />
          <h2>{countOf(dashboard.students.length, "student")}</h2>
          <ProgressTable dashboard={dashboard} linkTo={linkTo} />
          <ProgressCharts dashboard={dashboard} />
        </>
      )}
    </WhenLoaded>
  );
}
