import { groups, range } from "d3-array";
import { thin } from "../math/thin";
import type { Work } from "../math/work";
import type { ProblemSettings } from "../problem/problem";
import type { ObjectiveSettings } from "../training/objectives/objective";
import type { RunSettings } from "../training/run-settings";
import type { Trace } from "../training/trace";
import { lossOfOne, refuseUncovered } from "./coverage";
import { type Finding, isChoice } from "./finding";
import { CONVINCING, type Match, Matcher } from "./matcher";
import type { Printed } from "./printed/columns";
import { AS_IT_IS, epochOf, type Printing } from "./printings";
import { isFullBatch, isLinear } from "./program";
import type { Measure } from "./rerun";
import { type Conclusion, Search } from "./search";

/** Losses by epoch, thinned for drawing. */
export interface LossCurve {
  xs: Float64Array;
  ys: Float64Array;
}

export interface CodeCheck {
  kind:
    | ("same" | "otherSetting" | "slip" | "shuffled" | "drifted" | "unexplained")
    /** Too little to go on: the run ends first; half the rate agrees too; slips agree, perhaps by chance. */
    | ("afterTheRun" | "coarse" | "fewDigits" | "overflow");
  /** Each of these lists alone gives the losses. */
  causes: Finding[][];
  /** What is seen or advised, whatever the cause. */
  remarks: Finding[];
  figures: {
    /** The last epoch that agrees, and why no later one does. */
    agreedTo: number;
    ending: "allAgree" | "runEnds" | "logOfZero" | "parts";
    /** The epochs between losses, where the output does not say. */
    stride?: number;
    measure: Measure;
    /** The first loss that the run's own program does not print. */
    parting: { epoch: number; yours: number; own: number; isFirst: boolean } | null;
    /** The epoch of the first printed loss that is not a number. */
    overflowsAt: number | null;
  };
  against: {
    run: RunSettings;
    objective: ObjectiveSettings;
    problem: ProblemSettings;
    examples: number;
    isLinear: boolean;
  };
  /** If `isSparse`, epochs are missing between them, and no line may join them. */
  yours: LossCurve & { isSparse: boolean };
  own: LossCurve;
  /** The losses of the program that explains them, where those are not the run's. */
  explaining: LossCurve | null;
}

const MOST_BUCKETS = 500;

/** Finds out what a student's own program does, from the losses that it printed. */
export function* checkLosses(printed: Printed, trace: Trace): Work<CodeCheck> {
  lossOfOne(trace.task);
  refuseUncovered(trace.task.settings);
  const matcher = new Matcher(printed, trace);
  const search = new Search(matcher);
  const conclusion = yield* search.conclude();
  const { match, accounts } = conclusion;
  if (conclusion.kind === "same" || matcher.mayHaveDrifted(match)) {
    const strict = matcher.inDoublePrecision();
    const slight = yield* new Search(strict).slightSlips(match.printing);
    if (slight.length > 0)
      return yield* report("slip", { kind: "explained", match, accounts: slight }, strict);
  }
  const kind = kindOf(conclusion, matcher);
  const isCoarse =
    (kind === "same" || kind === "otherSetting") && !(yield* search.wouldShowHalving(accounts[0] ?? match));
  return yield* report(isCoarse ? "coarse" : kind, conclusion, matcher);
}

function kindOf({ kind, match, accounts }: Conclusion, matcher: Matcher): CodeCheck["kind"] {
  if (kind === "same" && match.agreed === 0) return "afterTheRun";
  if (kind === "unexplained" && matcher.mayHaveDrifted(match)) return "drifted";
  if (kind === "unsure")
    return matcher.overflow >= 0 && matcher.overflow < Math.min(2, accounts[0].agreed)
      ? "overflow"
      : "fewDigits";
  if (kind !== "explained") return kind;
  // A program is called right, or wrong, only if every account says so.
  const right = accounts.filter(({ slips }) => slips.every(({ finding }) => isChoice(finding))).length;
  return right === 0 ? "slip" : right === accounts.length ? "otherSetting" : "fewDigits";
}

