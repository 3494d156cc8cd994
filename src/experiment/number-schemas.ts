import * as v from "valibot";

export const finite = v.pipe(v.number(), v.finite());
export const between = (low: number, high: number) => v.pipe(finite, v.minValue(low), v.maxValue(high));
export const whole = (low: number, high: number) => v.pipe(between(low, high), v.integer());
export const positive = v.pipe(finite, v.gtValue(0));
