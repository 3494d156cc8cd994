import { counted, formatCount, formatNumber, listed, sentences } from "../math/format";
import { CONVINCING, type Evidence, type Match } from "./evidence";
import { isFullBatch } from "./program";
import { epochOf } from "./readings";
import type { Measure } from "./rerun";
import type { Account, Conclusion } from "./search";
import type { Finding } from "./slips/slip";

/** What the student is told. */
export interface Verdict {
  tone: "right" | "slip" | "open";
  headline: string;
  detail: string;
  /** Each of these alone gives the losses, and the losses cannot tell them apart. Empty unless there are several. */
  either: Finding[];
  /** These all hold. */
  findings: Finding[];
}

/** The first loss that the run's own program does not print. */
export interface Parting {
  epoch: number;
  yours: number;
  own: number;
}

const MEASURES: Record<Measure, string | false> = {
  whole: false,
  batchMean: "the mean of each epoch’s batch losses",
  rowMean: "the mean of each epoch’s batch losses",
  batchSum: "the sum of each epoch’s batch losses",
  lastBatch: "the loss of each epoch’s last batch",
};

export function verdictOn(conclusion: Conclusion, evidence: Evidence, parting: Parting | null): Verdict {
  switch (conclusion.kind) {
    case "same":
      return same(conclusion.match, evidence);
    case "explained":
      return explained(conclusion.accounts, evidence);
    case "unsure":
      return unsure(conclusion.accounts, evidence, parting);
    case "shuffled": {
      const last = epochOf(conclusion.match.reading, conclusion.tested - 1);
      const detail = [
        assumed(conclusion.match),
        `They differ from this run’s, but up to epoch ${formatCount(last)}, which is as far as was tried, by no more than other orders of the batches do.`,
        "A small slip could hide in that.",
      ];
      return open("Your losses fit another order of batches", detail, [sameOrder(evidence)]);
    }
    case "drifted":
    case "unexplained":
      return unexplained(conclusion.match, evidence, parting);
  }
}

const open = (headline: string, detail: (string | false | null)[], findings: Finding[] = []): Verdict => ({
  tone: "open",
  headline,
  detail: sentences(detail.map((each) => each ?? false)),
  either: [],
  findings,
});

const inSentence = (name: string): string =>
  /^(?:RMS|Ada|Nesterov)/.test(name) ? name : name[0].toLowerCase() + name.slice(1);

const joined = (findings: Finding[], by: string): string =>
  findings.map(({ name }, k) => (k > 0 ? inSentence(name) : name)).join(by);

function same(match: Match, evidence: Evidence): Verdict {
  const { findings } = match.reading;
  if (match.agreed === 0)
    return open("Nothing to compare", [
      `This run ends at epoch ${formatCount(evidence.total)}, before your first loss.`,
    ]);
  if (epochOf(match.reading, match.agreed - 1) === 0)
    return open(
      "Only the start can be compared",
      ["Your first loss agrees, which says nothing yet of your training. Paste a few more epochs."],
      findings,
    );
  return {
    tone: "right",
    headline: findings.length > 0 ? "Your training matches this run" : "Your losses match this run’s",
    detail: sentences([
      assumed(match),
      extent(
        match,
        evidence,
        findings.length > 0 ? "Allowing for how you print them, they agree" : "They agree",
      ),
    ]),
    either: [],
    findings,
  };
}

function explained(accounts: Account[], evidence: Evidence): Verdict {
  const byNames = new Map(accounts.map(findingsOf).map((all) => [all.map(({ name }) => name).join(), all]));
  const ways = [...byNames.values()];
  const isShared = ({ name }: Finding): boolean =>
    ways.every((way) => way.some((each) => each.name === name));
  const findings = ways[0].filter(isShared);
  const either = ways.length > 1 ? ways.map((way) => merged(way.filter((each) => !isShared(each)))) : [];
  const isRight = ways.some((way) => way.every(({ isChoice }) => isChoice));
  const named = either.length > 0 ? either : findings.filter(({ isChoice }) => !isChoice);
  const trained =
    either.length > 0 ? "Given any one of these" : `Given the same ${isRight ? "setting" : "slip"}`;
  return {
    tone: isRight ? "right" : "slip",
    headline: isRight
      ? "Your training is right, with another setting"
      : joined(named, either.length > 0 ? ", or " : ", and "),
    detail: sentences([
      assumed(accounts[0]),
      extent(accounts[0], evidence, `${trained}, this run agrees with your losses`),
      either.length > 0 && "The losses cannot tell them apart.",
    ]),
    either,
    findings,
  };
}

const findingsOf = ({ slips, reading }: Account): Finding[] => [
  ...slips.map(({ name, sentence, mend, isChoice }) => ({ name, sentence, mend, isChoice })),
  ...reading.findings,
];

