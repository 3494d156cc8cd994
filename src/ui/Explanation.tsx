import { autoUpdate, flip, offset, shift, useFloating } from "@floating-ui/react-dom";
import type { ReactNode } from "react";
import { createPortal } from "react-dom";
import { GLOSSARY } from "./glossary";

export default function Explanation({
  id,
  of,
  anchor,
}: {
  id: string;
  of: keyof typeof GLOSSARY;
  anchor: Element;
}): ReactNode {
  const { refs, floatingStyles } = useFloating({
    elements: { reference: anchor },
    placement: "top",
    strategy: "fixed",
    middleware: [offset(4), flip(), shift({ padding: 8 })],
    whileElementsMounted: autoUpdate,
  });
  return createPortal(
    <div id={id} role="tooltip" className="explanation" ref={refs.setFloating} style={floatingStyles}>
      {GLOSSARY[of]}
    </div>,
    document.body,
  );
}
