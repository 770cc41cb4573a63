/** Libraries that a build gets by including one of their headers, or importing from their package. */
export const LIBRARIES = {
  abseil: { title: "Abseil", language: "cpp", header: /^[ \t]*#[ \t]*include[ \t]*[<"]absl\//m },
  boost: { title: "Boost", language: "cpp", header: /^[ \t]*#[ \t]*include[ \t]*[<"]boost\//m },
  dpdk: { title: "DPDK", language: "cpp", header: /^[ \t]*#[ \t]*include[ \t]*[<"]rte_\w+\.h/m },
  disruptor: {
    title: "The LMAX Disruptor",
    language: "java",
    header: /^[ \t]*import[ \t]+(static[ \t]+)?com\.lmax\.disruptor\./m,
  },
} as const;
export type LibraryId = keyof typeof LIBRARIES;
export const LIBRARY_IDS = Object.keys(LIBRARIES) as LibraryId[];

export function librariesUsed(files: readonly { content: string }[]): LibraryId[] {
  return LIBRARY_IDS.filter((id) => files.some(({ content }) => LIBRARIES[id].header.test(content)));
}
