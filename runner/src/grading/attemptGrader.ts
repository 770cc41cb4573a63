// Checks an attempt against the original and times the two in turns. Neither is trusted. See docs/challenges.md.
import { randomInt } from "node:crypto";
import type { Executable, JobContext, Language } from "../languages/language";
import { LimitScope } from "../sandbox/limitScope";
import { pauseForCompiles, type RunOptions } from "../measuring/runOptions";
import type { GradingRules } from "../protocol/challenges";
import { Failure } from "../protocol/failure";
import { type FailingInput, type Grading, type Timing, tooBusyToTell, ungraded } from "../protocol/grades";
import { gradeOf, isSettled, needsLongPairs, type Round, timingOf } from "../statistics/grades";
import { sumBy } from "../statistics/intervals";
import { ChallengeProcess, type InputSpec, MachineTooBusy, type TimedRun } from "./challengeProcess";
import { TimeUsage } from "./timeUsage";
import { failingInput } from "./transcripts";

const SEEDS_PER_SIZE = 6;
/** The largest range that `randomInt` takes. */
const SEED_LIMIT = 2 ** 48 - 1;

/** The rounds of a pair of processes. A long pair meets costs that come too rarely for a short one. */
const SHORT_PAIR_ROUNDS = 7;
const LONG_PAIR_ROUNDS = 64;
/** However slow the attempt is, a pair gets this many. */
const MIN_PAIR_ROUNDS = 2;

/** A batch is four pairs, one after another, under one time limit. These are the rounds of each pair. */
const FIRST_BATCH = [LONG_PAIR_ROUNDS, SHORT_PAIR_ROUNDS, SHORT_PAIR_ROUNDS, SHORT_PAIR_ROUNDS];
/** While the interval contains a goal there is another batch, and the rounds of all the batches are judged together. */
const MAX_BATCHES = 3;

const TOO_BUSY = "Other programs were using the machine's cores, so its speed could not be judged.";
const WRONG = "Its answer is not the original's.";
const WRONG_ONLY_WHEN_TIMED =
  "It gave a wrong answer when timed, and the right one when asked again. Look for state that outlives a call, or a race.";

interface Pair {
  original: ChallengeProcess;
  attempt: ChallengeProcess;
}

type GradingOptions = Pick<RunOptions, "timed" | "onProgress" | "pauseForCompiles">;

function randomInput(size: number): InputSpec {
  return { seed: randomInt(SEED_LIMIT), size };
}

class WrongAnswer extends Error {
  constructor(
    message: string,
    readonly failing: FailingInput,
  ) {
    super(message);
  }
}

/** The attempt crashed, or met a limit, on that input. */
class NoAnswer extends Error {
  constructor(
    readonly failure: Failure,
    readonly failing: FailingInput,
  ) {
    super(failure.message);
  }
}

export class AttemptGrader {
  private readonly original: Executable;
  private readonly attempt: Executable;
  private scope: LimitScope;
  private timeUsage = new TimeUsage();
  private pairsTimed = 0;
  /** The rounds that the pairs timed so far were meant to have, for showing progress. */
  private roundsPlanned = 0;

  constructor(
    private readonly context: JobContext,
    private readonly language: Language,
    private readonly rules: GradingRules,
    [original, attempt]: [original: Executable, attempt: Executable],
    private readonly options: GradingOptions,
  ) {
    this.original = original;
    this.attempt = attempt;
    this.scope = new LimitScope(context, "run");
  }

  async grade(): Promise<Grading> {
    try {
      this.options.onProgress({ phase: "checking" });
      await this.withPair((pair) => this.checkAnswers(pair));
      if (!this.options.timed) return this.gradingWith({ grade: "correct" });
      const timing = await this.timeBatches();
      const grade = gradeOf(timing);
      const message = grade === "unclear" && timing.busy ? TOO_BUSY : "";
      return this.gradingWith({ grade, timing, message });
    } catch (error) {
      if (error instanceof MachineTooBusy) return tooBusyToTell();
      if (error instanceof WrongAnswer) {
        return this.gradingWith({ grade: "wrong", message: error.message, failing: error.failing });
      }
      if (error instanceof NoAnswer) {
        return ungraded(error.failure.outcome, { ...error.failure.evidence, failing: error.failing });
      }
      throw error;
    } finally {
      this.scope.deadline.pause();
    }
  }

  private gradingWith(fields: Partial<Grading> & Pick<Grading, "grade">): Grading {
    const output = this.scope.output.text.replace(this.attempt.startupMessages ?? "", "");
    return {
      status: "ok",
      message: "",
      diagnostics: [],
      output,
      failing: null,
      timing: null,
      machine: null,
      ...fields,
    };
  }

