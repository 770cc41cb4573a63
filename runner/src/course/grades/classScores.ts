// Gathers a class's work from the database, and scores it.
import type { Grade } from "../../protocol/grades";
import type { Dashboard, OwnAssignment, Score } from "../../protocol/teaching";
import { type Assigned, assignmentsOf } from "../classes/assignments";
import { classById, classesOf, type Member, membersOf } from "../classes/classes";
import type { Database } from "../database/database";
import { type Efforts, type Policy, scoreOf } from "./scores";
import type { Syllabus } from "../syllabus";

/** One row for each student, as crossing into JavaScript costs far more for a row than for its bytes. */
function effortsOf(db: Database, account: number): Efforts {
  const sql = `SELECT
    (SELECT json_group_array(json_array(key, mark = 'correct', at)) FROM answers WHERE account = ?1 AND try = 1) AS tries,
    (SELECT json_group_array(json_array(challenge, grade, practice, at))
     FROM (SELECT challenge, grade, practice, min(at) AS at FROM submissions WHERE account = ?1
           GROUP BY challenge, grade, practice)) AS graded`;
  const { tries = "[]", graded = "[]" } = db.get<{ tries: string; graded: string }>(sql, account) ?? {};
  const efforts: Efforts = { firstTries: new Map(), grades: new Map() };
  for (const [key, right, at] of JSON.parse(tries) as [string, number, number][]) {
    efforts.firstTries.set(key, { right: right === 1, at });
  }
  for (const [challenge, grade, practice, at] of JSON.parse(graded) as [string, Grade | null, number, number][]) {
    efforts.grades.set(challenge, [...(efforts.grades.get(challenge) ?? []), { grade, at, practice: practice === 1 }]);
  }
  return efforts;
}

function policyOf(db: Database, { questions }: Syllabus, classId: number): Policy {
  const { countLate, countAfterSolution } = classById(db, classId);
  return { countLate, countAfterSolution, isAsked: (key) => questions.has(key) };
}

interface TypedEmails {
  /** The students who typed their own email, and so have no place on a roster. */
  accounts: Set<number>;
  /** A few invitations or corrections are no roster: it has at least as many places as there are students without one. */
  hasRoster: boolean;
}

function typedEmailsIn(db: Database, classId: number): TypedEmails {
  const sql = "SELECT account, listed IS NULL AS unlisted FROM members WHERE class = ? AND role = 'student'";
  const students = db.all<{ account: number; unlisted: number }>(sql, classId);
  const unlisted = students.filter((student) => student.unlisted).map(({ account }) => account);
  const invited = db.value<number>("SELECT count(*) FROM invitations WHERE class = ? AND role = 'student'", classId);
  const places = students.length - unlisted.length + (invited ?? 0);
  return { accounts: new Set(unlisted), hasRoster: places >= unlisted.length };
}

export interface StudentStanding {
  member: Member;
  /** Whether the class has a roster, and this student is not on it. */
  offRoster: boolean;
  efforts: Efforts;
  scores: Score[];
}

export interface Standings {
  assignments: Assigned[];
  hasRoster: boolean;
  students: StudentStanding[];
}

export function standingsOf(db: Database, syllabus: Syllabus, classId: number): Standings {
  const assignments = assignmentsOf(db, classId);
  const policy = policyOf(db, syllabus, classId);
  const { accounts: typedOwnEmail, hasRoster } = typedEmailsIn(db, classId);
  const students = membersOf(db, classId)
    .filter(({ role }) => role === "student")
    .map((member) => {
      const efforts = effortsOf(db, member.id);
      const scores = assignments.map((assignment) => scoreOf(assignment, efforts, policy));
      return { member, offRoster: hasRoster && typedOwnEmail.has(member.id), efforts, scores };
    });
  return { assignments, hasRoster, students };
}

export function dashboardOf(db: Database, syllabus: Syllabus, classId: number): Dashboard {
  const { assignments, hasRoster, students } = standingsOf(db, syllabus, classId);
  const lessons = syllabus.lessons.map(({ keys, ...lesson }) => ({
    ...lesson,
    keys: keys.filter((key) => syllabus.questions.get(key)?.question.type !== "prediction"),
  }));
  return {
    assignments,
    hasRoster,
    lessons: lessons.map(({ name, title, keys }) => ({ name, title, questions: keys.length })),
    students: students.map(({ member: { id, name, email }, efforts: { firstTries }, offRoster, scores }) => ({
      id,
      name,
      email,
      offRoster,
      scores,
      tried: lessons.map(({ keys }) => keys.filter((key) => firstTries.has(key)).length),
      right: lessons.map(({ keys }) => keys.filter((key) => firstTries.get(key)?.right).length),
    })),
  };
}

export function ownAssignments(db: Database, syllabus: Syllabus, account: number): OwnAssignment[] {
  const efforts = effortsOf(db, account);
  return classesOf(db, account)
    .filter(({ role }) => role === "student")
    .flatMap(({ id, name: className }) => {
      const policy = policyOf(db, syllabus, id);
      return assignmentsOf(db, id).map((each) => ({ ...each, className, score: scoreOf(each, efforts, policy) }));
    });
}
