import type { FileRole, ReadSettings } from "../read-settings";

/** `held` is kept from training, and may be meant for validation or for testing. */
export type NamedRole = Exclude<FileRole, "unused"> | "submission" | "held";

const LEGACY_WORDS: [NamedRole, RegExp][] = [
  ["train", /^(?:train(?:ing)?|trn)(?:set|data)?$/],
  ["validation", /^(?:val(?:id(?:ation|ate)?)?|dev)(?:set|data)?$/],
  ["test", /^(?:test(?:ing)?|tst)(?:set|data)?$/],
  ["submission", /^(?:sample)?submi(?:t|ssions?)$|^solutions?$/],
];
/** A word counts inside a longer one too, as in `housetest`: to hold a file out by mistake is the smaller harm. */
const WORDS: [NamedRole, RegExp][] = [
  ...LEGACY_WORDS,
  ["train", /^train|train(?:ing)?(?:set|data)?$|^(?:entrenamiento|entrainement|treino|treinamento)$/],
  ["validation", /^(?:[xy]|data|df)val$|^valid(?:ierung|acion|acao)|valid(?:ation)?(?:set|data)?$/],
  ["test", /^test|test(?:ing)?(?:set|data)?$|^pruebas?$/],
  ["held", /h[eo]ldout|^(?:eval(?:uat(?:e|ion))?|unseen|unlabell?ed)(?:set|data)?$/],
];
const LOOKALIKES =
  /^(?:(?:la|con|pro|at|grea|fas|hot|wet|shor|ligh|brigh)test|test(?:s|ed|ers?|ost.*|imon.*)|(?:re|con)?strain|train(?:s|ed|e[er]s?)|invalid)$/;
const LABELS =
  /^(?:y(?:train|test|val(?:id)?)?|(?:label|target|outcome|answer|response)s?|(?:ground)?truth)$/;
/** Such as `train_val`: several sets in one, which is none of them. */
const SEVERAL_SETS =
  /train(?:ing)?[ _+&-]*(?:and[ _-]*)?(?:(?:val(?:id(?:ation)?)?|dev|test)[ _+&-]*)+(?![a-z])/gi;

/** In other scripts. In some of them no space ends a word. */
const TRAINING = /训练|訓練|学習|훈련|학습|обуч|трениров/gi;
const VALIDATION = /验证|驗證|検証|검증|валидац/gi;
const TESTING = /测试|測試|テスト|테스트|тест/gi;
const HELD = /评估|評估|評価|평가|h[eo]ld[ _-]?out|out[ _-]?of[ _-]?(?:sample|time)/gi;

const wordsIn = (name: string): string[] =>
  name.split(/[^a-zA-Z]+|(?<=[a-z])(?=[A-Z])/).map((word) => word.toLowerCase());

const rolesIn = (name: string, known: typeof WORDS): NamedRole[] =>
  wordsIn(name)
    .filter((word) => !LOOKALIKES.test(word))
    .flatMap((word) => known.find(([, pattern]) => pattern.test(word))?.[0] ?? []);

/** All that a path says of its file, from the outermost folder to the extension. */
export const namedRoles = (path: string): NamedRole[] =>
  rolesIn(
    path
      .normalize("NFD")
      .replace(/(?<=[a-z])\p{M}/giu, "")
      .normalize("NFC")
      .replace(TRAINING, " train ")
      .replace(VALIDATION, " validation ")
      .replace(TESTING, " test ")
      .replace(SEVERAL_SETS, " ")
      .replace(HELD, " holdout ")
      .replace(/\.tra(?=\.|$)/i, ".train")
      .replace(/\.tes(?=\.|$)/i, ".test"),
    WORDS,
  );

/** What a name said in formats 1 and 2. */
export const legacyRole = (name: string): NamedRole | undefined => rolesIn(name, LEGACY_WORDS).at(-1);

/** What a file's name says that it is. The last such word counts, as in `blood-test-train.csv`. */
export const namedRole = (name: string): NamedRole | undefined => namedRoles(name).at(-1);

/** Whether its name says that a file is not for training. */
export const isNamedAsHeld = (name: string): boolean => (namedRole(name) ?? "train") !== "train";

/** As `y_train.csv` is, but not `train_with_labels.csv`. */
export const isNamedAsLabels = (name: string): boolean =>
  wordsIn(name).some(
    (word, k, words) => LABELS.test(word) && !/^(?:with(?:out)?|no|and|x)$/.test(words[k - 1] ?? ""),
  );

/** Sheets that are named for different roles open together, as files would. */
export const opensEverySheet = (names: string[], { sheet, legacyRules }: ReadSettings): boolean =>
  !legacyRules && !names.includes(sheet ?? "") && new Set(names.map(namedRole)).size > 1;

export const givenRole = ({ roles = {} }: ReadSettings, name: string): FileRole | undefined =>
  Object.hasOwn(roles, name) ? roles[name] : undefined;

/** The role that the user gave a file, or else the one that it had when it was accepted. */
export function settledRole(settings: ReadSettings, name: string): FileRole | "submission" | undefined {
  const { roles = {} } = settings.decided ?? {};
  return givenRole(settings, name) ?? (Object.hasOwn(roles, name) ? roles[name] : undefined);
}
