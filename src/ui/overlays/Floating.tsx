import { autoUpdate, flip, offset, type Placement, shift, useFloating } from "@floating-ui/react-dom";
import { type ComponentProps, type ReactNode, useLayoutEffect } from "react";

interface Props extends ComponentProps<"span"> {
  anchor: Element;
  placement: Placement;
}

/** A box beside `anchor`, in the browser's top layer, where nothing clips or covers it. */
export default function Floating({ anchor, placement, ...props }: Props): ReactNode {
  const { refs, floatingStyles } = useFloating({
    elements: { reference: anchor },
    placement,
    strategy: "fixed",
    middleware: [offset(4), flip(), shift({ padding: 8, crossAxis: true })],
    whileElementsMounted: autoUpdate,
  });
  useLayoutEffect(() => refs.floating.current?.showPopover(), [refs]);
  return <span popover="manual" ref={refs.setFloating} style={floatingStyles} {...props} />;
}