const merged = (all: Finding[]): Finding => ({
  name: joined(all, " with "),
  sentence: sentences(all.map(({ sentence }) => sentence)),
  mend: all.flatMap(({ mend }) => mend || []).join("\n"),
});

function unsure(accounts: Account[], evidence: Evidence, parting: Parting | null): Verdict {
  const names = [...new Set(accounts.map(({ slips }) => inSentence(joined(slips, " with "))))];
  const these = names.length > 1 ? "Each of these" : "This";
  const { overflow } = evidence;
  const everyEpoch = "Print the loss at every epoch, with all its digits, and compare again.";
  if (overflow < 0 || overflow >= Math.min(2, accounts[0].agreed))
    return open(
      "Too few digits to tell",
      [
        parting && apart(parting),
        `${these} would print the same, but that may be chance: ${listed(names)}.`,
        everyEpoch,
      ],
      isFullBatch(evidence.own.program) ? [] : [sameOrder(evidence)],
    );
  return open("Your losses overflow too soon to tell", [
    parting && apart(parting),
    `${these} would overflow by then, as may a bug that was not tried: ${listed(names)}.`,
    epochOf(accounts[0].reading, overflow) > 1
      ? everyEpoch
      : "Lower the rate, in your program and in this run alike, until a few losses are numbers, and compare again.",
  ]);
}

const LOG_OF_ZERO: Finding = {
  name: "A logarithm of 0",
  sentence:
    "A log loss taken from probabilities gives inf or nan once one of them rounds to 0 or 1, which hides the true losses. Take it from the outputs z before the sigmoid, and compare again.",
  mend: "loss = np.mean(np.logaddexp(0, z) - y * z)",
  isChoice: true,
};

function unexplained(match: Match, evidence: Evidence, parting: Parting | null): Verdict {
  const mayDrift = evidence.mayHaveDrifted(match);
  const mayShuffle = !isFullBatch(evidence.own.program) && match.agreed < CONVINCING;
  const mayBeHidden = evidence.overflow >= 0 && evidence.trace.task.settings.loss === "log";
  return open(
    `The curves part at epoch ${formatCount(parting?.epoch ?? 0)}`,
    [
      assumed(match),
      parting && apart(parting),
      match.agreed > 1 && "They agree until then.",
      mayDrift
        ? "Once a run like this starts to bounce, rounding alone can part two correct programs."
        : mayBeHidden
          ? "No slip can be told from the losses that are numbers, so no cause is claimed."
          : "None of the slips that were tried gives your losses, so no cause is claimed. First see that this run has your program’s settings.",
    ],
    [...match.reading.findings, ...(mayBeHidden ? [LOG_OF_ZERO] : mayShuffle ? [sameOrder(evidence)] : [])],
  );
}

function sameOrder({ trace: { task, run } }: Evidence): Finding {
  return {
    name: "The order of batches",
    sentence: `To have every digit checked, take the batches in this run’s order${run.shuffle ? ", counting epochs from 1" : ""}, and compare again.`,
    mend: `order = ${run.shuffle ? `np.random.RandomState(${task.problem.settings.seed} + epoch).permutation(len(y))` : "np.arange(len(y))"}`,
    isChoice: true,
  };
}

/** What was taken for granted about the numbers. */
function assumed({
  reading: {
    numbering: { stride },
    measure,
  },
}: Match): string {
  return sentences([
    stride !== undefined &&
      `Your losses are taken to be ${stride === 1 ? "one epoch" : counted(stride, "epoch")} apart.`,
    MEASURES[measure] && `You print ${MEASURES[measure]}.`,
  ]);
}

function extent(match: Match, evidence: Evidence, agree: string): string {
  const { reading, agreed, parts } = match;
  const { losses, total } = evidence;
  return sentences([
    `${agree} to the printed digits, up to epoch ${formatCount(epochOf(reading, agreed - 1))}.`,
    parts &&
      (evidence.mayTakeLogOfZero(match)
        ? "Then yours overflow, as a log loss does once a probability rounds to 0 or 1."
        : "There they part, as rounding alone can make a bouncing run do."),
    !parts &&
      agreed < losses.length &&
      `The run ends at epoch ${formatCount(total)}, so the rest are not checked.`,
  ]);
}

function apart({ epoch, yours, own }: Parting): string {
  const digits = [4, 6].find((n) => formatNumber(yours, n) !== formatNumber(own, n)) ?? 8;
  const is = (loss: number): string =>
    Number.isFinite(loss) ? `is ${formatNumber(loss, digits)}` : "has overflowed";
  return `At epoch ${formatCount(epoch)}, your loss ${is(yours)} and this run’s ${is(own)}.`;
}
