import { counted, formatCount, formatNumber, listed, sentences } from "../../math/format";
import type { CodeCheck } from "../check-code";
import { type Finding, isChoice } from "../finding";
import { nameOf, sentenceOf } from "./findings";
import { mendOf } from "./mends";

export interface Explanation {
  /** Empty where the headline has just said it. */
  name: string;
  sentence: string;
  mend: string;
  isChoice: boolean;
}

/** What the student is told. */
export interface Answer {
  tone: "right" | "slip" | "open";
  headline: string;
  detail: string;
  /** Each of these alone gives the losses. Empty unless there are several. */
  either: Explanation[];
  /** These all hold. */
  findings: Explanation[];
  /** The name of the explaining curve. */
  curveName: string;
}

const MEASURES = {
  batchMean: "the mean of each epoch’s batch losses",
  rowMean: "the mean of each epoch’s batch losses",
  batchSum: "the sum of each epoch’s batch losses",
  lastBatch: "the loss of each epoch’s last batch",
};
const ENDINGS = {
  allAgree: "",
  runEnds: "The run ends before the rest, which are not checked.",
  logOfZero: "Then yours overflow, as a log loss does once a probability rounds to 0 or 1.",
  parts: "There they part, as rounding alone can make a bouncing run do.",
};
const EVERY_EPOCH = "Print every epoch’s number and loss, with all its digits, and compare again.";
/** More suspects than this are no help to read. */
const MOST_LISTED = 6;

const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
const isSame = (a: Finding, b: Finding): boolean => JSON.stringify(a) === JSON.stringify(b);

export function wordCheck({ kind, causes, remarks, figures, against }: CodeCheck): Answer {
  const { agreedTo, ending, stride, measure, parting, overflowsAt } = figures;
  const named = (all: Finding[], by = " with "): string => all.map((each) => nameOf(each, against)).join(by);
  const explain = (all: Finding[]): Explanation => ({
    name: capitalised(named(all)),
    sentence: sentences(all.map((each) => sentenceOf(each, against))),
    mend: all.flatMap((each) => mendOf(each, against) || []).join("\n"),
    isChoice: all.every(isChoice),
  });
  const isClaimed = kind === "slip" || kind === "otherSetting";
  const claimed = isClaimed ? causes : [];
  const shared = (claimed[0] ?? []).filter((one) =>
    claimed.every((cause) => cause.some((each) => isSame(each, one))),
  );
  const either =
    claimed.length > 1
      ? claimed.map((cause) => cause.filter((one) => !shared.some((each) => isSame(each, one))))
      : [];
  const slipsOf = (cause: Finding[]): Finding[] =>
    cause.every(isChoice) ? cause.slice(0, 1) : cause.filter((each) => !isChoice(each));
  const names = [...new Set(causes.map((cause) => named(slipsOf(cause), " and ")))];
  const suspects = listed(names.length > MOST_LISTED ? [...names.slice(0, MOST_LISTED), "others"] : names);

  const assumed = sentences([
    stride !== undefined && `Your losses are taken to be ${counted(stride, "epoch")} apart.`,
    measure !== "whole" && `You print ${MEASURES[measure]}.`,
  ]);
  const upTo = `up to epoch ${formatCount(agreedTo)}`;
  const agree = (who: string): string =>
    sentences([assumed, `${who} to the printed digits, ${upTo}.`, ENDINGS[ending]]);
  const given = (one: string): string =>
    agree(
      `Given ${either.length > 0 ? "any one of these" : `the same ${one}`}, this run agrees with your losses`,
    );
  const apart = parting ? wordParting(parting) : "";
  const parts = `the curves part at epoch ${formatCount(parting?.epoch ?? 0)}`;
  const until = !parting?.isFirst && "Your earlier losses agree.";
  const words: Record<CodeCheck["kind"], [headline: string, ...detail: (string | false)[]]> = {
    same:
      remarks.length > 0
        ? ["your training matches this run", agree("Allowing for how you print them, they agree")]
        : ["your losses match this run’s", agree("They agree")],
    otherSetting: ["your training is right, with another setting", given("setting")],
    slip: [
      names.length > 2 ? `one of ${names.length} slips` : names.join(", or "),
      given("slip"),
      either.length > 0 && "The losses cannot tell them apart.",
    ],
    afterTheRun: ["nothing to compare", "This run ends before your first loss."],
    coarse: [
      "too little to tell",
      "Your losses fit a correct program, but steps of half the size would print them too.",
      EVERY_EPOCH,
    ],
    fewDigits: [
      "too few digits to tell",
      apart,
      `Your losses fit ${suspects}, but that may be chance.`,
      EVERY_EPOCH,
    ],
    overflow: [
      "your losses overflow too soon to tell",
      apart,
      `Many bugs would overflow by then, such as ${suspects}.`,
      (overflowsAt ?? 0) > 1
        ? EVERY_EPOCH
        : "Lower the rate, in your program and in this run alike, until a few losses are numbers, and compare again.",
    ],
    shuffled: [
      "your losses fit another order of batches",
      assumed,
      `They differ from this run’s, but ${upTo}, which is as far as was tried, by no more than other orders of the batches do. A small slip could hide in that.`,
    ],
    drifted: [
      parts,
      assumed,
      apart,
      until,
      "Once a run like this starts to bounce, rounding alone can part two correct programs.",
    ],
    unexplained: [
      parts,
      assumed,
      apart,
      until,
      "None of the slips that were tried gives your losses, so no cause is claimed.",
      parting?.epoch === 0 &&
        "No step has been taken by then, so look at your data, your starting weights and your formula for the loss.",
      wordData(against),
      parting?.epoch === 0 &&
        against.problem.holdout > 0 &&
        "If you split the data in another way, train on all of it, in your program and here (Validation % 0), and compare again.",
    ],
  };
  const [headline, ...detail] = words[kind];
  const findings = [...shared, ...remarks].map((each) => explain([each]));
  if (kind === "slip" && causes.length === 1 && slipsOf(shared).length === 1 && !isChoice(shared[0]))
    findings[0].name = "";
  return {
    tone: kind === "slip" ? "slip" : kind === "same" || kind === "otherSetting" ? "right" : "open",
    headline: capitalised(headline),
    detail: sentences(detail),
    either: either.map(explain),
    findings,
    curveName: names.length > 1 ? "Each possible cause" : capitalised(names[0] ?? named(remarks.slice(0, 1))),
  };
}

/** What a program must do to have this run's examples. */
function wordData({ problem: { log, split, forecast, holdout }, examples }: CodeCheck["against"]): string {
  const count = formatCount(examples);
  const which =
    split === "time" || forecast
      ? `${count} examples and holds out the latest`
      : `${count} examples drawn at random`;
  return sentences([
    `This run trains on ${holdout > 0 ? which : `${count} examples`}.`,
    log.length > 0 && `It takes np.log1p of ${listed(log)} first.`,
  ]);
}

function wordParting({ epoch, yours, own }: NonNullable<CodeCheck["figures"]["parting"]>): string {
  const digits = [4, 6].find((n) => formatNumber(yours, n) !== formatNumber(own, n)) ?? 8;
  const is = (loss: number): string =>
    Number.isFinite(loss) ? `is ${formatNumber(loss, digits)}` : "has overflowed";
  return `At epoch ${formatCount(epoch)}, your loss ${is(yours)} and this run’s ${is(own)}.`;
}
