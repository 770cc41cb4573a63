import type { Nodes } from "mdast";

/** A use of one of the components in src/theme/MDXComponents. Its props travel as JSON. */
export function component(name: string, props: object, place: "Flow" | "Text" = "Flow"): Nodes {
  const attributes = [{ type: "mdxJsxAttribute", name: "json", value: JSON.stringify(props) }];
  return { type: `mdxJsx${place}Element`, name, attributes, children: [] } as unknown as Nodes;
}
