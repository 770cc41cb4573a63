// The messages with which an instructor runs a class: its assignments, its roster and members, and its reports.
import * as z from "zod";
import { Email, singleLine, Name, Role } from "./accounts";
import { Mark, SubmissionSummary, Time } from "./learning";
import { Answer, RenderedQuestion } from "./quizzes";

export const AssignmentTerms = z.object({ due: Time.nullable(), points: z.number().positive().max(1000).default(10) });
export type AssignmentTerms = z.infer<typeof AssignmentTerms>;

/** Which lesson or challenge an assignment is. */
export const AssignmentKey = z.object({ kind: z.enum(["lesson", "challenge"]), name: z.string().max(200) });
export type AssignmentKey = z.infer<typeof AssignmentKey>;

export const Assignment = AssignmentKey.extend({ title: z.string(), due: Time.nullable(), points: z.number() }).meta({
  id: "Assignment",
});
export type Assignment = z.infer<typeof Assignment>;

export const Score = z
  .object({
    points: z.number().nullable().describe("Null if there is no work, or none that has been decided."),
    state: z.enum(["none", "started", "undecided", "done"]),
    late: z.boolean(),
    afterSolution: z
      .literal(true)
      .optional()
      .describe("Given if it earns nothing, and work followed the model solution."),
  })
  .meta({ id: "Score" });
export type Score = z.infer<typeof Score>;

export const OwnAssignment = Assignment.extend({ className: z.string(), score: Score });
export type OwnAssignment = z.infer<typeof OwnAssignment>;

/** A roster entry: what a roster says of someone. Any field but the email may be empty. */
export const Person = z.object({
  name: z.string(),
  email: z.string(),
  number: z.string().describe("The institution's id for them."),
  login: z.string(),
  lmsId: z.string().describe("Canvas's own id."),
  section: z.string(),
});
export type Person = z.infer<typeof Person>;

/** What an instructor may correct of a member. A field that is left out stays as it is. */
export const Correction = z
  .object({
    name: Name,
    email: Email,
    number: singleLine(254),
    login: singleLine(254),
    lmsId: singleLine(254),
    section: singleLine(254),
  })
  .partial();
export type Correction = z.infer<typeof Correction>;

/** The encodings with one byte for each letter that a roster may be in, with the languages that use each. */
export const CODE_PAGES = {
  "windows-1252": "Western European",
  "windows-1250": "Central European",
  "windows-1254": "Turkish",
  "windows-1257": "Baltic",
  "windows-1251": "Cyrillic",
  "windows-1253": "Greek",
  "iso-8859-2": "Central European",
  macintosh: "Western European",
};
export type CodePage = keyof typeof CODE_PAGES;
export const CodePage = z.enum(Object.keys(CODE_PAGES) as CodePage[]);

/** What a roster's file may leave open. */
export const RosterChoices = z.object({
  encoding: CodePage.optional().describe("The encoding of a CSV file that is not in Unicode."),
  sheet: z.string().max(200).optional().describe("The name of the workbook's sheet to read."),
});
export type RosterChoices = z.infer<typeof RosterChoices>;

export const RosterReport = z.object({
  columns: z.array(z.object({ heading: z.string(), readAs: z.string() })),
  rows: z.array(
    Person.extend({
      line: z.int(),
      state: z.enum(["new", "invited", "member", "removed"]),
      formerEmail: z.string().optional().describe("The email that this row corrects."),
    }),
  ),
  problems: z.array(z.object({ line: z.int(), text: z.string(), problem: z.string() })),
  readWith: RosterChoices.describe("The encoding or the sheet that these rows come from."),
  spellings: z
    .array(z.object({ encoding: CodePage, sample: z.string() }))
    .describe("For a file that is not in Unicode, how some of its cells read in each encoding."),
  sheets: z.array(z.string()).describe("The workbook's sheets that have a column of emails."),
  undecided: z
    .enum(["encoding", "sheet"])
    .nullable()
    .describe("The choice that this preview has guessed, and that an import must state."),
});
export type RosterReport = z.infer<typeof RosterReport>;

const AccountSummary = z.object({ id: z.int(), name: z.string(), email: z.string() });

export const Invitation = z.object({
  id: z.int(),
  name: z.string(),
  email: z.string(),
  role: Role,
  token: z.string(),
  claimant: AccountSummary.nullable().describe("An account with another email, whose owner says that this is theirs."),
});
export type Invitation = z.infer<typeof Invitation>;

export const ClassMember = Person.extend({
  id: z.int(),
  role: Role,
  accountEmail: z.string().describe("The email that they sign in with. `email` is the one in the gradebook."),
});
export type ClassMember = z.infer<typeof ClassMember>;

export const ClassSettings = z.object({
  name: Name,
  joinable: z.boolean(),
  countLate: z.boolean(),
  countAfterSolution: z.boolean(),
});
export type ClassSettings = z.infer<typeof ClassSettings>;

export const ClassDetails = z
  .object({
    id: z.int(),
    name: z.string(),
    code: z.string(),
    joinable: z.boolean(),
    countLate: z.boolean(),
    countAfterSolution: z.boolean(),
    members: z.array(ClassMember),
    removed: z.array(ClassMember).describe("Those whom the class code does not let in again."),
    invitations: z.array(Invitation),
    assignments: z.array(Assignment),
  })
  .meta({ id: "Class" });
export type ClassDetails = z.infer<typeof ClassDetails>;

export const Dashboard = z.object({
  lessons: z.array(z.object({ name: z.string(), title: z.string(), questions: z.int() })),
  assignments: z.array(Assignment),
  hasRoster: z.boolean().describe("False if most students typed their own email, which Moodle may then not know."),
  students: z.array(
    AccountSummary.extend({
      offRoster: z.boolean().describe("Whether the class has a roster, and they are not on it."),
      tried: z.array(z.int()).describe("Questions, for each lesson."),
      right: z.array(z.int()).describe("At the first try."),
      scores: z.array(Score).describe("For each assignment."),
    }),
  ),
});
export type Dashboard = z.infer<typeof Dashboard>;

export const QuestionReport = z.object({
  question: RenderedQuestion,
  current: z.boolean().describe("False for a version that has since been edited or removed."),
  answers: z
    .array(z.object({ answer: Answer, mark: Mark, students: z.int() }))
    .describe("First tries, commonest first."),
});
export type QuestionReport = z.infer<typeof QuestionReport>;

export const ClassSubmission = SubmissionSummary.extend({ student: z.string() });
export type ClassSubmission = z.infer<typeof ClassSubmission>;

/** With its confidence interval. */
const Mean = z.object({ value: z.number(), low: z.number(), high: z.number(), count: z.int() });
export type Mean = z.infer<typeof Mean>;

export const FeedbackReport = z.object({
  lessons: z.array(
    z.object({
      name: z.string(),
      title: z.string(),
      responses: z.int(),
      depth: Mean.nullable(),
      clarity: Mean.nullable(),
      comments: z.array(z.string()),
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
