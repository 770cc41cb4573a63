// Simulates a class at work through a series of faults, and checks that nothing was lost.
import { setTimeout as sleep } from "node:timers/promises";
import type { TextTable } from "../../../runner/src/charts/textTables";
import { say } from "../../../runner/src/cli/terminal";
import { messageOf } from "../../../runner/src/protocol/failure";
import type { ClassDetails, Dashboard } from "../../../runner/src/protocol/teaching";
import { withQueue, withTemporaryFolder } from "../processes";
import { Browsers } from "./browser";
import { type Coursework, loadCoursework } from "./coursework";
import { flood } from "./flooder";
import { Installation } from "./installation";
import type { Audit } from "./acknowledgements";
import { Person } from "./person";
import { failuresOf, type Fault, type ScenarioResult, tablesOf } from "./report";
import { ClassMetrics, Student, type Timeline } from "./student";

export interface ScenarioOptions {
  seconds: number;
  students: number;
}

interface PlannedFault extends Pick<Fault, "what" | "expectedStatus"> {
  /** As a share of the scenario's length. */
  at: number;
  cause(installation: Installation): Promise<void>;
}

const WORKERS = ["first", "second"] as const;
/** Longer than the server waits for a lock. */
const OUTAGE_MS = 8000;
// As shares of the scenario's length.
const BACKUP_AT = 0.2;
const DUE_AT = 0.45;
/** How long the students' last jobs may take once the time is up. */
const FINISHING_MS = 300_000;

const FAULTS: PlannedFault[] = [
  {
    at: 0.08,
    what: "the database is locked",
    expectedStatus: 503,
    cause: (installation) => installation.lockDatabase(OUTAGE_MS),
  },
  { at: 0.25, what: "a worker is killed", cause: (installation) => installation.killWorker(WORKERS[0]) },
  {
    at: 0.35,
    what: "the disk is full",
    expectedStatus: 503,
    cause: (installation) => installation.fillDisk(OUTAGE_MS),
  },
  { at: 0.52, what: "the server is killed", cause: (installation) => installation.killServer() },
  { at: 0.66, what: "the backup is restored", expectedStatus: 401, cause: (installation) => installation.restore() },
  { at: 0.82, what: "the other worker is killed", cause: (installation) => installation.killWorker(WORKERS[1]) },
];

async function causeFaults(installation: Installation, timeline: Timeline): Promise<Fault[]> {
  const backedUp = timeline.at(BACKUP_AT).then(() => installation.backUp());
  const faults: Fault[] = [];
  const causeAll = async (): Promise<void> => {
    for (const planned of FAULTS) {
      await timeline.at(planned.at);
      say(`Now ${planned.what}.`);
      const from = performance.now();
      await planned.cause(installation);
      faults.push({ what: planned.what, expectedStatus: planned.expectedStatus, from, to: performance.now() });
    }
  };
  await Promise.all([backedUp, causeAll()]);
  return faults;
}

async function assign(
  teacher: Person,
  classId: number,
  { early, later, challenge }: Coursework,
  due: number,
): Promise<void> {
  const path = `classes/${classId}/assignments`;
  await teacher.request("PUT", `${path}/lesson/${early.name}`, { due });
  await teacher.request("PUT", `${path}/lesson/${later.name}`, { due: null });
  await teacher.request("PUT", `${path}/challenge/${challenge.name}`, { due });
}

async function audit(teacher: Person, classId: number, students: Student[]): Promise<Audit[]> {
  const gradebook = await teacher.request<Dashboard>("GET", `classes/${classId}/progress`);
  const audits: Audit[] = [];
  for (const student of students) {
    const row = gradebook.students.find(({ email }) => email === student.person.email);
    const scores = new Map(gradebook.assignments.map(({ name }, index) => [name, row?.scores[index]]));
    audits.push(student.acknowledgements.audit({ ...(await student.exportData()), scores }));
  }
  return audits;
}

async function runClass(
  installation: Installation,
  browsers: Browsers,
  token: string,
  options: ScenarioOptions,
): Promise<ScenarioResult> {
  const coursework = loadCoursework();
  const metrics = new ClassMetrics();
  const teacher = new Person("teacher", browsers.open());
  await teacher.register({ token });
  const { id: classId, code } = await teacher.request<ClassDetails>("POST", "classes", {
    name: "A class under faults",
  });
  const flooder = new Person("flooder", browsers.open());
  const students = Array.from({ length: options.students }, (_, index) => new Student(index + 1, browsers, metrics));
  const everyone = [flooder, ...students.map(({ person }) => person)];
  await Promise.all(everyone.map((person) => person.register({ code })));

  const lengthMs = options.seconds * 1000;
  const start = Date.now();
  const timeline: Timeline = {
    due: DUE_AT,
    at: (share) => sleep(Math.max(0, start + share * lengthMs - Date.now()), undefined, { ref: false }),
  };
  await assign(teacher, classId, coursework, Math.round(start + DUE_AT * lengthMs));
  const causing = causeFaults(installation, timeline);
  const errors: string[] = [];
  const unfinished = new Set(students);
  const runStudent = async (student: Student): Promise<void> => {
    try {
      await student.work(coursework, timeline);
      await causing;
      await student.finish();
    } catch (error) {
      errors.push(`${student.person.name}: ${messageOf(error)}`);
    }
    unfinished.delete(student);
  };
  const working = Promise.all(students.map(runStudent));
  const [faults, flooded] = await Promise.all([
    causing,
    flood(flooder, coursework.challenge, AbortSignal.timeout(lengthMs)),
  ]);
  await Promise.race([working, sleep(FINISHING_MS, undefined, { ref: false })]);
  for (const { person } of unfinished) errors.push(`${person.name} was still waiting`);

  // What the server has only in memory, or has not committed, must not count as kept.
  await installation.killServer();
  return {
    seconds: options.seconds,
    audits: await audit(teacher, classId, students),
    metrics,
    faults,
    flooded,
    errors,
  };
}

async function runOn(installation: Installation, options: ScenarioOptions): Promise<ScenarioResult> {
  let browsers: Browsers | undefined;
  try {
    const token = await installation.open(WORKERS);
    browsers = await Browsers.on(installation.origin);
    return await runClass(installation, browsers, token, options);
  } finally {
    browsers?.close();
    await installation.close();
  }
}

export async function runFaultScenario(options: ScenarioOptions): Promise<{ tables: TextTable[]; failures: string[] }> {
  const result = await withTemporaryFolder((folder) =>
    withQueue(folder, (environment) => runOn(new Installation(folder, environment), options)),
  );
  return { tables: tablesOf(result), failures: failuresOf(result) };
}
