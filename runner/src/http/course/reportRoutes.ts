// The routes from which an instructor reads a class's progress, and downloads its gradebook and invitations.
import type { FastifyInstance, FastifyReply } from "fastify";
import * as z from "zod";
import { csvOf } from "../../charts/tables";
import { signInUrl } from "../../course/accounts/oneTimeLinks";
import { invitationsTo } from "../../course/classes/invitations";
import { classScoresOf } from "../../course/grades/classScores";
import { dashboardOf } from "../../course/grades/dashboard";
import { BYTE_ORDER_MARK, gradebookOf } from "../../course/grades/gradebook";
import { feedbackReport, questionReports } from "../../course/grades/reports";
import { classSubmissions } from "../../course/work/submissions";
import { GradebookRows } from "../../protocol/gradebooks";
import { ClassSubmission, Dashboard, FeedbackReport, GradebookFormat, QuestionReport } from "../../protocol/teaching";
import { CLASS_PATH, ClassParams, type CourseContext, Id, responses, withZod } from "./context";

const config = { access: "class" } as const;

function sendCsv(reply: FastifyReply, name: string, text: string): FastifyReply {
  return reply
    .type("text/csv; charset=utf-8")
    .header("Content-Disposition", `attachment; filename="${name}.csv"`)
    .send(text);
}

export function addReportRoutes(server: FastifyInstance, { db, syllabus }: CourseContext): void {
  const app = withZod(server);

  app.get(
    `${CLASS_PATH}/progress`,
    {
      config,
      schema: {
        summary: "Progress by student, lesson and assignment",
        params: ClassParams,
        response: responses(Dashboard),
      },
    },
    ({ params }) => dashboardOf(db, syllabus, params.class),
  );

  app.get(
    `${CLASS_PATH}/questions/:lesson`,
    {
      config,
      schema: {
        summary: "How a lesson's questions were first answered",
        params: ClassParams.extend({ lesson: z.string() }),
        response: responses(z.array(QuestionReport)),
      },
    },
    ({ params }) => questionReports(db, syllabus, params.class, params.lesson),
  );

  app.get(
    `${CLASS_PATH}/submissions`,
    {
      config,
      schema: {
        summary: "Submissions, the latest first",
        params: ClassParams,
        querystring: z.object({
          challenge: z.string().optional(),
          student: Id.optional(),
          page: Id.max(1e6).default(0),
        }),
        response: responses(z.array(ClassSubmission)),
      },
    },
    ({ params, query }) => classSubmissions(db, params.class, query),
  );

  app.get(
    `${CLASS_PATH}/feedback`,
    {
      config,
      schema: {
        summary: "Feedback and self-ratings, without names",
        params: ClassParams,
        response: responses(FeedbackReport),
      },
    },
    ({ params }) => feedbackReport(db, syllabus, params.class),
  );

  app.get(
    `${CLASS_PATH}/gradebook.csv`,
    {
      config,
      schema: {
        summary: "The gradebook",
        params: ClassParams,
        querystring: z.object({ format: GradebookFormat.default("plain"), students: GradebookRows.optional() }),
      },
    },
    ({ params, query }, reply) => {
      const { format, students } = query;
      const suffix = students ? `-${students}` : "";
      const csv = gradebookOf(classScoresOf(db, syllabus, params.class), format, students);
      return sendCsv(reply, `gradebook-${params.class}-${format}${suffix}`, csv);
    },
  );

  app.get(
    `${CLASS_PATH}/invitations.csv`,
    { config, schema: { summary: "Students' open invitations, for a mail merge", params: ClassParams } },
    ({ params, headers, protocol }, reply) => {
      const origin = `${protocol}://${headers.host}`;
      const invitations = invitationsTo(db, params.class).filter(({ role }) => role === "student");
      const rows = invitations.map(({ name, email, token }) => [name, email, signInUrl(origin, token)]);
      const csv = csvOf([["Name", "Email", "Link"], ...rows]);
      return sendCsv(reply, `invitations-${params.class}`, BYTE_ORDER_MARK + csv);
    },
  );
}
