import swagger from "@fastify/swagger";
import fastify, { type FastifyBaseLogger, type FastifyInstance, LogController } from "fastify";
import {
  jsonSchemaTransform,
  jsonSchemaTransformObject,
  serializerCompiler,
  validatorCompiler,
} from "fastify-type-provider-zod";
import type { Database } from "../course/database/database";
import type { Syllabus } from "../course/syllabus";
import { Explorer } from "../explorer/client";
import type { Runner } from "../jobs/runner";
import { controlAccess } from "./course/access";
import { addAccountRoutes } from "./course/accountRoutes";
import { addChallengeRoutes } from "./course/challengeRoutes";
import { addClassRoutes } from "./course/classRoutes";
import type { CourseContext } from "./course/context";
import { addLearnerRoutes } from "./course/learnerRoutes";
import { addReportRoutes } from "./course/reportRoutes";
import { addSessions } from "./course/sessions";
import { answerErrors } from "./errors";
import { addExplorerRoutes } from "./explorerRoutes";
import { addExportRoutes } from "./exportRoutes";
import { refuseOtherSites } from "./guard";
import { addJobRoutes } from "./jobRoutes";
import { addMonitoring } from "./monitoring";
import { addRemoteCompilerRoutes } from "./remoteCompilerRoutes";
import { addSite } from "./site";
import { addStatusRoutes } from "./statusRoutes";

export interface ServerOptions {
  /** The built website. */
  site?: string;
  /** Host names to answer to, besides `localhost` and addresses. */
  hostNames?: string[];
  /** Default: errors, on standard error. */
  log?: FastifyBaseLogger;
  /** Lets its bearer read a course's metrics. */
  metricsToken?: string | undefined;
  /** Where browsers open a Compiler Explorer that uses our compilers, if that is not `explorerUrl`. */
  explorerOrigin?: string | undefined;
  /** The address of a self-hosted Compiler Explorer. */
  explorerUrl?: string | undefined;
  /** The IP addresses and ranges that may use our compilers through its protocol. Default: none. */
  explorerClients?: string[];
  /** Where submissions are kept, and what they are for. Default: no challenge can be submitted. */
  grading?: { db: Database; challenges: Syllabus["challenges"] };
  /** Makes it a class's server, with accounts. */
  course?: CourseContext | undefined;
  /** The addresses and ranges of proxies, which are believed when they say that a request came over HTTPS. */
  proxies?: string[];
}

/** JSON may spell one byte of source with six. */
const LONGEST_ESCAPE = 6;
const ENVELOPE_BYTES = 64 * 1024;

export async function createServer(runner: Runner, options: ServerOptions = {}): Promise<FastifyInstance> {
  const app = fastify({
    bodyLimit: runner.limits.sourceBytes * LONGEST_ESCAPE + runner.limits.dataBytes * 2 + ENVELOPE_BYTES,
    forceCloseConnections: true,
    trustProxy: options.proxies?.length ? options.proxies : false,
    logController: new LogController({ disableRequestLogging: true }),
    ...(options.log ? { loggerInstance: options.log } : { logger: { level: "error", stream: process.stderr } }),
  });
  app.setValidatorCompiler(validatorCompiler);
  app.setSerializerCompiler(serializerCompiler);
  app.removeContentTypeParser("text/plain");
  app.addHook("onRequest", async (_request, reply) => void reply.header("X-Content-Type-Options", "nosniff"));
  const explorer = options.explorerUrl ? new Explorer(options.explorerUrl, runner.limits) : undefined;
  refuseOtherSites(app, options.hostNames ?? [], options.explorerOrigin || explorer?.url);
  answerErrors(app, runner.limits);
  const { course, grading, site } = options;
  app.decorateRequest("account", null).decorateRequest("learner", "");
  if (course) {
    await addSessions(app, course);
    controlAccess(app, course, runner.queue, site);
  } else {
    app.addHook("onRequest", async (request) => void (request.learner = request.ip));
  }
  await app.register(swagger, {
    openapi: { openapi: "3.1.0", info: { title: "Hotpath runner", version: "1" } },
    transform: jsonSchemaTransform,
    transformObject: jsonSchemaTransformObject,
  });
  addMonitoring(app, runner, course !== undefined, options.metricsToken);
  addJobRoutes(app, runner);
  addExportRoutes(app, runner);
  addStatusRoutes(app, runner, explorer?.url);
  addExplorerRoutes(app, explorer);
  await addRemoteCompilerRoutes(app, runner, options.explorerClients ?? []);
  if (grading) addChallengeRoutes(app, runner, grading.db, grading.challenges);
  if (course) for (const add of [addAccountRoutes, addLearnerRoutes, addClassRoutes, addReportRoutes]) add(app, course);
  await addSite(app, site, course?.reading === "closed");
  return app;
}
