const YES = /^(?:true|t|yes|y|1(?:[.,]0+)?)$/i;
const NO = /^(?:false|f|no|n|0(?:[.,]0+)?)$/i;

/** 1 for any way to write yes, and 0 for no. */
export function answerOf(text: string): 0 | 1 | undefined {
  if (YES.test(text)) return 1;
  return NO.test(text) ? 0 : undefined;
}

export const isAnswer = (text: string): boolean => answerOf(text) !== undefined;
