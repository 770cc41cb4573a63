// A bundler's loader that changes nothing, but names the files besides its own that a lesson is made from.

/**
 * @this {import("webpack").LoaderContext<import("../../runner/src/experiments/lessons").Folders>}
 * @param {string} lesson
 */
module.exports = function dependencies(lesson) {
  const { content, examples } = this.getOptions();
  for (const [, name] of lesson.matchAll(/\b(?:name|of)="?([\w-]+)/g)) this.addContextDependency(`${examples}/${name}`);
  this.addDependency(`${content}/glossary.yaml`);
  if (/^::(course-map|does-it-hold)/m.test(lesson))
    for (const folder of [content, examples]) this.addContextDependency(folder);
  return lesson;
};
