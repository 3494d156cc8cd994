// A browser's translation takes text nodes out of the page and puts its own elements in their place. React goes on
// writing to the old nodes, so text goes stale, and it throws when it removes one or inserts before it. So an
// element gets its own children back as soon as React touches them, and the browser translates it afresh.

const CHANGES = { childList: true, characterData: true, subtree: true };
/** How React changes an element's children. */
const METHODS = ["appendChild", "insertBefore", "removeChild"] as const;

/** What React keeps on a node under this name, for as long as the node is mounted. */
const reactData = (node: Node, name: string): unknown =>
  Object.entries(node).find(([key]) => key.startsWith(`__react${name}$`))?.[1];

const isReacts = (node: Node): boolean => reactData(node, "Fiber") !== undefined;

/** Whether React keeps track of an element's children one by one. A lone string it simply writes afresh. */
function hasTrackedChildren(parent: Node): boolean {
  const props = reactData(parent, "Props") as { children?: unknown } | undefined;
  return typeof props?.children === "object";
}

/** A node that React has added and removed again is no longer marked as its own, but nor is it still there. */
const isIntrusion = ({ target, addedNodes }: MutationRecord): boolean =>
  [...addedNodes].some((node) => node.parentNode === target && !isReacts(node)) && hasTrackedChildren(target);

/** The children that `parent` had before these changes to it. */
function childrenBefore(parent: Node, changes: MutationRecord[]): Node[] {
  const children: Node[] = [...parent.childNodes];
  for (const { previousSibling, addedNodes, removedNodes } of changes.toReversed())
    children.splice(
      previousSibling ? children.indexOf(previousSibling) + 1 : 0,
      addedNodes.length,
      ...removedNodes,
    );
  return children;
}

/** Leaves alone the children that are in place, which may have the focus. */
function putBack(parent: Node, children: Node[]): void {
  for (const child of [...parent.childNodes]) if (!children.includes(child)) child.remove();
  children.forEach((child, k) => {
    if (parent.childNodes[k] !== child) parent.insertBefore(child, parent.childNodes[k] ?? null);
  });
}

function restoreOnChange(parent: Node, children: Node[]): void {
  const restore = (): void => {
    observer.disconnect();
    for (const method of METHODS) Reflect.deleteProperty(parent, method);
    // An element that React has emptied has nothing to get back.
    if (parent.hasChildNodes()) putBack(parent, children);
  };
  const observer = new MutationObserver(restore);
  for (const child of children) if (!child.isConnected) observer.observe(child, CHANGES);
  for (const method of METHODS) {
    const value = (...nodes: Node[]): Node => {
      restore();
      return Reflect.apply(parent[method], parent, nodes);
    };
    Object.defineProperty(parent, method, { value, configurable: true });
  }
}

export function surviveTranslation(root: Node): void {
  new MutationObserver((records) => {
    const intruded = records.filter(isIntrusion);
    for (const parent of new Set(intruded.map(({ target }) => target))) {
      const changes = records.filter(({ target }) => target === parent);
      const hasLostSome = changes.some(({ removedNodes }) => [...removedNodes].some(isReacts));
      if (hasLostSome && !Object.hasOwn(parent, METHODS[0]))
        restoreOnChange(parent, childrenBefore(parent, changes));
    }
  }).observe(root, { childList: true, subtree: true });
}
