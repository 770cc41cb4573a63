// A loader for the bundler that changes nothing, but tells it which other files a lesson is made from.

/** Matches `name=inlining` in an `::experiment`, and `of=inlining` in a figure or an excerpt. */
const EXPERIMENT_REFERENCE = /\b(?:name|of)="?([\w-]+)/g;
/** Matches the directives that show something of every lesson or every experiment. */
const WHOLE_COURSE_DIRECTIVE = /^::(course-map|does-it-hold)/m;

/**
 * @this {import("webpack").LoaderContext<import("../../runner/src/experiments/lessons").Folders>}
 * @param {string} lesson
 */
module.exports = function dependencies(lesson) {
  const { content, examples } = this.getOptions();
  for (const [, name] of lesson.matchAll(EXPERIMENT_REFERENCE)) this.addContextDependency(`${examples}/${name}`);
  this.addDependency(`${content}/glossary.yaml`);
  if (WHOLE_COURSE_DIRECTIVE.test(lesson)) {
    this.addContextDependency(content);
    this.addContextDependency(examples);
  }
  return lesson;
};
