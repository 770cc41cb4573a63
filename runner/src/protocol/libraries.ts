/** C++ libraries that a build gets by including one of their headers. */
export const LIBRARIES = {
  abseil: { title: "Abseil", header: /^[ \t]*#[ \t]*include[ \t]*[<"]absl\//m },
  dpdk: { title: "DPDK", header: /^[ \t]*#[ \t]*include[ \t]*[<"]rte_\w+\.h/m },
};
export type LibraryId = keyof typeof LIBRARIES;
export const LIBRARY_IDS = Object.keys(LIBRARIES) as LibraryId[];

export function librariesUsed(files: readonly { content: string }[]): LibraryId[] {
  return LIBRARY_IDS.filter((id) => files.some(({ content }) => LIBRARIES[id].header.test(content)));
}
