import { thresholdOf } from "../experiment/choices";
import { edit, useProject } from "../store/page";

/** The probability from which the answer is yes. */
export const useThreshold = (): number => useProject(({ experiment }) => thresholdOf(experiment));

export const setThreshold = (threshold: number): void => edit({ threshold });
