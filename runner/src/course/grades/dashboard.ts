// Makes an instructor's dashboard: each student's scores, and how far they are in each lesson.
import type { Dashboard } from "../../protocol/teaching";
import type { Database } from "../database/database";
import { gradedKeys, type Syllabus } from "../syllabus";
import { classScoresOf } from "./classScores";

export function dashboardOf(db: Database, syllabus: Syllabus, classId: number): Dashboard {
  const { assignments, hasRoster, students } = classScoresOf(db, syllabus, classId);
  const lessons = syllabus.lessons.map((lesson) => ({ ...lesson, keys: gradedKeys(syllabus, lesson) }));
  return {
    assignments,
    hasRoster,
    lessons: lessons.map(({ name, title, keys }) => ({ name, title, questions: keys.length })),
    students: students.map(({ member, work, offRoster, scores }) => ({
      id: member.id,
      name: member.name,
      email: member.email,
      offRoster,
      scores,
      tried: lessons.map(({ keys }) => keys.filter((key) => work.firstTries.has(key)).length),
      right: lessons.map(({ keys }) => keys.filter((key) => work.firstTries.get(key)?.right).length),
    })),
  };
}
