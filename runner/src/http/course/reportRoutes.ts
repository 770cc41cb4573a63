import type { FastifyInstance, FastifyReply } from "fastify";
import * as z from "zod";
import { csvOf } from "../../charts/tables";
import { BYTE_ORDER_MARK, gradebookOf } from "../../course/grades/gradebook";
import { invitationsTo } from "../../course/classes/invitations";
import { signInUrl } from "../../course/accounts/oneTimeLinks";
import { feedbackReport, questionReports } from "../../course/grades/reports";
import { dashboardOf, standingsOf } from "../../course/grades/classScores";
import { classSubmissions } from "../../course/work/submissions";
import { GradebookRows } from "../../protocol/gradebooks";
import { ClassSubmission, Dashboard, FeedbackReport, GradebookFormat, QuestionReport } from "../../protocol/teaching";
import { answers, classParams as params, type CourseContext, Id, typed } from "./context";

const CLASS = "/api/v1/classes/:class";

function sendCsv(reply: FastifyReply, name: string, text: string): FastifyReply {
  return reply
    .type("text/csv; charset=utf-8")
    .header("Content-Disposition", `attachment; filename="${name}.csv"`)
    .send(text);
}

export function addReportRoutes(server: FastifyInstance, { db, syllabus }: CourseContext): void {
  const app = typed(server);
  const config = { access: "class" } as const;

  const progress = { summary: "Progress by student, lesson and assignment", params, response: answers(Dashboard) };
  app.get(`${CLASS}/progress`, { config, schema: progress }, (request) =>
    dashboardOf(db, syllabus, request.params.class),
  );

  const questions = {
    summary: "How a lesson's questions were first answered",
    params: params.extend({ lesson: z.string() }),
    response: answers(z.array(QuestionReport)),
  };
  app.get(`${CLASS}/questions/:lesson`, { config, schema: questions }, (request) =>
    questionReports(db, syllabus, request.params.class, request.params.lesson),
  );

  const querystring = z.object({
    challenge: z.string().optional(),
    student: Id.optional(),
    page: Id.max(1e6).default(0),
  });
  const submissions = {
    summary: "Submissions, the latest first",
    params,
    querystring,
    response: answers(z.array(ClassSubmission)),
  };
  app.get(`${CLASS}/submissions`, { config, schema: submissions }, (request) =>
    classSubmissions(db, request.params.class, request.query),
  );

  const feedback = { summary: "Feedback and self-ratings, without names", params, response: answers(FeedbackReport) };
  app.get(`${CLASS}/feedback`, { config, schema: feedback }, (request) =>
    feedbackReport(db, syllabus, request.params.class),
  );

  const gradebook = {
    summary: "The gradebook",
    params,
    querystring: z.object({ format: GradebookFormat.default("plain"), students: GradebookRows.optional() }),
  };
  app.get(`${CLASS}/gradebook.csv`, { config, schema: gradebook }, (request, reply) => {
    const { format, students } = request.query;
    const id = request.params.class;
    const name = ["gradebook", id, format, students].filter((part) => part !== undefined).join("-");
    return sendCsv(reply, name, gradebookOf(standingsOf(db, syllabus, id), format, students));
  });

  const links = { summary: "Students' open invitations, for a mail merge", params };
  app.get(
    `${CLASS}/invitations.csv`,
    { config, schema: links },
    ({ params: { class: id }, headers, protocol }, reply) => {
      const rows = invitationsTo(db, id)
        .filter(({ role }) => role === "student")
        .map(({ name, email, token }) => [name, email, signInUrl(`${protocol}://${headers.host}`, token)]);
      return sendCsv(reply, `invitations-${id}`, BYTE_ORDER_MARK + csvOf([["Name", "Email", "Link"], ...rows]));
    },
  );
}
