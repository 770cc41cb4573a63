import Admonition from "@theme/Admonition";
import Heading, { type Props as HeadingProps } from "@theme/Heading";
import MDXA from "@theme/MDXComponents/A";
import MDXImg from "@theme/MDXComponents/Img";
import { type ComponentType, type ReactNode, useMemo } from "react";
import { AssignmentBanner } from "../course/AssignmentBanner";
import { CodeBlock } from "../course/CodeBlock";
import { DoesItHold } from "../course/DoesItHold";
import { Glossary } from "../course/Glossary";
import { Term } from "../course/Term";
import { Experiment } from "../experiment/Experiment";
import { Diagram } from "../figures/Diagram";
import { InteractiveFigure } from "../figures/InteractiveFigure";
import { ProseFigure } from "../figures/ProseFigure";
import { CourseMap } from "../progress/CourseMap";
import { LessonEnd } from "../progress/LessonEnd";
import { Quiz } from "../quiz/Quiz";

/** The lesson plug-in passes a component's props as one JSON string. */
function fromJson<Props extends object>(Component: ComponentType<Props>): ComponentType<{ json: string }> {
  return function FromJson({ json }): ReactNode {
    const props = useMemo(() => JSON.parse(json) as Props, [json]);
    return <Component {...props} />;
  };
}

const headings = (["h1", "h2", "h3", "h4", "h5", "h6"] as const).map(
  (as) => [as, (props: Omit<HeadingProps, "as">): ReactNode => <Heading as={as} {...props} />] as const,
);

// The theme's own list would bring its highlighter along.
export default {
  ...Object.fromEntries(headings),
  a: MDXA,
  img: MDXImg,
  admonition: Admonition,
  CodeBlock: fromJson(CodeBlock),
  CourseMap: fromJson(CourseMap),
  Diagram: fromJson(Diagram),
  DoesItHold: fromJson(DoesItHold),
  AssignmentBanner: fromJson(AssignmentBanner),
  Experiment: fromJson(Experiment),
  Glossary: fromJson(Glossary),
  InteractiveFigure: fromJson(InteractiveFigure),
  LessonEnd: fromJson(LessonEnd),
  ProseFigure: fromJson(ProseFigure),
  Quiz: fromJson(Quiz),
  Term: fromJson(Term),
};
