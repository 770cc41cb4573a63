import type { RunnerStatus } from "@runner/protocol/workers";
import { type ReactNode, useEffect, useEffectEvent } from "react";
import { SignInLink } from "../account/SignInLink";
import { useApi } from "../api/useApi";
import { DataTable } from "../forms/DataTable";
import { ProblemMessage } from "../forms/ProblemMessage";
import { WhenLoaded } from "../forms/WhenLoaded";
import { Page } from "../ui/Page";
import { useRunnerInfo } from "./useRunnerInfo";

const REFRESH_MS = 2000;
const NOTABLE = ["avx2", "avx512f"];
const LANE_TITLES = { measurements: "Measurements", listings: "Listings" };

function State({ worker: { problem, draining, running } }: { worker: RunnerStatus["workers"][number] }): ReactNode {
  const work = running.measurements > 0 ? "Measuring" : running.listings > 0 ? "Compiling" : "Idle";
  return (
    <>
      <span className="mark" data-tone={problem ? "bad" : draining ? "open" : "good"}>
        {problem ? "Cannot run code" : draining ? "Draining" : work}
      </span>
      <small>{problem}</small>
    </>
  );
}

function Tables({ status: { problem, lanes, workers, mostWaiting } }: { status: RunnerStatus }): ReactNode {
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
        {workers.map((worker, at) => (
          <tr key={at}>
            <th scope="row">{worker.name}</th>
            <td>
              <State worker={worker} />
            </td>
            <td>
              {worker.machine.cpu}, {worker.machine.virtual ? "virtual" : "physical"}
              <small>
                {worker.slots.measurements > 0
                  ? `Measures on core${worker.measuringCores.length > 1 ? "s" : ""} ${worker.measuringCores.join(", ")}`
                  : "Does listings only"}
              </small>
              <small>
                Has{" "}
                {[
                  ...NOTABLE.filter((each) => worker.features.includes(each)),
                  ...worker.toolchains,
                  ...worker.libraries,
                ].join(", ")}
              </small>
            </td>
          </tr>
        ))}
      </DataTable>
    </>
  );
}

export default function StatusPage(): ReactNode {
  const runner = useRunnerInfo();
  const status = useApi<RunnerStatus>(runner?.present && !runner.needsSignIn && "status");
  const refresh = useEffectEvent(() => document.hidden || status.reload());
  useEffect(() => {
    const timer = setInterval(() => refresh(), REFRESH_MS);
    return () => clearInterval(timer);
  }, []);
  return (
    <Page title="Workers and queue">
      {runner?.present === false ? (
        <p>This copy of the course has no runner.</p>
      ) : runner?.needsSignIn ? (
        <p>
          <SignInLink /> to see this page.
        </p>
      ) : (
        <WhenLoaded from={status}>{(value) => <Tables status={value} />}</WhenLoaded>
      )}
    </Page>
  );
}
