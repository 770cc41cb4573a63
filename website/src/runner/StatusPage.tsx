// The page "Workers and queue", which keeps itself up to date.
import type { RunnerStatus } from "@runner/protocol/workers";
import { type ReactNode, useEffect, useEffectEvent } from "react";
import { SignInLink } from "../account/SignInLink";
import { useApi } from "../api/useApi";
import { DataTable } from "../forms/DataTable";
import { ProblemMessage } from "../forms/ProblemMessage";
import { WhenLoaded } from "../forms/WhenLoaded";
import { Page } from "../ui/Page";
import { useRunnerInfo } from "./useRunnerInfo";
import { WorkerRow } from "./WorkerRow";

const REFRESH_MS = 2000;
const LANE_TITLES = { measurements: "Measurements", listings: "Listings" };

function StatusTables({ status: { problem, lanes, workers, mostWaiting } }: { status: RunnerStatus }): ReactNode {
  return (
    <>
      {problem ? (
        <ProblemMessage>{problem}</ProblemMessage>
      ) : (
        <p>Code can be run. This page keeps itself up to date.</p>
      )}
      <h2>Queue</h2>
      <DataTable label="Queue" headings={["Lane", "Running", `Waiting, of at most ${mostWaiting}`, "Longest wait"]}>
        {lanes.map(({ lane, running, waiting, longestWaitMs }) => (
          <tr key={lane}>
            <th scope="row">{LANE_TITLES[lane]}</th>
            <td>{running}</td>
            <td>{waiting}</td>
            <td>{waiting > 0 ? `${Math.round(longestWaitMs / 1000)} s` : "None"}</td>
          </tr>
        ))}
      </DataTable>
      <h2>Workers</h2>
      <DataTable label="Workers" headings={["Name", "State", "Machine"]}>
        {workers.map((worker, index) => (
          <WorkerRow key={index} worker={worker} />
        ))}
      </DataTable>
    </>
  );
}

function LiveStatus(): ReactNode {
  const runner = useRunnerInfo();
  const mayAsk = runner?.present === true && !runner.needsSignIn;
  const status = useApi<RunnerStatus>(mayAsk ? "status" : undefined);
  const refresh = useEffectEvent(() => {
    if (!document.hidden) status.reload();
  });
  useEffect(() => {
    const timer = setInterval(() => refresh(), REFRESH_MS);
    return () => clearInterval(timer);
  }, []);

  if (runner?.present === false) return <p>This copy of the course has no runner.</p>;
  if (runner?.needsSignIn) {
    return (
      <p>
        <SignInLink /> to see this page.
      </p>
    );
  }
  return <WhenLoaded from={status}>{(value) => <StatusTables status={value} />}</WhenLoaded>;
}

export default function StatusPage(): ReactNode {
  return (
    <Page title="Workers and queue">
      <LiveStatus />
    </Page>
  );
}
