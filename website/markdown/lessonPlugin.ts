import { basename, dirname, extname } from "node:path";
import type { Code, Nodes, Root } from "mdast";
import type { ContainerDirective, LeafDirective, TextDirective } from "mdast-util-directive";
import { SKIP, visit } from "unist-util-visit";
import { AuthoringError } from "../../runner/src/experiments/authoring";
import { loadChallenges } from "../../runner/src/experiments/challenges";
import { courseOf } from "../../runner/src/experiments/lessons";
import { shownPath } from "../../runner/src/experiments/load";
import { readQuestion } from "../../runner/src/experiments/questions";
import { FIGURE_NAMES } from "../src/figures/names";
import { fenceAttributes, Mistake, readAttributes } from "./attributes";
import { colour } from "./codeBlocks";
import { component } from "./component";
import { readDiagram } from "./diagrams";
import { embedExperiment, embedSnippet } from "./embeds";
import { checkExcerpt } from "./excerpts";
import { explainTerms, readGlossary } from "./glossary";
import { askedIn, challengeLink, type SiteOptions } from "./learningPlugin";
import { publishedRows } from "./publishedRows";
import { publishedFigure, RECORDED_FIGURES } from "./recordedFigures";

const ADMONITIONS = ["note", "tip", "info", "warning", "danger"];

/** A directive's label as it was written. A name such as `search/size:8` parses as a directive within it. */
function labelOf(children: Nodes[]): string {
  return children
    .map((child) => (child.type === "textDirective" ? `:${child.name}` : "value" in child ? child.value : ""))
    .join("");
}

const lineOf = (node: Nodes): number => node.position?.start.line ?? 1;

/** Reads one lesson from top to bottom, turning its directives and fences into components. */
class LessonReader {
  private readonly ids = new Set<string>();
  private readonly lesson: string;
  /** A prediction that is waiting for the experiment that it covers. */
  prediction: { key: string; line: number } | undefined;

  constructor(
    private readonly file: string,
    private readonly folders: SiteOptions,
  ) {
    this.lesson = basename(file, extname(file));
  }

  read(node: Nodes): Nodes | undefined {
    if (node.type === "code") return this.fence(node);
    if (node.type === "leafDirective") return this.block(node);
    if (node.type === "textDirective") return this.inline(node);
    if (node.type === "containerDirective") this.container(node);
    if (node.type === "text" && /^::(experiment|figure)\b/m.test(node.value)) {
      throw new Mistake("this directive is not well formed. Write ::experiment{name=...} on a line of its own.");
    }
    return undefined;
  }

  private claimId(key: string): void {
    if (this.ids.has(key))
      throw new Mistake(`the id "${key.slice(this.lesson.length + 1)}" is used twice in this lesson.`);
    this.ids.add(key);
  }

  private cover(): string | undefined {
    const key = this.prediction?.key;
    this.prediction = undefined;
    return key;
  }

  private fence(node: Code): Nodes | undefined {
    if (node.lang === "quiz") {
      const question = readQuestion(node.value, this.file, lineOf(node) + 1);
      const answerKey = `${this.lesson}/${question.id}`;
      this.claimId(answerKey);
      if (question.type === "prediction") {
        if (this.prediction) throw new Mistake(`the prediction on line ${this.prediction.line} has no experiment yet.`);
        this.prediction = { key: answerKey, line: lineOf(node) };
      }
      return component("Quiz", { ...askedIn(this.folders, question), answerKey });
    }
    if (node.lang === "diagram") return component("Diagram", readDiagram(node.value, this.file, lineOf(node) + 1));
    const attributes = fenceAttributes(node.meta ?? "");
    if (!("runnable" in attributes)) {
      const { of, title } = readAttributes(attributes, [], ["runnable", "of", "title"]);
      if (of !== undefined) checkExcerpt(this.folders.examples, of, node.value);
      return component("CodeBlock", { html: colour(node.value, node.lang ?? ""), title });
    }
    const embed = embedSnippet(this.lesson, node.lang ?? "", node.value, attributes);
    this.claimId(embed.key);
    return component("Experiment", { experiment: { ...embed, coveredBy: this.cover() } });
  }

  private block({ name, attributes }: LeafDirective): Nodes {
    if (name === "experiment") {
      const embed = embedExperiment(this.folders.examples, attributes ?? {});
      return component("Experiment", { experiment: { ...embed, coveredBy: this.cover() } });
    }
    if (name === "course-map") return component("CourseMap", { parts: courseOf(this.folders.content) });
    if (name === "glossary") return component("Glossary", { terms: readGlossary(this.folders.content) });
    if (name === "does-it-hold") return component("DoesItHold", { rows: publishedRows(this.folders) });
    if (name !== "figure") throw new Mistake(`::${name} is not a directive. Use ::experiment or ::figure.`);
    const figure = readAttributes(attributes ?? {}, ["name"], []);
    if (FIGURE_NAMES.some((known) => known === figure.name)) return component("InteractiveFigure", figure);
    throw new Mistake(`there is no figure "${figure.name}". There are: ${FIGURE_NAMES.join(", ")}.`);
  }

  private inline({ name, attributes, children }: TextDirective): Nodes | undefined {
    const given = attributes ?? {};
    // Ordinary prose such as "at 9:30" parses as a bare directive, which Docusaurus turns back into text.
    if (children.length === 0 && Object.keys(given).length === 0) return undefined;
    const label = labelOf(children);
    const figure = Object.entries(RECORDED_FIGURES).find(([known]) => known === name)?.[1];
    if (figure) return component("ProseFigure", figure(this.folders.examples, label, given), "Text");
    if (name === "published")
      return component("ProseFigure", { ...publishedFigure(label, given), published: true }, "Text");
    const known = Object.keys(RECORDED_FIGURES).map((each) => `:${each}`);
    throw new Mistake(`:${name} is not an inline directive. Use ${known.join(", ")} or :published.`);
  }

  private container({ name }: ContainerDirective): void {
    if (!ADMONITIONS.includes(name))
      throw new Mistake(`:::${name} is not a directive. Use one of ${ADMONITIONS.join(", ")}.`);
  }
}

/** A lesson, unlike the course's other pages, says if it is assigned, and ends with its challenges and feedback. */
function frameLesson(tree: Root, name: string, options: SiteOptions): void {
  const lessons = courseOf(options.content).flatMap((part) => part.lessons);
  const challenges = loadChallenges(options.examples).filter(({ lesson }) => lesson === name);
  const children = tree.children as Nodes[];
  if (options.course) children.splice(1, 0, component("AssignmentBanner", { kind: "lesson", name }));
  const last = lessons.at(-1)?.name === name;
  children.push(component("LessonEnd", { lesson: name, challenges: challenges.map(challengeLink), last }));
}

export function lessonPlugin(folders: SiteOptions): (tree: Root, file: { path: string }) => void {
  return (tree, { path }) => {
    const file = shownPath(path);
    const reader = new LessonReader(file, folders);
    visit(tree, (node, index, parent) => {
      try {
        const replacement = reader.read(node);
        if (!replacement || !parent || index === undefined) return undefined;
        (parent.children as Nodes[])[index] = replacement;
        return SKIP;
      } catch (error) {
        throw error instanceof Mistake ? new AuthoringError(file, lineOf(node), error.message) : error;
      }
    });
    if (reader.prediction)
      throw new AuthoringError(file, reader.prediction.line, "no experiment follows this prediction.");
    explainTerms(tree, readGlossary(folders.content), basename(path, extname(path)));
    if (dirname(dirname(path)) === folders.content) frameLesson(tree, basename(path, extname(path)), folders);
  };
}
