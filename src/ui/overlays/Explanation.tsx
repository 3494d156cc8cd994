import type { ReactNode } from "react";
import { createPortal } from "react-dom";
import Floating from "./Floating";
import { GLOSSARY } from "./glossary";

interface Props {
  id: string;
  of: keyof typeof GLOSSARY;
  anchor: Element;
}

/** Outside the term's own label or heading, whose name it would otherwise join. */
export default function Explanation({ id, of, anchor }: Props): ReactNode {
  return createPortal(
    <Floating id={id} role="tooltip" className="explanation" anchor={anchor} placement="top">
      {GLOSSARY[of]}
    </Floating>,
    document.body,
  );
}
