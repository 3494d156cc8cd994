import { encodeLink } from "../src/experiment/link";
import { sampleProject } from "../src/experiment/samples";

/** The address of London's standard problem: nine hours of nine measurements, standardised. */
export const NINE_HOURS = `./#s=${await encodeLink(sampleProject("london"))}`;
