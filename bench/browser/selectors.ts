export const CURVES = "figure[aria-label=Loss] path[data-series]";
export const LANDSCAPE = "figure[data-guide=landscape] .layers";
export const SETTLED = "[data-settled=true]";

export const curveOf = (run: string): string => `${CURVES}[data-series="${run}"]`;