  /** Starts a fresh process of each build, calls `use` with them, and ends them. */
  private withPair<T>(use: (pair: Pair) => Promise<T>): Promise<T> {
    const cores = this.context.cores.slice(-this.rules.cores);
    const shared = { scope: this.scope, timeUsage: this.timeUsage, pairIndex: this.pairsTimed, cores };
    return ChallengeProcess.with({ ...shared, executable: this.original, role: "original" }, (original) =>
      ChallengeProcess.with({ ...shared, executable: this.attempt, role: "attempt" }, (attempt) =>
        use({ original, attempt }),
      ),
    );
  }

  /** Smallest first, so that the failing input is as short as can be. The last input is of the size that is timed. */
  private async checkAnswers(pair: Pair): Promise<void> {
    for (const size of this.rules.checked.toSorted((a, b) => a - b)) {
      for (let count = 0; count < SEEDS_PER_SIZE; count++) await this.compareAnswers(pair, randomInput(size));
    }
    await this.runRound(pair, "original");
  }

  /** Throws unless the two answers agree. Returns the input and the answers, ready to show. */
  private async compareAnswers({ original, attempt }: Pair, spec: InputSpec): Promise<FailingInput> {
    const { input, answer: expected } = await original.describe(spec);
    let answer: string;
    try {
      answer = (await attempt.describe(spec)).answer;
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      throw new NoAnswer(error, failingInput(spec.size, input, expected, null));
    }
    const shown = failingInput(spec.size, input, expected, answer);
    if (answer !== expected) throw new WrongAnswer(WRONG, shown);
    return shown;
  }

  /** Every round has an input of its own, and every answer is checked. */
  private async runRound(pair: Pair, first: keyof Pair): Promise<Round> {
    const spec = randomInput(this.rules.timed);
    let original: TimedRun;
    let attempt: TimedRun;
    if (first === "original") {
      original = await pair.original.time(spec);
      attempt = await pair.attempt.time(spec);
    } else {
      attempt = await pair.attempt.time(spec);
      original = await pair.original.time(spec);
    }
    if (original.digest === attempt.digest) return { original, attempt };
    // Asking again for the whole answer usually throws, with the difference to show.
    const shown = await this.compareAnswers(pair, spec);
    throw new WrongAnswer(WRONG_ONLY_WHEN_TIMED, { ...shown, got: null });
  }

  private async timeBatches(): Promise<Timing> {
    let pairs = await this.runBatch(FIRST_BATCH);
    let timing = timingOf(pairs, this.rules);
    let roundsPerPair = SHORT_PAIR_ROUNDS;
    if (needsLongPairs(pairs)) {
      // Only long pairs count from here on.
      roundsPerPair = LONG_PAIR_ROUNDS;
      pairs = pairs.slice(0, 1);
    }
    const laterBatch = FIRST_BATCH.map(() => roundsPerPair);
    for (let batches = 1; batches < MAX_BATCHES && !isSettled(timing); batches++) {
      const morePairs = await this.runBatch(laterBatch);
      pairs.push(...morePairs);
      timing = timingOf(pairs, this.rules);
    }
    return timing;
  }

  /** Times a fresh pair of processes for each number of rounds, all under one new time limit. */
  private async runBatch(roundCounts: readonly number[]): Promise<Round[][]> {
    this.scope.deadline.pause();
    this.scope = new LimitScope(this.context, "run");
    this.timeUsage = new TimeUsage();
    // The pairs share half of the limit. A slow attempt thus gets fewer rounds, and a grade instead of a time limit.
    const pairBudgetMs = (this.scope.deadline.seconds * 1000) / roundCounts.length / 2;
    const totalRounds = this.roundsPlanned + sumBy(roundCounts, (count) => count);
    const onRound = (round: number): void =>
      this.options.onProgress({ phase: "measuring", round: this.roundsPlanned + round, rounds: totalRounds });
    const pairs: Round[][] = [];
    for (const roundCount of roundCounts) {
      pairs.push(await this.withPair((pair) => this.timePair(pair, roundCount, pairBudgetMs, onRound)));
      this.pairsTimed += 1;
      this.roundsPlanned += roundCount;
    }
    return pairs;
  }

  private async timePair(
    pair: Pair,
    roundCount: number,
    budgetMs: number,
    onRound: (round: number) => void,
  ): Promise<Round[]> {
    const { deadline } = this.scope;
    const startMs = deadline.elapsedMs;
    const spentMs = (): number => deadline.elapsedMs - startMs;

    const warmUpMs = Math.min(this.language.gradingWarmUpMs, budgetMs / 2);
    do {
      await this.runRound(pair, "original");
    } while (spentMs() < warmUpMs);

    const rounds: Round[] = [];
    while (rounds.length < roundCount) {
      if (rounds.length >= MIN_PAIR_ROUNDS && spentMs() >= budgetMs) break;
      onRound(rounds.length + 1);
      const first = (this.pairsTimed + rounds.length) % 2 === 0 ? "original" : "attempt";
      rounds.push(await this.runRound(pair, first));
      await pauseForCompiles(this.scope, this.options);
    }
    return rounds;
  }
}
