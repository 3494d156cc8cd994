import type { FileRole, ReadSettings } from "../read-settings";

export type NamedRole = Exclude<FileRole, "unused"> | "submission";

const WORDS: [NamedRole, RegExp][] = [
  ["train", /^(?:train(?:ing)?|trn)(?:set|data)?$/],
  ["validation", /^(?:val(?:id(?:ation|ate)?)?|dev)(?:set|data)?$/],
  ["test", /^(?:test(?:ing)?|tst)(?:set|data)?$/],
  ["submission", /^(?:sample)?submi(?:t|ssions?)$|^solutions?$/],
];

/** What a file's name says that it is. The last such word counts, as in `blood-test-train.csv`. */
export const namedRole = (name: string): NamedRole | undefined =>
  name
    .split(/[^a-zA-Z]+|(?<=[a-z])(?=[A-Z])/)
    .flatMap((word) => WORDS.find(([, pattern]) => pattern.test(word.toLowerCase()))?.[0] ?? [])
    .at(-1);

/** Whether its name says that a file is not for training. */
export const isNamedAsHeld = (name: string): boolean => (namedRole(name) ?? "train") !== "train";

export const givenRole = ({ roles = {} }: ReadSettings, name: string): FileRole | undefined =>
  Object.hasOwn(roles, name) ? roles[name] : undefined;
