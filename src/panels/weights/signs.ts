/** They suit both themes, since a canvas cannot follow one. */
export const POSITIVE = "#d1434a";
export const NEGATIVE = "#3a7fb5";

export const colourOf = (value: number): string => (value < 0 ? NEGATIVE : POSITIVE);
