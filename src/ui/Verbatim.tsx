import type { ReactNode } from "react";

/** A name, a number or a formula, which a browser's translation must leave as it is. */
export const Verbatim = ({ children }: { children: ReactNode }): ReactNode => (
  <span translate="no">{children}</span>
);

const NUMBER = /((?<![\p{L}\d.])\d(?:[\d,.]*\d)?(?:e-?\d+)?%?)/u;

/** Words to translate, around numbers to leave. */
export const Sentence = ({ children }: { children: string }): ReactNode =>
  children.split(NUMBER).map((part, k) => (k % 2 ? <Verbatim key={k}>{part}</Verbatim> : part));
