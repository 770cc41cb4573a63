import { dirname, join, resolve } from "node:path";
import type { Config, Plugin } from "@docusaurus/types";
import { authoringPlugin } from "./markdown/authoringPlugin";
import { learningPlugin } from "./markdown/learningPlugin";
import { lessonPlugin } from "./markdown/lessonPlugin";
import { playgroundPlugin } from "./markdown/playgroundPlugin";

const root = resolve(__dirname, "..");
const content = join(process.env.HOTPATH_SITE_ROOT || root, "content");
const examples = join(process.env.HOTPATH_SITE_ROOT || root, "examples");
const address = new URL(process.env.HOTPATH_SITE_URL || "http://localhost");
const baseUrl = address.pathname.replace(/\/?$/, "/");
const course = Boolean(process.env.HOTPATH_COURSE_SITE);

/** The theme loads this on every page. Here the build colours the code. */
const highlighter = join(dirname(require.resolve("@docusaurus/theme-classic")), "prism-include-languages");

const aliases = (): Plugin => ({
  name: "aliases",
  configureWebpack: () => ({ resolve: { alias: { "@runner": join(root, "runner", "src"), [highlighter]: false } } }),
});

const config: Config = {
  title: "Hotpath",
  tagline: "Low-latency programming, one experiment at a time",
  url: address.origin,
  baseUrl,
  trailingSlash: true,
  // While authoring, that file would hide the real runner's answer.
  staticDirectories: process.env.HOTPATH_AUTHOR_RUNNER ? ["static"] : ["static", "no-runner"],
  customFields: { course },
  favicon: "logo.svg",
  onBrokenLinks: "throw",
  onBrokenAnchors: "throw",
  baseUrlIssueBanner: false,
  future: {
    v4: { removeLegacyPostBuildHeadAttribute: true },
    // A page depends on files in examples/, which a persistent cache would not know.
    faster: {
      swcJsLoader: true,
      swcJsMinimizer: true,
      swcHtmlMinimizer: true,
      lightningCssMinimizer: true,
      rspackBundler: true,
      mdxCrossCompilerCache: true,
    },
  },
  markdown: {
    format: "md",
    hooks: { onBrokenMarkdownLinks: "throw" },
    // Experiments need the width that a table of contents would take.
    parseFrontMatter: async (file) => {
      const parsed = await file.defaultParseFrontMatter(file);
      return { ...parsed, frontMatter: { hide_table_of_contents: true, ...parsed.frontMatter } };
    },
  },
  headTags: [
    {
      tagName: "noscript",
      attributes: {},
      innerHTML:
        "<style>[data-without-script=show]{display:block!important}[data-without-script=hide]{display:none!important}</style>",
    },
  ],
  plugins: [
    aliases,
    [playgroundPlugin, { examples }],
    [learningPlugin, { content, examples, course }],
    [authoringPlugin, { content, examples }],
    [
      "@docusaurus/plugin-content-docs",
      {
        path: content,
        routeBasePath: "/",
        breadcrumbs: false,
        sidebarCollapsible: false,
        beforeDefaultRemarkPlugins: [[lessonPlugin, { content, examples, course }]],
      },
    ],
  ],
  themes: [
    [
      "@docusaurus/theme-classic",
      { customCss: ["./src/css/fonts.css", "./src/css/tokens.css", "./src/css/site.css", "./src/css/controls.css"] },
    ],
    [
      "@easyops-cn/docusaurus-search-local",
      {
        docsRouteBasePath: "/",
        docsDir: content,
        indexBlog: false,
        hashed: true,
        ignoreCssSelectors: ["section.wide", "form"],
      },
    ],
  ],
  themeConfig: {
    colorMode: { respectPrefersColorScheme: true },
    navbar: {
      title: "Hotpath",
      logo: { src: "logo.svg", alt: "", width: 26, height: 26 },
      items: [
        {
          to: "/",
          label: "Lessons",
          activeBaseRegex: `^${baseUrl}(?!playground|does-it-hold|glossary|challenges|progress|teach|account|status)`,
        },
        { to: "/challenges/", label: "Challenges" },
        { to: "/does-it-hold/", label: "Does it hold?" },
        { to: "/glossary/", label: "Glossary" },
        { to: "/playground/", label: "Playground" },
        { to: "/progress/", label: "Progress", position: "right" },
        ...(course ? [{ type: "custom-account", position: "right" }] : []),
      ],
    },
    footer: { links: [{ label: "Workers and queue", to: "/status/" }] },
  },
};

export default config;
