export const TOO_LARGE =
  "The data holds numbers too large to square (beyond about 1e150). Rescale or exclude them.";
