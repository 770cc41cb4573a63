// The components that a lesson can contain. It does not extend the theme's list, which would bring its highlighter along.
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

function headingAt(level: HeadingProps["as"]): ComponentType<Omit<HeadingProps, "as">> {
  return function HeadingAtLevel(props): ReactNode {
    return <Heading as={level} {...props} />;
  };
}

export default {
  h1: headingAt("h1"),
  h2: headingAt("h2"),
  h3: headingAt("h3"),
  h4: headingAt("h4"),
  h5: headingAt("h5"),
  h6: headingAt("h6"),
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
