import type { Pin, Source } from "../../experiment/project";
import { isSame } from "../../experiment/same";
import type { Experiment } from "../../experiment/schema";

/** The work at one point in its history: all that undo brings back. */
export interface Edition {
  source: Source;
  /** In the order of the source's stamps. */
  files: File[];
  experiment: Experiment;
  pins: Pin[];
}

export interface History {
  editions: Edition[];
  /** The one on screen. */
  at: number;
}

const UNDO_STEPS = 200;

export const historyOf = (edition: Edition): History => ({ editions: [edition], at: 0 });

/** `amends` puts the edition in place of the one on screen, as each move of a drag but its first does. */
export function recorded({ editions, at }: History, edition: Edition, amends: boolean): History {
  const past = editions.slice(Math.max(0, at + 1 - UNDO_STEPS), amends ? at : at + 1);
  return { editions: [...past, edition], at: past.length };
}

const contentOf = ({ source, experiment, pins }: Edition): unknown[] => [source, experiment, pins];

export const areAlike = (a: Edition, b: Edition): boolean => isSame(contentOf(a), contentOf(b));
