// Makes the Markdown nodes that stand for the components in src/theme/MDXComponents.
import type { Nodes } from "mdast";

/** The props travel as one attribute of JSON. */
function jsxNode(type: "mdxJsxFlowElement" | "mdxJsxTextElement", name: string, props: object): Nodes {
  const attributes = [{ type: "mdxJsxAttribute", name: "json", value: JSON.stringify(props) }];
  return { type, name, attributes, children: [] } as unknown as Nodes;
}

/** A component between paragraphs. */
export const blockComponent = (name: string, props: object): Nodes => jsxNode("mdxJsxFlowElement", name, props);

/** A component within a sentence. */
export const inlineComponent = (name: string, props: object): Nodes => jsxNode("mdxJsxTextElement", name, props);
