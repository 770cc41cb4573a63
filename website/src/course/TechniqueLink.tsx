// Names a technique whose saving was published, as a link to its lesson if it has one.
import Link from "@docusaurus/Link";
import type { ReactNode } from "react";
import type { PublishedRow } from "./savings";

export function TechniqueLink({ row: { technique, lesson } }: { row: PublishedRow }): ReactNode {
  return lesson ? <Link to={lesson.path}>{technique}</Link> : technique;
}
