import type { ComponentProps, ReactNode } from "react";
import { Line, Tooltip } from "recharts";

/** Recharts measures any line that it draws, which forces a layout. */
const Undrawn = (): null => null;

/** The tooltip, and the invisible line along whose points it and the arrow keys move. */
export default function Readout(props: ComponentProps<typeof Tooltip>): ReactNode {
  return (
    <>
      <Line dataKey="y" shape={Undrawn} dot={false} activeDot={false} isAnimationActive={false} />
      <Tooltip isAnimationActive={false} {...props} />
    </>
  );
}
