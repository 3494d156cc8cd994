// Apart from the schemas, which the worker has no need to download.

export const MAX_PINS = 30;
export const MAX_RUNS = 8;
