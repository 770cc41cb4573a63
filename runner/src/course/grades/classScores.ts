// Gathers students' work from the database, and scores it against their class's assignments.
import * as z from "zod";
import { Grade } from "../../protocol/grades";
import type { ClassMember, OwnAssignment, Score } from "../../protocol/teaching";
import { assignmentsOf, type StoredAssignment } from "../classes/assignments";
import { classById } from "../classes/classes";
import { classesOf, membersOf } from "../classes/members";
import { jsonColumn } from "../database/columns";
import type { Database } from "../database/database";
import type { Syllabus } from "../syllabus";
import { scoreOf, type ScoringPolicy, type StudentWork } from "./scores";

export interface StudentScores {
  member: ClassMember;
  /** Whether the class has a roster, and this student is not on it. */
  offRoster: boolean;
  work: StudentWork;
  /** One for each assignment. */
  scores: Score[];
}

export interface ClassScores {
  assignments: StoredAssignment[];
  hasRoster: boolean;
  students: StudentScores[];
}

const Flag = z.literal([0, 1]);
const FirstTries = z.array(z.tuple([z.string(), Flag, z.int()]));
const FirstGrades = z.array(z.tuple([z.string(), Grade.nullable(), Flag, z.int()]));
/** A dashboard checks every first try of every student, which a compiled schema does in a third of the time. */
const WorkRow = z.object({
  firstTries: jsonColumn(z.compile(FirstTries)),
  submissions: jsonColumn(z.compile(FirstGrades)),
});

/** SQLite packs a student's work into one row of JSON, as a row costs the driver far more than its bytes do. */
function workOf(db: Database, account: number): StudentWork {
  const row = db.row(
    WorkRow,
    `SELECT
       (SELECT json_group_array(json_array(key, mark = 'correct', at))
        FROM answers WHERE account = :account AND try = 1) AS firstTries,
       (SELECT json_group_array(json_array(challenge, grade, practice, at))
        FROM (SELECT challenge, grade, practice, min(at) AS at FROM submissions
              WHERE account = :account GROUP BY challenge, grade, practice)) AS submissions`,
    { account },
  );
  const work: StudentWork = { firstTries: new Map(), grades: new Map() };
  for (const [key, right, at] of row.firstTries) {
    work.firstTries.set(key, { right: right === 1, at });
  }
  for (const [challenge, grade, practice, at] of row.submissions) {
    const grades = work.grades.get(challenge) ?? [];
    grades.push({ grade, at, practice: practice === 1 });
    work.grades.set(challenge, grades);
  }
  return work;
}

function policyOf(db: Database, { questions }: Syllabus, classId: number): ScoringPolicy {
  const { countLate, countAfterSolution } = classById(db, classId);
  return { countLate, countAfterSolution, isAsked: (key) => questions.has(key) };
}

/** The accounts of the students who typed their own email, and so have no roster entry. */
function studentsWithoutRosterEntry(db: Database, classId: number): Set<number> {
  const sql = "SELECT account FROM members WHERE class = :classId AND role = 'student' AND listed IS NULL";
  return new Set(db.values(z.int(), sql, { classId }));
}

function countRosterEntries(db: Database, classId: number): number {
  return db.value(
    z.int(),
    `SELECT (SELECT count(*) FROM members WHERE class = :classId AND role = 'student' AND listed IS NOT NULL)
          + (SELECT count(*) FROM invitations WHERE class = :classId AND role = 'student')`,
    { classId },
  );
}

export function classScoresOf(db: Database, syllabus: Syllabus, classId: number): ClassScores {
  const assignments = assignmentsOf(db, classId);
  const policy = policyOf(db, syllabus, classId);
  const withoutEntry = studentsWithoutRosterEntry(db, classId);
  // A few invitations or corrections do not make a roster: it has at least as many entries as students who lack one.
  const hasRoster = countRosterEntries(db, classId) >= withoutEntry.size;
  const members = membersOf(db, classId).filter(({ role }) => role === "student");
  const students = members.map((member) => {
    const work = workOf(db, member.id);
    const scores = assignments.map((assignment) => scoreOf(assignment, work, policy));
    return { member, offRoster: hasRoster && withoutEntry.has(member.id), work, scores };
  });
  return { assignments, hasRoster, students };
}

/** A student's assignments in all of their classes, each with their score. */
export function ownAssignments(db: Database, syllabus: Syllabus, account: number): OwnAssignment[] {
  const work = workOf(db, account);
  const scored: OwnAssignment[] = [];
  for (const { id: classId, name: className, role } of classesOf(db, account)) {
    if (role !== "student") continue;
    const policy = policyOf(db, syllabus, classId);
    for (const assignment of assignmentsOf(db, classId)) {
      scored.push({ ...assignment, className, score: scoreOf(assignment, work, policy) });
    }
  }
  return scored;
}
