import MDXComponents from "@theme-original/MDXComponents";
import { type ComponentType, type ReactNode, useMemo } from "react";
import { Experiment } from "../experiment/Experiment";
import { InteractiveFigure } from "../figures/InteractiveFigure";
import { ProseFigure } from "../figures/ProseFigure";
import { Quiz } from "../quiz/Quiz";

/** The lesson plug-in passes a component's props as one JSON string. */
function fromJson<Props extends object>(Component: ComponentType<Props>): ComponentType<{ json: string }> {
  return function FromJson({ json }): ReactNode {
    const props = useMemo(() => JSON.parse(json) as Props, [json]);
    return <Component {...props} />;
  };
}

export default {
  ...MDXComponents,
  Experiment: fromJson(Experiment),
  InteractiveFigure: fromJson(InteractiveFigure),
  ProseFigure: fromJson(ProseFigure),
  Quiz: fromJson(Quiz),
};
