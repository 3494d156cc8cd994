import type { MouseEvent, ReactNode } from "react";
import { applyChange } from "../store/page";
import type { Remedy } from "../training/diagnosis/remedy";
import { wordRemedy } from "../training/diagnosis/wording";
import { LinkButton } from "../ui/fields/controls";
import { Sentence } from "../ui/Verbatim";

export function RemedyButton({ remedy, run }: { remedy: Remedy; run: number | null }): ReactNode {
  const label = wordRemedy(remedy);
  const apply = ({ currentTarget }: MouseEvent): void => {
    // The button is about to go, and the focus would fall back to the top of the page.
    currentTarget.closest<HTMLElement>('[tabindex="-1"]')?.focus({ preventScroll: true });
    void applyChange(remedy.change, run, `Applied: ${label}.`);
  };
  return (
    <LinkButton onClick={apply}>
      <Sentence>{label}</Sentence>
    </LinkButton>
  );
}
