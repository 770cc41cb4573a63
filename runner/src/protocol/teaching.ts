import * as z from "zod";
import { Name, Role } from "./accounts";
import { Mark, SubmissionSummary, Time } from "./learning";
import { Answer, ShownQuestion } from "./quizzes";

export const AssignmentTerms = z.object({ due: Time.nullable(), points: z.number().positive().max(1000).default(10) });
export type AssignmentTerms = z.infer<typeof AssignmentTerms>;

export const Work = z.object({ kind: z.enum(["lesson", "challenge"]), name: z.string().max(200) });
export type Work = z.infer<typeof Work>;

export const Assignment = Work.extend({ title: z.string(), due: Time.nullable(), points: z.number() }).meta({
  id: "Assignment",
});
export type Assignment = z.infer<typeof Assignment>;

export const Score = z
  .object({
    points: z.number().nullable().describe("Null if there is no work, or none that has been decided."),
    state: z.enum(["none", "started", "undecided", "done"]),
    late: z.boolean(),
  })
  .meta({ id: "Score" });
export type Score = z.infer<typeof Score>;

export const OwnAssignment = Assignment.extend({ className: z.string(), score: Score });
export type OwnAssignment = z.infer<typeof OwnAssignment>;

/** What a roster says of someone. Any but the email may be empty. */
export const Person = z.object({
  name: z.string(),
  email: z.string(),
  number: z.string().describe("The institution's id for them."),
  login: z.string(),
  lmsId: z.string().describe("Canvas's own id."),
  section: z.string(),
});
export type Person = z.infer<typeof Person>;

export const RosterReport = z.object({
  columns: z.array(z.object({ heading: z.string(), readAs: z.string() })),
  rows: z.array(Person.extend({ line: z.int(), state: z.enum(["new", "invited", "member"]) })),
  problems: z.array(z.object({ line: z.int(), text: z.string(), problem: z.string() })),
});
export type RosterReport = z.infer<typeof RosterReport>;

export const Invitation = z.object({ id: z.int(), name: z.string(), email: z.string(), role: Role, token: z.string() });
export type Invitation = z.infer<typeof Invitation>;

export const ClassSettings = z.object({ name: Name, joinable: z.boolean(), countLate: z.boolean() });
export type ClassSettings = z.infer<typeof ClassSettings>;

const Member = z.object({ id: z.int(), name: z.string(), email: z.string() });

export const ClassDetails = z
  .object({
    ...{ id: z.int(), name: z.string(), code: z.string(), joinable: z.boolean(), countLate: z.boolean() },
    members: z.array(Member.extend({ role: Role })),
    invitations: z.array(Invitation),
    assignments: z.array(Assignment),
  })
  .meta({ id: "Class" });
export type ClassDetails = z.infer<typeof ClassDetails>;

export const Dashboard = z.object({
  lessons: z.array(z.object({ name: z.string(), title: z.string(), questions: z.int() })),
  assignments: z.array(Assignment),
  students: z.array(
    Member.extend({
      tried: z.array(z.int()).describe("Questions, for each lesson."),
      right: z.array(z.int()).describe("At the first try."),
      scores: z.array(Score).describe("For each assignment."),
    }),
  ),
});
export type Dashboard = z.infer<typeof Dashboard>;

export const QuestionReport = z.object({
  question: ShownQuestion,
  current: z.boolean().describe("False for a version that has since been edited or removed."),
  answers: z
    .array(z.object({ answer: Answer, mark: Mark, students: z.int() }))
    .describe("First tries, commonest first."),
});
export type QuestionReport = z.infer<typeof QuestionReport>;

export const ClassSubmission = SubmissionSummary.extend({ student: z.string() });
export type ClassSubmission = z.infer<typeof ClassSubmission>;

const Mean = z.object({ value: z.number(), low: z.number(), high: z.number(), count: z.int() });
export type Mean = z.infer<typeof Mean>;

export const FeedbackReport = z.object({
  lessons: z.array(
    z.object({
      ...{ name: z.string(), title: z.string(), responses: z.int() },
      ...{ depth: Mean.nullable(), clarity: Mean.nullable(), comments: z.array(z.string()) },
    }),
  ),
  selfRating: z.object({
    paired: z.int().describe("Students who have rated themselves at both the start and the end."),
    start: z.array(z.int()).describe("How many of them gave 1, 2 and so on."),
    end: z.array(z.int()),
    gain: Mean.nullable(),
  }),
});
export type FeedbackReport = z.infer<typeof FeedbackReport>;

export const GradebookFormat = z.enum(["plain", "canvas", "moodle"]);
export type GradebookFormat = z.infer<typeof GradebookFormat>;
