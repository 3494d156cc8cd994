import { Bug, CircleCheck, CircleHelp, type LucideIcon } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import type { CodeCheck } from "../../check/check-code";
import { type Answer, type Explanation, wordCheck } from "../../check/wording/answer";
import type { LegendItem } from "../../ui/chart/Figure";
import { Sentence } from "../../ui/Verbatim";
import { Comparison } from "./Comparison";

const ICONS: Record<Answer["tone"], LucideIcon> = { right: CircleCheck, slip: Bug, open: CircleHelp };

export function CheckAnswer({ check, run }: { check: CodeCheck; run: LegendItem }): ReactNode {
  const { tone, headline, detail, either, findings, curveName } = wordCheck(check);
  const Icon = ICONS[tone];
  const top = useRef<HTMLDivElement>(null);
  // On a phone, the answer is below the question.
  useEffect(() => void top.current?.scrollIntoView({ block: "start" }), []);
  return (
    <>
      <div className={`check-headline ${tone}`} ref={top}>
        <Icon aria-hidden />
        <h3>
          <Sentence>{headline}</Sentence>
        </h3>
      </div>
      {either.map((finding, k) => (
        <Found key={finding.name} {...finding} name={`${k === 0 ? "Either" : "Or"}: ${finding.name}`} />
      ))}
      {findings.map((finding) => (
        <Found key={finding.name} {...finding} />
      ))}
      <p className={either.length + findings.length > 0 ? "muted" : undefined}>
        <Sentence>{detail}</Sentence>
      </p>
      <Comparison check={check} curveName={curveName} run={run} />
    </>
  );
}

const Found = ({ name, sentence, mend, isChoice }: Explanation): ReactNode => (
  <div className="finding">
    <p>
      {name && <strong>{name}. </strong>}
      <Sentence>{sentence}</Sentence>
    </p>
    {mend && (
      <div className="mend">
        <span>{isChoice ? "To match" : "Fix"}</span>
        <code translate="no">{mend}</code>
      </div>
    )}
  </div>
);

export const NoAnswer = (): ReactNode => (
  <div className="no-answer">
    <h3>Find the bug from the losses</h3>
    <ol>
      <li>Give a run the data and settings that your program uses.</li>
      <li>Paste what your program printed, as it is.</li>
      <li>Compare. The run is trained with each common slip, to see which one prints your losses.</li>
    </ol>
  </div>
);
