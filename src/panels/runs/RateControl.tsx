import type { ReactNode } from "react";
import type { Run } from "../../experiment/schema";
import { formatNumber } from "../../math/format";
import { runEdits, useView } from "../../store/page";
import { useValue } from "../../store/results/results";
import { limitFor } from "../../training/run-settings";
import { suitedRate } from "../../training/suited-rate";
import { Chip } from "../../ui/fields/controls";
import { LogSlider } from "../../ui/fields/LogSlider";
import { NumberBox } from "../../ui/fields/NumberBox";
import { Term } from "../../ui/overlays/Term";

export function RateControl({ run, name, isFirst }: { run: Run; name: string; isFirst: boolean }): ReactNode {
  const index = useView(({ cursor }) => runEdits.activeStage(run, cursor));
  const outline = useValue("outline");
  const asked = run.stages[index].rate;
  const suited = outline ? suitedRate(run, outline.scales) : 0.01;
  const rate = asked === "auto" ? (run.tunedRate ?? run.rateBeforeTuning ?? suited) : asked;
  const limit = outline ? limitFor(run, outline.limit, outline.scales.examples) : null;
  // By plain descent's limit, so that the scale stands still while β moves the unstable zone along it.
  const power = Math.round(Math.log10((limit && outline?.limit) ?? suited));
  const shownLimit = useView(({ hideLimit }) => (hideLimit ? null : limit));
  const isHinting = useView(({ intro }) => intro && isFirst);
  const label = run.stages.length > 1 ? `Rate, stage ${index + 1}` : "Learning rate";
  const onChange = (value: number | "auto"): void => runEdits.setRate(run.id, value);
  return (
    <div data-guide={`rate-${run.id}`}>
      <div className="rate-line">
        <span>{isFirst ? <Term of="rate">{label}</Term> : label}</span>
        <Chip
          on={asked === "auto"}
          guide={`tune-${run.id}`}
          title="Find the rate that reaches the finish line soonest"
          onChange={(on) => onChange(on ? "auto" : rate)}
        >
          Tune
        </Chip>
        <NumberBox aria-label={`Rate of ${name}`} value={rate} min={0} onChange={onChange} />
      </div>
      <LogSlider
        label={`Learning rate ${name}`}
        value={rate}
        decades={limit ? [power - 4, power + 1] : [power - 3, power + 3]}
        limit={shownLimit}
        hint={isHinting ? "Drag me" : undefined}
        onChange={onChange}
      />
      {shownLimit && (
        <p className="limit" data-covered={isHinting}>
          <Term of="limit">{`unstable above ${formatNumber(shownLimit, 3)}`}</Term>
        </p>
      )}
    </div>
  );
}
