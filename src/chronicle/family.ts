import type { Branch, Properties } from "../store/properties.js";
import type { BranchNode } from "./chronicle.js";

/** Copies the tree without its channels' ids, and marks one branch. */
export function branchNodeOf({ channel, name, turn, children }: Branch, here: string): BranchNode {
  return { name, turn, here: channel === here, children: children.map((child) => branchNodeOf(child, here)) };
}

/** Builds as much of the tree as one campaign knows by itself: its ancestors and its own children. */
export function nearestFamily(properties: Properties): BranchNode | undefined {
  const own = properties.get("lineage");
  if (!own) return undefined;
  const children = own.children.map(({ name, turn }) => ({ name, turn, here: false, children: [] }));
  let branch: BranchNode = { name: own.name, turn: 0, here: true, children };
  for (const { name, turn } of own.ancestors.toReversed()) {
    branch.turn = turn;
    branch = { name, turn: 0, here: false, children: [branch] };
  }
  return branch;
}
