import { median } from "../../runner/src/statistics/intervals";
import { workloadFile } from "./accuracy";
import { plainListing } from "./peers";
import { withServer } from "./server";
import { edited, seconds, untilIdle } from "./speed";

export function listingSpeed(runs: number): Promise<string[][]> {
  const files = {
    "A benchmark": workloadFile("waiting.cpp"),
    "No includes": "long sum(const int* all, int n) { long s = 0; for (int i = 0; i < n; ++i) s += all[i]; return s; }",
  };
  return withServer(async (server) => {
    const rows = [["File", "Compiler", "Plain", "Hotpath", "Ratio", "Difference", "A repeat"]];
    for (const [name, source] of Object.entries(files)) {
      for (const toolchain of ["gcc-16", "clang-23"]) {
        const request = { language: "cpp" as const, source, toolchain };
        await server.post("asm", edited(request));
        await untilIdle();
        const times: number[][] = [[], [], []];
        for (let run = 0; run < runs; run++) {
          const edit = edited(request);
          times[0]?.push(await seconds(() => plainListing(toolchain, edit.source)));
          for (const column of [1, 2]) times[column]?.push(await seconds(() => server.post("asm", edit)));
        }
        const [plain = NaN, ours = NaN, repeat = NaN] = times.map(median);
        const ms = (time: number): string => `${(1000 * time).toFixed(0)} ms`;
        rows.push([name, toolchain, ms(plain), ms(ours), (ours / plain).toFixed(2), ms(ours - plain), ms(repeat)]);
      }
    }
    return rows;
  });
}