function* report(kind: CodeCheck["kind"], conclusion: Conclusion, matcher: Matcher): Work<CodeCheck> {
  const { losses, overflow, total, trace, own } = matcher;
  const { accounts } = conclusion;
  const match = accounts[0] ?? conclusion.match;
  const { printing, agreed } = match;
  const isExplained = ["same", "otherSetting", "slip"].includes(kind);
  const asDrawn = isExplained ? { ...printing, form: AS_IT_IS } : conclusion.match.printing;
  const epochs = losses.map((_, k) => epochOf(asDrawn, k));
  const agreedTo = epochOf(printing, Math.max(0, agreed - 1));
  const end = Math.min(total, epochs.at(overflow) ?? 0);
  // One slip may fit in several ways, and the first is the plainest.
  const distinct = groups(accounts, ({ slips }) => JSON.stringify(slips.map(({ finding }) => finding)));
  const isDrawn = isExplained && (accounts.length > 0 || printing.form !== AS_IT_IS);
  return {
    kind,
    causes: distinct.map(([, [first]]) => [
      ...first.slips.map(({ finding }) => finding),
      ...first.printing.findings,
    ]),
    remarks: [
      ...(accounts.length > 0 ? [] : printing.findings),
      ...adviceOn(kind, conclusion.match, matcher),
    ],
    figures: {
      agreedTo,
      ending: endingOf(match, matcher),
      stride: printing.numbering.stride,
      measure: printing.measure,
      parting: kind === "shuffled" ? null : yield* partingUnder(asDrawn, matcher),
      overflowsAt: epochs[overflow] ?? null,
    },
    against: {
      run: trace.run,
      objective: trace.task.settings,
      problem: trace.task.problem.settings,
      examples: own.program.data.moments.count,
      isLinear: isLinear(own.program),
    },
    yours: {
      ...curveThrough(epochs, losses),
      isSparse: epochs.some((epoch, k) => epoch > epochs[k - 1] + 1),
    },
    own: curveThrough(range(end + 1), trace.losses),
    explaining: isDrawn ? yield* curveOf(match, Math.min(end, agreedTo)) : null,
  };
}

function endingOf(match: Match, matcher: Matcher): CodeCheck["figures"]["ending"] {
  if (match.parts) return matcher.mayTakeLogOfZero(match) ? "logOfZero" : "parts";
  return match.agreed < matcher.losses.length ? "runEnds" : "allAgree";
}

/** What would let the next comparison say more. */
function adviceOn(kind: CodeCheck["kind"], { agreed }: Match, { own, overflow, trace }: Matcher): Finding[] {
  if (kind === "unexplained" && overflow >= 0 && trace.task.settings.loss === "log")
    return [{ kind: "logOfZero" }];
  const mayShuffle =
    kind === "shuffled" || kind === "fewDigits" || (kind === "unexplained" && agreed < CONVINCING);
  return mayShuffle && !isFullBatch(own.program) ? [{ kind: "batchOrder" }] : [];
}

function* partingUnder(printing: Printing, matcher: Matcher): Work<CodeCheck["figures"]["parting"]> {
  const { agreed, parts } = yield* matcher.match(matcher.own, printing);
  if (!parts) return null;
  const own = yield* matcher.expected(matcher.own, printing, agreed);
  return { epoch: epochOf(printing, agreed), yours: matcher.losses[agreed], own, isFirst: agreed === 0 };
}

function* curveOf({ rerun, printing }: Match, end: number): Work<LossCurve> {
  const epochs = range(end + 1);
  const losses: number[] = [];
  for (const epoch of epochs) losses.push(printing.form.print(yield* rerun.lossAt(epoch, printing.measure)));
  return curveThrough(epochs, losses);
}

function curveThrough(epochs: number[], losses: ArrayLike<number>): LossCurve {
  const finite = range(epochs.length).filter((k) => Number.isFinite(losses[k]));
  const values = finite.map((k) => losses[k]);
  // Early epochs stay apart, for a logarithmic axis.
  const kept = thin(values, 0, values.length - 1, (k) => Math.min(k / 20, values.length / MOST_BUCKETS));
  return {
    xs: Float64Array.from(kept, (k) => epochs[finite[k]]),
    ys: Float64Array.from(kept, (k) => values[k]),
  };
}
