// Plays a class through a series of faults, and checks that nothing was lost. See "Under faults" in docs/self-hosting.md.
import { setTimeout as sleep } from "node:timers/promises";
import { say } from "../../../runner/src/cli/terminal";
import { messageOf } from "../../../runner/src/protocol/failure";
import type { ClassDetails, Dashboard } from "../../../runner/src/protocol/teaching";
import { Browsers } from "./browser";
import { type Coursework, loadCoursework } from "./coursework";
import { flood } from "./flooder";
import { Installation } from "./installation";
import type { Audit } from "./ledger";
import { Person } from "./person";
import { failuresOf, type Fault, type Outcome, tablesOf } from "./report";
import { Experience, Student, type Timetable } from "./student";

export interface PlayOptions {
  seconds: number;
  students: number;
}

interface PlannedFault extends Pick<Fault, "what" | "shownBy"> {
  /** As a share of the play. */
  at: number;
  cause(installation: Installation): Promise<void>;
}

const WORKERS = ["first", "second"] as const;
/** Longer than the server waits for a lock. */
const OUTAGE_MS = 8000;
const BACKUP_AT = 0.2;
const DUE_AT = 0.45;
/** How long the students' last jobs may take once the play is over. */
const CLEARING_UP_MS = 300_000;

const FAULTS: PlannedFault[] = [
  { at: 0.08, what: "the database is locked", shownBy: 503, cause: (on) => on.lockDatabase(OUTAGE_MS) },
  { at: 0.25, what: "a worker is killed", cause: (on) => on.killWorker(WORKERS[0]) },
  { at: 0.35, what: "the disk is full", shownBy: 503, cause: (on) => on.fillDisk(OUTAGE_MS) },
  { at: 0.52, what: "the server is killed", cause: (on) => on.killServer() },
  { at: 0.66, what: "the backup is restored", shownBy: 401, cause: (on) => on.restore() },
  { at: 0.82, what: "the other worker is killed", cause: (on) => on.killWorker(WORKERS[1]) },
];

async function causeFaults(installation: Installation, timetable: Timetable): Promise<Fault[]> {
  const backedUp = timetable.at(BACKUP_AT).then(() => installation.backUp());
  const faults: Fault[] = [];
  const causeAll = async (): Promise<void> => {
    for (const planned of FAULTS) {
      await timetable.at(planned.at);
      say(`Now ${planned.what}.`);
      const from = performance.now();
      await planned.cause(installation);
      faults.push({ what: planned.what, shownBy: planned.shownBy, from, to: performance.now() });
    }
  };
  await Promise.all([backedUp, causeAll()]);
  return faults;
}

async function assign(
  teacher: Person,
  id: number,
  { early, later, challenge }: Coursework,
  due: number,
): Promise<void> {
  const path = `classes/${id}/assignments`;
  await teacher.ask("PUT", `${path}/lesson/${early.name}`, { due });
  await teacher.ask("PUT", `${path}/lesson/${later.name}`, { due: null });
  await teacher.ask("PUT", `${path}/challenge/${challenge.name}`, { due });
}

async function audit(teacher: Person, id: number, students: Student[]): Promise<Audit[]> {
  const gradebook = await teacher.ask<Dashboard>("GET", `classes/${id}/progress`);
  const audits: Audit[] = [];
  for (const student of students) {
    const row = gradebook.students.find(({ email }) => email === student.person.email);
    const scores = new Map(gradebook.assignments.map(({ name }, at) => [name, row?.scores[at]]));
    audits.push(student.ledger.audit({ ...(await student.exported()), scores }));
  }
  return audits;
}

async function play(
  installation: Installation,
  browsers: Browsers,
  token: string,
  options: PlayOptions,
): Promise<Outcome> {
  const coursework = loadCoursework();
  const experience = new Experience();
  const teacher = new Person("teacher", browsers.open());
  await teacher.register({ token });
  const { id, code } = await teacher.ask<ClassDetails>("POST", "classes", { name: "A class under faults" });
  const flooder = new Person("flooder", browsers.open());
  const students = Array.from({ length: options.students }, (_, at) => new Student(at + 1, browsers, experience));
  await Promise.all([flooder, ...students.map(({ person }) => person)].map((person) => person.register({ code })));

  const lengthMs = options.seconds * 1000;
  const start = Date.now();
  const timetable: Timetable = {
    due: DUE_AT,
    at: (share) => sleep(Math.max(0, start + share * lengthMs - Date.now()), undefined, { ref: false }),
  };
  await assign(teacher, id, coursework, Math.round(start + DUE_AT * lengthMs));
  const causing = causeFaults(installation, timetable);
  const errors: string[] = [];
  const unfinished = new Set(students);
  const attend = async (student: Student): Promise<void> => {
    try {
      await student.work(coursework, timetable);
      await causing;
      await student.finish();
    } catch (error) {
      errors.push(`${student.person.name}: ${messageOf(error)}`);
    }
    unfinished.delete(student);
  };
  const working = Promise.all(students.map(attend));
  const [faults, flooded] = await Promise.all([
    causing,
    flood(flooder, coursework.challenge, AbortSignal.timeout(lengthMs)),
  ]);
  await Promise.race([working, sleep(CLEARING_UP_MS, undefined, { ref: false })]);
  errors.push(...[...unfinished].map(({ person }) => `${person.name} was still waiting`));

  // What the server has only in memory, or has not committed, must not count as kept.
  await installation.killServer();
  return { seconds: options.seconds, audits: await audit(teacher, id, students), experience, faults, flooded, errors };
}

export async function playFaults(options: PlayOptions): Promise<{ rows: string[][]; failures: string[] }> {
  const installation = new Installation();
  let browsers: Browsers | undefined;
  try {
    const token = await installation.open(WORKERS);
    browsers = await Browsers.on(installation.origin);
    const outcome = await play(installation, browsers, token, options);
    return { rows: tablesOf(outcome), failures: failuresOf(outcome) };
  } finally {
    browsers?.close();
    await installation.close();
  }
}
